import { Failure, PasswordFailure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { startWorker } from "../host/workers.ts";
import type { Request } from "./operations.ts";
import type { Reply } from "./worker.ts";

/** PDFium in a worker, which can be ended when a file makes it hang. */
export class EngineThread {
  readonly #worker: Worker;
  readonly #ready = Promise.withResolvers<void>();
  readonly #waiting: PromiseWithResolvers<unknown>[] = [];
  #deadline?: ReturnType<typeof setTimeout>;
  #ended?: Error;

  constructor(worker: Worker = startWorker("read"), readonly seconds: number = LIMITS.engineCallSeconds) {
    this.#worker = worker;
    worker.onmessage = ({ data }) => data === "ready" ? this.#ready.resolve() : this.#receive(data);
    worker.onerror = (event) => {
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
    if (this.#waiting.push(reply) === 1) this.#restartClock();
    this.#ready.promise.then(() => this.alive && this.#worker.postMessage(request));
    return reply.promise;
  }

  /** Fails every request that is waiting, and every later one. */
  end(reason: Error): void {
    this.#ended ??= reason;
    this.#worker.terminate();
    for (const reply of this.#waiting.splice(0)) reply.reject(reason);
    this.#restartClock();
  }

  #receive(data: Reply): void {
    const reply = this.#waiting.shift();
    this.#restartClock();
    if ("value" in data) reply?.resolve(data.value);
    else reply?.reject(new (data.password ? PasswordFailure : Failure)(data.message, data.hint));
  }

  #restartClock(): void {
    clearTimeout(this.#deadline);
    if (this.#waiting.length === 0) return;
    const late = (): Failure =>
      new Failure(
        `the reading engine was stopped after ${this.seconds} s on one step of this PDF`,
        "the file is damaged or too complex; try other pages of it",
      );
    this.#deadline = setTimeout(() => this.end(late()), this.seconds * 1000);
  }
}
