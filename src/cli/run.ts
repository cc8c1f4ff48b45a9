import { Failure, quote } from "../base/failure.ts";
import { FAILURE_CODES } from "../base/failure_codes.ts";
import { nearest } from "../base/nearest.ts";
import { VERSION } from "../base/version.ts";
import type { Tool } from "../executor/tool.ts";
import { isTerminal, writeStdout } from "../host/stdio.ts";
import { ask, canAsk } from "../host/terminal.ts";
import { parseArguments } from "./arguments.ts";
import type { Command, ExitCode } from "./command.ts";
import { allCommands } from "./commands.ts";
import { commandHelp, programHelp, usageOf } from "./help.ts";
import { Invocation } from "./invocation.ts";
import type { Serve } from "./mcp.ts";
import { complain } from "./messages.ts";

/** Runs one command line and gives its exit status. */
export async function run(args: string[], tools: readonly Tool[], serve: Serve): Promise<number> {
  try {
    const commands = allCommands(serve);
    return await dispatch(commandFirst(args, commands), commands, tools) ?? 0;
  } catch (error) {
    complain(error);
    return FAILURE_CODES[error instanceof Failure ? error.code : "internal"].exit;
  }
}

/** In `nextpdf --strict text a.pdf`, text is the command, and not a folder for the server. */
function commandFirst(args: string[], commands: readonly Command[]): string[] {
  const at = args.findIndex((word, at) => !/^--(strict$|config\b)/.test(word) && args[at - 1] !== "--config");
  return commands.some(({ name }) => name === args[at]) ? [args[at], ...args.toSpliced(at, 1)] : args;
}

async function dispatch(
  args: string[],
  commands: readonly Command[],
  tools: readonly Tool[],
): Promise<ExitCode | void> {
  const [first, ...rest] = args;
  if (first === "--version" || first === "-V") return await writeStdout(`nextpdf ${VERSION}\n`);
  if (["help", "--help", "-h"].includes(first) || (first === undefined && isTerminal("stdin"))) {
    return await writeStdout(rest[0] ? commandHelp(find(rest[0], commands)) : programHelp(commands));
  }
  // A host starts the program with no command, or with only the server's options.
  const serves = first === undefined || /^--(config|print-config|dir|strict)\b/.test(first);
  const command = find(serves ? "mcp" : first, commands);
  const parsed = parseArguments(command, serves ? args : rest);
  if (parsed.options.has("help")) return await writeStdout(commandHelp(command));
  completeOperands(command, parsed.operands);
  const cli = new Invocation(tools, parsed);
  try {
    const status = await command.run(cli);
    await cli.settle();
    return status;
  } finally {
    cli.held.discard();
  }
}

function find(name: string, commands: readonly Command[]): Command {
  const command = commands.find((each) => each.name === name);
  if (command) return command;
  const guess = /\.pdf$/i.test(name)
    ? `text ${name}`
    : /\.\w+$/.test(name)
    ? `create ${name}`
    : nearest(name, commands.map((each) => each.name));
  throw new Failure(`unknown command ${quote(name)}`, `did you mean nextpdf ${guess}? See nextpdf --help`);
}

function completeOperands(command: Command, operands: string[]): void {
  const usage = `usage: ${usageOf(command)}`;
  for (const wanted of command.operands.filter((operand) => !operand.startsWith("[")).slice(operands.length)) {
    const answer = canAsk() ? ask(`${wanted}: `) : "";
    if (!answer) throw new Failure(`${command.name} needs ${wanted}`, usage);
    operands.push(answer);
  }
  if (operands.length > command.operands.length && !command.operands.some((operand) => operand.includes("..."))) {
    throw new Failure(`unexpected argument ${quote(operands[command.operands.length])}`, usage);
  }
}
