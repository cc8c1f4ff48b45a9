/** The jobs that run off the main thread; main.ts starts the right one by the worker's name. */
export type WorkerRole = "read" | "ocr" | "each";

/** The program is its own worker, so the bundle and the executable need no second entry point. */
export function startWorker(role: WorkerRole): Worker {
  return new Worker(Deno.mainModule, { type: "module", name: role });
}

export function coreCount(): number {
  return navigator.hardwareConcurrency;
}

/** Undefined on the main thread. */
export function workerRole(): WorkerRole | undefined {
  return "WorkerGlobalScope" in globalThis ? self.name as WorkerRole : undefined;
}
