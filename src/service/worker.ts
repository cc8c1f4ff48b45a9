// A worker's side: it runs one task at a time, through the same executor as every other front end.
import { Failure } from "../base/failure.ts";
import type { Progress } from "../executor/checkpoints.ts";
import { type Call, Executor, type Reply, strictRefusal, unexpected } from "../executor/executor.ts";
import type { Tool } from "../executor/tool.ts";
import { elapsedSeconds, nextTurn } from "../host/clock.ts";
import { hearMainThread, watchHeap } from "../host/service_threads.ts";
import { sizeOf } from "../mcp/results.ts";
import { RUN_RECIPE } from "./recipes.ts";
import { configFor, remotePaths, withUploads } from "./remote_paths.ts";
import {
  type FromWorker,
  received,
  type Recipe,
  sent,
  type SentFailure,
  type Setup,
  type Task,
  type ToWorker,
} from "./task.ts";

const PROGRESS_INTERVAL_SECONDS = 0.1;

export function serveTasks(tools: readonly Tool[]): void {
  const hasRunOutOfMemory = watchHeap();
  let setup: Setup;
  let kept: Executor | undefined;
  let cancel = new AbortController();
  let answer: PromiseWithResolvers<boolean | SentFailure> | undefined;

  const tell = hearMainThread<FromWorker, ToWorker>((message) => {
    if (message.kind === "setup") setup = message.setup;
    else if (message.kind === "answer") answer?.resolve(message.answer);
    else if (message.kind === "cancel") cancel.abort();
    else if (message.kind === "task") perform(message.task).catch(failed).then(report);
    else if (hasRunOutOfMemory()) tell({ kind: "out_of_memory" });
  });

  function report(reply: Reply): void {
    if (reply.kind === "failure") tell({ kind: "failure", failure: sent(reply.failure) });
    else tell(reply.kind === "pending" ? { kind: "pending" } : reply);
  }

  const approve: Call["approve"] = async ({ details, fingerprint }) => {
    answer = Promise.withResolvers();
    tell({ kind: "question", question: { details, fingerprint } });
    const given = await answer.promise;
    if (typeof given === "boolean") return given;
    throw received(given);
  };

  async function perform({ name, isRecipe, args, uploads = new Map(), origin, ...task }: Task): Promise<Reply> {
    const { signal } = cancel = new AbortController();
    const paths = remotePaths(setup, origin.key);
    const executor = kept ??
      new Executor(tools, configFor(setup, origin.key), { paths, audit: true, strict: setup.strict });
    if (setup.keepsDocuments) kept = executor;
    const progress = throttled((done, total) => tell({ kind: "progress", done, total }));
    const execute = (call: Call): Promise<Reply> =>
      executor.execute({ ...call, origin, signal, paths: withUploads(paths, uploads) });
    if (!isRecipe) {
      const { returnsPdf, isForMcp } = task;
      return execute({ name, args, progress, approve, returnsPdf, catchUp: nextTurn, ...isForMcp && { sizeOf } });
    }
    const caller = {
      execute: (call: Call) => execute({ ...call, approve: refuseStep, returnsPdf: call.name === "output_pdf" }),
    };
    const read = (path: string): Uint8Array => withUploads(paths, uploads).read(path).bytes;
    const result = await RUN_RECIPE[name as Recipe](args, { caller, uploads, read, progress });
    if (setup.strict && result.warnings.length > 0) throw strictRefusal(result.warnings);
    return { kind: "result", result };
  }

  tell({ kind: "ready" });
}

/** A token is bound to a stored document, and a recipe's documents are new each time. */
const refuseStep: Call["approve"] = ({ tool }) => {
  throw new Failure(
    `${tool.name} needs approval here, which a request of several steps cannot be given`,
    "call the tools one by one",
    "denied",
  );
};

function failed(error: unknown): Reply {
  return { kind: "failure", failure: error instanceof Failure ? error : unexpected("the request", error) };
}

function throttled(progress: Progress): Progress {
  let next = elapsedSeconds() + PROGRESS_INTERVAL_SECONDS;
  return (done, total) => {
    if (elapsedSeconds() < next) return;
    next = elapsedSeconds() + PROGRESS_INTERVAL_SECONDS;
    progress(done, total);
  };
}
