import { Failure } from "../base/failure.ts";
import { FAILURE_CODES } from "../base/failure_codes.ts";
import { VERSION } from "../base/version.ts";
import { preparedText } from "../host/assets.ts";
import { isTerminal, writeStdout } from "../host/stdio.ts";
import type { Program } from "./dispatch.ts";
import { complain } from "./messages.ts";

/** Runs one command line and gives its exit status. What needs no command is answered before any is loaded. */
export async function run(args: string[], program: Program): Promise<number> {
  try {
    const words = args.length === 0 && isTerminal("stdin") ? ["help"] : args;
    const asksHelp = ["help", "--help", "-h"].includes(words[0]);
    const answer = ["--version", "-V"].includes(words[0])
      ? `nextpdf ${VERSION}\n`
      : asksHelp && !words[1] && preparedText("help.txt");
    if (answer) await writeStdout(answer);
    else if (asksHelp) await writeStdout((await import("./commands.ts")).helpFor(words[1]));
    else return await (await import("./dispatch.ts")).dispatch(words, program) ?? 0;
    return 0;
  } catch (error) {
    complain(error);
    return FAILURE_CODES[error instanceof Failure ? error.code : "internal"].exit;
  }
}
