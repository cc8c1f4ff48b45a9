// Inputs are tried in another process, since only that can be stopped in a loop and survived when memory runs out.
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { folderWith, ROOT } from "../support/program.ts";

/** Yields each input's report until the process ends, which is a fault of the input that it was trying. */
async function* oneProcess(targets, first, count, patience) {
  const cwd = folderWith();
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "--no-check", `--config=${join(ROOT, "deno.json")}`, "--v8-flags=--max-old-space-size=2048"]
      .concat("--allow-read", "--allow-env", "--allow-sys", `--allow-write=${cwd}`)
      .concat(join(ROOT, "tests/fuzz/try_seeds.ts"), String(first), String(count), targets),
    cwd,
    env: { TMPDIR: cwd, TMP: cwd },
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const stderr = new Response(child.stderr).text();
  let running, timer, printed;
  for await (const line of createInterface({ input: Readable.fromWeb(child.stdout) })) {
    if (!line.startsWith('{"target"')) {
      printed ??= { outcome: "fault", fault: `printed: ${line}` };
      continue;
    }
    const report = JSON.parse(line);
    clearTimeout(timer);
    running = report.outcome ? undefined : report;
    if (running) timer = setTimeout(() => child.kill("SIGKILL"), patience * 1000);
    else yield { ...report, ...printed };
    printed = undefined;
  }
  clearTimeout(timer);
  const [{ success, signal }, said] = [await child.status, await stderr];
  if (running) {
    yield { ...running, outcome: "fault", fault: signal === "SIGKILL" ? `no answer in ${patience} s` : said };
  } else if (!success) throw new Error(said);
}

/** Yields `{ target, seed, outcome, fault }` for `count` seeds of each target. `patience` is in seconds an input. */
export async function* campaign(targets, first, count, patience) {
  let last;
  for await (last of oneProcess(targets, first, count, patience)) yield last;
  const [left, later] = [first + count - last.seed - 1, targets.slice(targets.indexOf(last.target) + 1)];
  if (left > 0) yield* campaign([last.target], last.seed + 1, left, patience);
  if (later.length > 0) yield* campaign(later, first, count, patience);
}
