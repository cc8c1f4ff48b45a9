// Runs so short that they are timed without GNU time around them, beside an empty script.
import { PROGRAM } from "../tests/support/program.ts";
import { Session } from "../tests/support/session.ts";
import { median } from "./measure.ts";

const ROUNDS = 41;

function timeOf(program: string, args: string[], cwd: string): number {
  const start = performance.now();
  if (!new Deno.Command(program, { args, cwd }).outputSync().success) throw new Error(`${args.join(" ")} failed`);
  return performance.now() - start;
}

/** As a host does it: each request waits for the answer to the one before. */
async function timeToToolList(): Promise<number> {
  const start = performance.now();
  await using server = await Session.start();
  const { result } = await server.request("tools/list");
  if (!result.tools.length) throw new Error("no tools were listed");
  return performance.now() - start;
}

/** `cwd` holds empty.js and page.md. */
export async function startUp(cwd: string): Promise<void> {
  const runs: [name: string, target: string, time: () => number | Promise<number>][] = [
    ["an empty Deno script", "", () => timeOf(Deno.execPath(), ["run", "--no-config", "empty.js"], cwd)],
    ["--version", "1.5 x", () => timeOf(PROGRAM, ["--version"], cwd)],
    ["--help", "1.5 x", () => timeOf(PROGRAM, ["--help"], cwd)],
    ["spawn to tools/list", "2 x", timeToToolList],
    ["one page from Markdown", "5 x", () => timeOf(PROGRAM, ["create", "page.md", "-o", "page.pdf"], cwd)],
  ];
  const times = runs.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, [, , time]] of runs.entries()) times[at].push(await time());
  }
  console.log("\nStarting");
  for (const [at, [name, target]] of runs.entries()) {
    const ratio = target && `  ${(median(times[at]) / median(times[0])).toFixed(2)} x (target: ${target})`;
    console.log(`  ${name.padEnd(24)}${median(times[at]).toFixed(1).padStart(8)} ms${ratio}`);
  }
}
