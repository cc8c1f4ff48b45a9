// Every command that has a size, at a usual one and at ten times that.
import { dirname, join } from "node:path";
import { folderWith, PROGRAM } from "../tests/support/program.ts";
import { DOCUMENTS } from "./growth/documents.ts";
import type { Input } from "./growth/input.ts";
import { PDFS } from "./growth/pdfs.ts";
import type { Measure } from "./measure.ts";

const FACTOR = 10;
const MOST_MEGABYTES = 1024;
/** The system's cap counts what each thread only reserves, so it lies well above what may be in use. */
const MOST_RESERVED_BYTES = 4 * MOST_MEGABYTES * 2 ** 20;
const MOST_SECONDS = 60;
/** Work that is linear stays under `FACTOR`, since starting costs the same at both sizes. */
const WORST_RATIO = 12;
const INPUTS = [...DOCUMENTS, ...PDFS];

const PARTS = INPUTS.flatMap(({ commands }) => Object.keys(commands));

/** Processor time, which other work on the machine changes least. Text tells why the line failed. */
function run(line: string, cwd: string): Measure | string {
  const report = join(cwd, "usage");
  const capped = ["timeout", `${MOST_SECONDS}`, "prlimit", `--data=${MOST_RESERVED_BYTES}`, "sh", "-c", line];
  const { code, stderr } = new Deno.Command("/usr/bin/time", {
    args: ["-q", "-f", "%U %S %M", "-o", report, ...capped],
    env: { PATH: `${dirname(PROGRAM)}:${Deno.env.get("PATH")}` },
    cwd,
    stdout: "null",
  }).outputSync();
  if (code === 124) return `not done in ${MOST_SECONDS} s`;
  if (code !== 0) return `status ${code}: ${new TextDecoder().decode(stderr).trim().split("\n")[0]}`;
  const [user, system, kilobytes] = Deno.readTextFileSync(report).split(" ").map(Number);
  if (kilobytes > MOST_MEGABYTES * 1024) return `${Math.round(kilobytes / 1024)} MB`;
  return { seconds: user + system, megabytes: kilobytes / 1024 };
}

function folderOf({ files, prepare }: Input, size: number): string {
  const folder = folderWith(files(size));
  for (const line of prepare?.(size) ?? []) {
    const result = run(line, folder);
    if (typeof result === "string") throw new Error(`${line}: ${result}`);
  }
  return folder;
}

function shown(result: Measure | string): string {
  if (typeof result === "string") return `  ${result}`;
  return `${result.seconds.toFixed(2).padStart(8)} s${result.megabytes.toFixed(0).padStart(6)} MB`;
}

/** All parts, unless some are named. */
export function growth(parts: string[]): void {
  const unknown = parts.find((name) => !PARTS.includes(name));
  if (unknown) throw new Error(`unknown part ${unknown}; there are ${PARTS.join(", ")}`);
  console.log(`\nA usual size, then ${FACTOR} times that, in ${MOST_MEGABYTES} MB (target: ${WORST_RATIO} x at most)`);
  const missed: string[] = [];
  for (const input of INPUTS) {
    const commands = Object.entries(input.commands).filter(([name]) => parts.length === 0 || parts.includes(name));
    if (commands.length === 0) continue;
    const { usual } = input, folders = [usual, usual * FACTOR].map((size) => folderOf(input, size));
    for (const [name, line] of commands) {
      const [small, large] = folders.map((folder) => run(line, folder));
      const ratio = typeof small === "string" || typeof large === "string" ? NaN : large.seconds / small.seconds;
      if (!(ratio <= WORST_RATIO)) missed.push(name);
      const size = `${usual.toLocaleString("en")} ${input.unit}`;
      const growth = ratio ? `${ratio.toFixed(1).padStart(7)} x` : "";
      console.log(`  ${name.padEnd(22)}${size.padEnd(30)}${shown(small)}${shown(large)}${growth}`);
    }
    for (const folder of folders) Deno.removeSync(folder, { recursive: true });
  }
  console.log(`  failed or past the target: ${missed.join(", ") || "none"}`);
}
