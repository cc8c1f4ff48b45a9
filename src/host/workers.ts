/** The jobs that run off the main thread; main.ts starts the right one by the worker's name. */
export type WorkerRole = "read" | "ocr" | "each" | "service";

/** The program is its own worker, so the bundle and the executable need no second entry point. */
export function programUrl(): string {
  return Deno.mainModule ?? location.href;
}

export function startWorker(role: WorkerRole): Worker {
  return new Worker(programUrl(), { type: "module", name: role });
}

export function coreCount(): number {
  return navigator.hardwareConcurrency;
}

/** Undefined on the main thread. */
export function workerRole(): WorkerRole | undefined {
  return (globalThis.name || undefined) as WorkerRole | undefined;
}
