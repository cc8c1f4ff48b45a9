import { BusyFailure } from "./rate.ts";
import type { Task } from "./task.ts";
import { type Ending, type Follower, Thread, type ThreadOptions } from "./thread.ts";

export interface PoolOptions extends ThreadOptions {
  size: number;
  /** The most requests that may wait, and apart from them the most jobs. */
  queue: number;
}

interface Waiting {
  isJob: boolean;
  start(thread: Thread): void;
}

/** Workers behind a bounded queue. One that is lost is replaced when it is next needed. */
export class Pool {
  #idle: Thread[] = [];
  #waiting: Waiting[] = [];
  #running = { requests: 0, jobs: 0 };

  constructor(private readonly options: PoolOptions) {}

  get running(): number {
    return this.#running.requests + this.#running.jobs;
  }

  get waiting(): number {
    return this.#waiting.length;
  }

  async startAll(): Promise<void> {
    this.#idle = Array.from({ length: this.options.size }, () => new Thread(this.options));
    await Promise.all(this.#idle.map((thread) => thread.ready));
  }

  endIdle(): void {
    for (const thread of this.#idle.splice(0)) thread.end();
  }

  /** Throws at once, and not by way of the promise, if the queue is full. */
  run(task: Task, follower: Follower, isJob: boolean): Promise<Ending> {
    const { signal } = follower;
    signal.throwIfAborted();
    if (!this.#hasRoom(isJob) && this.#waiting.filter((other) => other.isJob === isJob).length >= this.options.queue) {
      throw new BusyFailure("the server's queue is full", 1);
    }
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.splice(this.#waiting.indexOf(waiting), 1);
        reject(signal.reason);
      };
      const start = (thread: Thread): void => {
        signal.removeEventListener("abort", leave);
        follower.onStart?.();
        thread.run(task, follower).finally(() => this.#release(thread, isJob)).then(resolve, reject);
      };
      const waiting = { isJob, start };
      signal.addEventListener("abort", leave);
      this.#waiting.push(waiting);
      this.#dispatch();
    });
  }

  /** Jobs leave one worker to the requests that someone is waiting for. */
  #hasRoom(isJob: boolean): boolean {
    const { size } = this.options;
    return this.running < size && (!isJob || this.#running.jobs < Math.max(1, size - 1));
  }

  #dispatch(): void {
    for (let at; (at = this.#waiting.findIndex(({ isJob }) => this.#hasRoom(isJob))) >= 0;) {
      const [{ isJob, start }] = this.#waiting.splice(at, 1);
      this.#running[isJob ? "jobs" : "requests"]++;
      this.#idle = this.#idle.filter((thread) => thread.isAlive);
      start(this.#idle.pop() ?? new Thread(this.options));
    }
  }

  #release(thread: Thread, isJob: boolean): void {
    this.#running[isJob ? "jobs" : "requests"]--;
    this.#idle.push(thread);
    this.#dispatch();
  }
}
