import { printable } from "../base/printable.ts";
import type { Command, ExitCode } from "./command.ts";

export const doctor: Command = {
  name: "doctor",
  summary: "Check the installation, and show the folders that the program may use",
  operands: [],
  options: {},
  examples: ["nextpdf doctor", "nextpdf doctor --config nextpdf-mcp.yaml --json"],
  async run(cli): Promise<ExitCode> {
    const result = await cli.call("diagnostic_doctor", {});
    const { warnings: _, ...facts } = result.data;
    await cli.report(
      result,
      () =>
        Object.entries(facts).map(([key, value]) =>
          printable(`${`${key.replaceAll("_", " ")}:`.padEnd(15)}${Array.isArray(value) ? value.join(", ") : value}`)
        ),
    );
    return facts.status === "error" ? 1 : 0;
  },
};
