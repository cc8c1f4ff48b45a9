import { Failure, PasswordFailure } from "../base/failure.ts";
import { startWorker } from "../host/workers.ts";
import type { Request } from "./operations.ts";
import type { Reply } from "./worker.ts";

/** PDFium in a worker, so that the caller stays responsive and can give up on it. */
export class EngineThread {
  readonly #worker = startWorker("read");
  /** Resolves to the flag that cancels the worker's current request. */
  readonly #ready = Promise.withResolvers<Int32Array>();
  readonly #waiting: PromiseWithResolvers<unknown>[] = [];
  #ended?: Error;

  constructor() {
    this.#worker.onmessage = ({ data }) => data instanceof Int32Array ? this.#ready.resolve(data) : this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(new Failure(`the reading engine crashed on this PDF (${event.message})`));
    };
  }

  get alive(): boolean {
    return !this.#ended;
  }

  send(request: Request): Promise<unknown> {
    if (this.#ended) return Promise.reject(this.#ended);
    const reply = Promise.withResolvers<unknown>();
    this.#waiting.push(reply);
    this.#ready.promise.then(() => this.alive && this.#worker.postMessage(request));
    return reply.promise;
  }

  /** Fails every request that is waiting, and every later one. */
  end(reason: Error): void {
    this.#ended ??= reason;
    // Deno ends a worker only once it is idle.
    this.#ready.promise.then((cancelled) => Atomics.store(cancelled, 0, 1));
    this.#worker.terminate();
    for (const reply of this.#waiting.splice(0)) reply.reject(reason);
  }

  #receive(data: Reply): void {
    const reply = this.#waiting.shift();
    const failure = "value" in data
      ? undefined
      : new (data.password ? PasswordFailure : Failure)(data.message, data.hint);
    if ("value" in data) reply?.resolve(data.value);
    else reply?.reject(failure);
    if (data.spent) this.end(failure ?? new Failure("the reading engine was restarted while this PDF was open"));
  }
}
