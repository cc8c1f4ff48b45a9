import { Failure, quote } from "../base/failure.ts";
import { nearest } from "../base/nearest.ts";
import { apiKey } from "./api_key.ts";
import { create } from "./building/create.ts";
import { call } from "./call.ts";
import type { Command, Usage } from "./command.ts";
import { completionsCommand } from "./completions.ts";
import { doctor } from "./doctor.ts";
import { EDITING_COMMANDS } from "./editing/mod.ts";
import { commandHelp, programHelp } from "./help.ts";
import { MCP_USAGE } from "./mcp.ts";
import { READING_COMMANDS } from "./reading/mod.ts";
import { serveCommand } from "./serve.ts";
import { SIGNING_COMMANDS } from "./signing/mod.ts";

/** Every command, in the order of the help. */
export const COMMANDS: readonly (Command | Usage)[] = [
  create,
  ...READING_COMMANDS,
  ...EDITING_COMMANDS,
  ...SIGNING_COMMANDS,
  MCP_USAGE,
  serveCommand,
  apiKey,
  call,
  doctor,
  completionsCommand(() => COMMANDS),
];

/** The named command's help, or else the program's. */
export function helpFor(name?: string): string {
  if (!name) return programHelp(COMMANDS);
  const command = COMMANDS.find((each) => each.name === name);
  if (!command) throw unknownCommand(name);
  return commandHelp(command);
}

export function unknownCommand(name: string): Failure {
  const guess = /\.pdf$/i.test(name)
    ? `text ${name}`
    : /\.\w+$/.test(name)
    ? `create ${name}`
    : nearest(name, COMMANDS.map((each) => each.name));
  return new Failure(`unknown command ${quote(name)}`, `did you mean nextpdf ${guess}? See nextpdf --help`);
}
