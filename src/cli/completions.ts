import { Failure, quote } from "../base/failure.ts";
import { writeStdout } from "../host/stdio.ts";
import type { Command, Usage } from "./command.ts";

export function completionsCommand(commands: () => readonly Usage[]): Command {
  return {
    name: "completions",
    summary: "Print the completion script for bash, zsh or fish",
    operands: ["SHELL"],
    options: {},
    examples: [
      "nextpdf completions bash > ~/.local/share/bash-completion/completions/nextpdf",
      'nextpdf completions zsh > "${fpath[1]}/_nextpdf"',
      "nextpdf completions fish > ~/.config/fish/completions/nextpdf.fish",
    ],
    async run({ operands: [shell], tools }): Promise<void> {
      const { SCRIPTS } = await import("./completion_scripts.ts");
      if (!Object.hasOwn(SCRIPTS, shell)) throw new Failure(`unknown shell ${quote(shell)}`, "use bash, zsh or fish");
      await writeStdout(
        SCRIPTS[shell](commands(), { SHELL: Object.keys(SCRIPTS), TOOL: tools.map(({ name }) => name) }),
      );
    },
  };
}
