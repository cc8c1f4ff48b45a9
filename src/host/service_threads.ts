// Node's kind of worker, since only that can be given a limit on its heap. A web worker out of memory ends the process.
import { getHeapStatistics } from "node:v8";
import { parentPort, Worker } from "node:worker_threads";
import { messageOf } from "../base/failure.ts";
import { programUrl, type WorkerRole } from "./workers.ts";

export interface ServiceThread<Sent> {
  post(message: Sent): void;
  /** Takes effect once the thread is idle: Deno cannot stop one in the middle of a loop. */
  end(): void;
}

export function startServiceThread<Sent, Received>(
  heapMegabytes: number,
  onMessage: (message: Received) => void,
  onCrash: (reason: string) => void,
): ServiceThread<Sent> {
  const worker = new Worker(new URL(programUrl()), {
    name: "service" satisfies WorkerRole,
    resourceLimits: { maxOldGenerationSizeMb: heapMegabytes },
  });
  worker.on("message", onMessage);
  worker.on("error", (error) => onCrash(messageOf(error)));
  worker.on("exit", () => onCrash("it ended"));
  return { post: (message) => worker.postMessage(message), end: () => void worker.terminate() };
}

/**
 * On the thread's side. Where the heap fills up within a promise's callback, Deno drops that callback, raises the limit
 * and reports nothing. The new limit is the only trace.
 */
export function watchHeap(): () => boolean {
  const limit = (): number => getHeapStatistics().heap_size_limit, first = limit();
  return () => limit() > first;
}

/** On the thread's side. Gives the way to answer. */
export function hearMainThread<Sent, Received>(onMessage: (message: Received) => void): (message: Sent) => void {
  parentPort!.on("message", onMessage);
  return (message) => parentPort!.postMessage(message);
}
