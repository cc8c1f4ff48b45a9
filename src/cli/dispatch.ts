import { Failure, quote } from "../base/failure.ts";
import type { Tool } from "../executor/tool.ts";
import { writeStdout } from "../host/stdio.ts";
import { ask, canAsk } from "../host/terminal.ts";
import { parseArguments } from "./arguments.ts";
import type { Command, ExitCode, Usage } from "./command.ts";
import { commandHelp, usageOf } from "./help.ts";
import { MCP_USAGE, runServer, type Serve } from "./mcp.ts";

/** What the entry point hands in. Each loads its code when it is called. */
export interface Program {
  tools(): Promise<readonly Tool[]>;
  serve: Serve;
}

export async function dispatch(args: string[], { tools, serve }: Program): Promise<ExitCode | void> {
  const [command, words] = await commandIn(args);
  const parsed = parseArguments(command, words);
  if (parsed.options.has("help")) return await writeStdout(commandHelp(command));
  completeOperands(command, parsed.operands);
  if (!("run" in command)) return await runServer(parsed, serve);

  const [{ Invocation }, known] = await Promise.all([import("./invocation.ts"), tools()]);
  const cli = new Invocation(known, parsed);
  try {
    const status = await command.run(cli);
    await cli.settle();
    return status;
  } finally {
    cli.held.discard();
  }
}

/** The command, and the words besides its name. The server and `create`, which start most often, load no others. */
async function commandIn(args: string[]): Promise<[Command | Usage, string[]]> {
  // In `nextpdf --strict text a.pdf`, text is the command, and not a folder for the server.
  const at = args.findIndex((word, at) => !/^--(strict$|config\b)/.test(word) && args[at - 1] !== "--config");
  if (at < 0) return [MCP_USAGE, args];
  if (args[at] === MCP_USAGE.name) return [MCP_USAGE, args.toSpliced(at, 1)];
  if (args[at] === "create") return [(await import("./building/create.ts")).create, args.toSpliced(at, 1)];
  const { COMMANDS, unknownCommand } = await import("./commands.ts");
  const command = COMMANDS.find(({ name }) => name === args[at]);
  if (command) return [command, args.toSpliced(at, 1)];
  // A host starts the program with no command, or with only the server's options.
  if (/^--(config|print-config|dir|strict)\b/.test(args[0])) return [MCP_USAGE, args];
  throw unknownCommand(args[0]);
}

function completeOperands(command: Usage, operands: string[]): void {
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
