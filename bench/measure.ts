import { rmSync } from "node:fs";
import { join } from "node:path";

export interface Contender {
  name: string;
  command: string[];
  /** For a run that is many runs of the command, one after another. */
  times?: number;
  /** The exit status that it must end with. */
  status?: number;
  /** A folder that is emptied before each run. */
  fills?: string;
}

export interface Measure {
  seconds: number;
  megabytes: number;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Peak memory comes from GNU time. */
function runOnce({ command, times = 1, status = 0, fills }: Contender, folder: string): Measure {
  const report = join(folder, "peak-memory");
  if (fills) {
    rmSync(join(folder, fills), { recursive: true, force: true });
    Deno.mkdirSync(join(folder, fills));
  }
  const start = performance.now();
  for (let run = 0; run < times; run++) {
    const args = ["-q", "-f", "%M", "-o", report, ...command];
    const { code, stderr } = new Deno.Command("/usr/bin/time", { args, cwd: folder, stdout: "null" }).outputSync();
    if (code !== status) {
      throw new Error(`${command.join(" ")} ended with ${code}: ${new TextDecoder().decode(stderr)}`);
    }
  }
  return { seconds: (performance.now() - start) / 1000, megabytes: Number(Deno.readTextFileSync(report)) / 1024 };
}

/** Whole-process runs, taking turns so that a busy moment costs everyone alike. Gives the median time and the highest peak. */
export function race(contenders: Contender[], rounds: number, folder: string): Measure[] {
  // The first run of a short command fills the file and code caches.
  if (rounds > 3) { for (const contender of contenders) runOnce(contender, folder); }
  const results = Array.from({ length: rounds }, () => contenders.map((contender) => runOnce(contender, folder)));
  return contenders.map((_, at) => ({
    seconds: median(results.map((round) => round[at].seconds)),
    megabytes: Math.max(...results.map((round) => round[at].megabytes)),
  }));
}
