import { Failure, messageOf } from "../base/failure.ts";
import type { Progress } from "../executor/checkpoints.ts";
import type { Result } from "../executor/commit.ts";
import { type ServiceThread, startServiceThread } from "../host/service_threads.ts";
import { type FromWorker, type Question, received, sent, type Setup, type Task, type ToWorker } from "./task.ts";

const PING_MS = 500;

/** How a task is followed and stopped. The signal's reason is the Failure to report. */
export interface Follower {
  signal: AbortSignal;
  onStart?(): void;
  progress?: Progress;
  /** As `Call.approve`. */
  approve(question: Question): boolean | Promise<boolean>;
}

export interface ThreadOptions {
  setup: Setup;
  heapMegabytes: number;
  /** How long a task that was told to stop has, before its worker is given up. */
  graceSeconds: number;
  /** The worker crashed or was given up, and so wrote no audit line for its task. */
  onLost(task: Task | undefined): void;
}

/** Undefined for a call that still waits for approval. */
export type Ending = Result | undefined;

/** One worker, seen from the main thread. */
export class Thread {
  readonly #worker: ServiceThread<ToWorker>;
  readonly #ready = Promise.withResolvers<void>();
  #current?: { task: Task; follower: Follower } & PromiseWithResolvers<Ending>;
  #isAlive = true;

  constructor(private readonly options: ThreadOptions) {
    this.#worker = startServiceThread<ToWorker, FromWorker>(
      options.heapMegabytes,
      (message) => this.#hear(message),
      (reason) => this.#crashed(reason),
    );
    // The failure reaches whoever runs a task.
    this.ready.catch(() => {});
  }

  get ready(): Promise<void> {
    return this.#ready.promise;
  }

  get isAlive(): boolean {
    return this.#isAlive;
  }

  get #loss(): string {
    return this.options.setup.keepsDocuments ? "; this key's open documents are lost" : "";
  }

  async run(task: Task, follower: Follower): Promise<Ending> {
    const { signal } = follower;
    await this.ready;
    signal.throwIfAborted();
    const { promise } = this.#current = { task, follower, ...Promise.withResolvers<Ending>() };
    let grace: ReturnType<typeof setTimeout> | undefined;
    const stop = (): void => {
      this.#worker.post({ kind: "cancel" });
      const { message, hint, code } = signal.reason as Failure;
      const giveUp = (): void => this.#lose(new Failure(message + this.#loss, hint, code));
      grace = setTimeout(giveUp, this.options.graceSeconds * 1000);
    };
    signal.addEventListener("abort", stop);
    // A worker whose task ran out of memory can only tell so when it is woken.
    const pings = setInterval(() => this.#worker.post({ kind: "ping" }), PING_MS);
    try {
      this.#worker.post({ kind: "task", task });
      return await promise;
    } finally {
      signal.removeEventListener("abort", stop);
      clearTimeout(grace);
      clearInterval(pings);
      this.#current = undefined;
    }
  }

  end(): void {
    this.#isAlive = false;
    this.#worker.end();
  }

  #crashed(reason: string): void {
    this.#lose(new Failure(`the worker crashed: ${reason}${this.#loss}`, undefined, "internal"));
  }

  #lose(failure: Failure): void {
    if (!this.#isAlive) return;
    this.end();
    this.options.onLost(this.#current?.task);
    this.#ready.reject(failure);
    this.#current?.reject(failure);
  }

  #hear(message: FromWorker): void {
    if (message.kind === "ready") {
      this.#worker.post({ kind: "setup", setup: this.options.setup });
      return this.#ready.resolve();
    }
    if (message.kind === "out_of_memory") {
      return this.#crashed(`it needed more than its ${this.options.heapMegabytes} MiB of memory`);
    }
    if (!this.#current) return;
    const { follower, resolve, reject } = this.#current;
    if (message.kind === "progress") follower.progress?.(message.done, message.total);
    else if (message.kind === "question") this.#answer(follower, message.question);
    else if (message.kind === "failure") reject(follower.signal.reason ?? received(message.failure));
    else resolve(message.kind === "result" ? message.result : undefined);
  }

  async #answer(follower: Follower, question: Question): Promise<void> {
    try {
      this.#worker.post({ kind: "answer", answer: await follower.approve(question) });
    } catch (error) {
      const answer = sent(error instanceof Failure ? error : new Failure(messageOf(error), undefined, "internal"));
      this.#worker.post({ kind: "answer", answer });
    }
  }
}
