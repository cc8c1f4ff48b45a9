import { Failure } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import { coreCount, startWorker } from "../../host/workers.ts";
import { compileTemplate } from "../../template/template.ts";
import type { Invocation } from "../invocation.ts";
import { note, warn } from "../messages.ts";
import { progressBar } from "../progress.ts";
import { recordsOf } from "./data.ts";
import { shardOf } from "./shard.ts";
import { type Batch, type Recipe, type Report, workThrough } from "./each_thread.ts";
import { nameOutputs } from "../../compose/output_names.ts";
import { nameOf } from "../../compose/plan.ts";

/** Below this many, starting another thread costs more than it saves. */
const RECORDS_PER_THREAD = 40;

/** One PDF a record. A bad record is named and the rest go on; the command then ends with status 2. */
export async function createEach(
  cli: Invocation,
  { input, flags, protection }: Recipe,
  shared: object,
): Promise<void> {
  const source = cli.value("each")!;
  const inShard = shardOf(cli.value("shard"));
  // A fault in the template is said once, and not once a record.
  compileTemplate(input.text, nameOf(input.path), String);
  const records = await recordsOf(cli);
  const tasks = nameOutputs(records, cli.required("output", "Output file pattern"), shared).filter((_, at) =>
    inShard(at)
  );

  const progress = progressBar();
  const reports: Report[] = [];
  const warned = new Set<string>();
  const next = new Int32Array(new SharedArrayBuffer(4));
  const [audit, strict] = [cli.has("audit"), cli.has("strict")];
  await runBatch(
    { input, flags, config: await cli.config(), audit, strict, protection, tasks, next },
    cli,
    (report) => {
      for (const output of report.held) cli.held.hold(output);
      const place = `${nameOf(source)}, ${tasks[report.task].place}`;
      const fresh = report.warnings.filter((warning) => !warned.has(warning) && warned.add(warning));
      if (report.problem || fresh.length) progress.clear();
      for (const warning of fresh) warn(`${place}: ${warning}`);
      if (report.problem) note(`nextpdf: ${place}: ${report.problem}`);
      progress.update(reports.push(report), tasks.length);
    },
  );
  progress.clear();

  reports.sort((a, b) => a.task - b.task);
  const files = reports.flatMap(({ task, problem }) => problem ? [] : (tasks[task] as { path: string }).path);
  const failed = reports.flatMap(({ task, problem }) => problem ? { record: tasks[task].place, error: problem } : []);
  if (strict && warned.size > 0 && failed.length > 0) {
    throw new Failure(`${failed.length} of ${plural(tasks.length, "record")} failed, and others warned; none written`);
  }
  await cli.reportWritten(
    { data: { written: files.length, files, failed, ...warned.size > 0 && { warnings: [...warned] } }, warnings: [] },
    `Wrote ${plural(files.length, "PDF")}`,
  );
  if (failed.length) {
    throw new Failure(`${failed.length} of ${plural(tasks.length, "record")} failed; ${files.length} written`);
  }
}

async function runBatch(batch: Batch, cli: Invocation, onReport: (report: Report) => void): Promise<void> {
  const finished = Promise.withResolvers<void>();
  let left = batch.tasks.length;
  const receive = (report: Report): void => {
    onReport(report);
    if (--left === 0) finished.resolve();
  };
  // Under --watch this thread must see every file that is read.
  const threads = cli.onRead ? 1 : Math.min(coreCount(), Math.ceil(left / RECORDS_PER_THREAD));
  for (let thread = 1; thread < threads; thread++) {
    const worker = startWorker("each");
    worker.onmessage = ({ data }) => data === "ready" ? worker.postMessage(batch) : receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      finished.reject(new Failure(`a worker thread failed: ${event.message}`));
    };
  }
  if (left > 0) await Promise.all([workThrough(batch, cli.tools, receive, cli.onRead), finished.promise]);
}
