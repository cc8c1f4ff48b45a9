import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import { fileInfo } from "../../host/files.ts";
import { Invocation } from "../invocation.ts";
import { complain, forgetWarnings, note } from "../messages.ts";

/** Looking again and again, unlike the system's events, also sees a file that an editor replaces or that is still to come. */
const PAUSE_MS = 150;

function stateOf(path: string): string {
  const info = fileInfo(path);
  return info ? `${info.mtime?.getTime()} ${info.size} ${info.ino}` : "";
}

/** Runs `create`, and again whenever a file that it read or looked for changes. Only an interrupt ends it. */
export async function watch(cli: Invocation, create: (cli: Invocation) => Promise<void>): Promise<never> {
  const output = cli.required("output", "Output file");
  if ([...cli.operands, output, ...cli.values("data"), cli.value("each")].includes("-")) {
    throw new Failure("--watch needs files, and cannot use stdin or stdout");
  }
  const parsed = { ...cli.parsed, options: new Map(cli.parsed.options).set("output", [output]) };
  for (;;) {
    const states = new Map<string, string>();
    const run = new Invocation(cli.tools, parsed, (path) => states.has(path) || states.set(path, stateOf(path)));
    try {
      await create(run);
    } catch (error) {
      // With nothing to wait for, it is the command line that is wrong.
      if (states.size === 0) throw error;
      complain(error);
    } finally {
      run.held.discard();
      forgetWarnings();
    }
    note(`Watching ${plural(states.size, "file")}; Ctrl+C stops`);
    do await sleep(PAUSE_MS); while ([...states].every(([path, state]) => stateOf(path) === state));
  }
}
