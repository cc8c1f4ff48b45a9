import { Failure, quote } from "../base/failure.ts";
import type { Progress } from "../executor/checkpoints.ts";
import type { Result } from "../executor/commit.ts";
import { elapsedSeconds } from "../host/clock.ts";
import { randomHex } from "../host/random.ts";
import { BusyFailure } from "./rate.ts";

export const JOB_STATUSES = ["pending", "running", "completed", "failed", "cancelled"] as const;

export interface Job {
  id: string;
  status: typeof JOB_STATUSES[number];
  /** From 0 to 100. */
  progress: number;
  result?: Result;
  failure?: Failure;
}

interface Slot {
  job: Job;
  cancel: AbortController;
  idempotency?: Idempotency;
  finished?: Promise<void>;
  /** Set once it has finished. */
  expires?: number;
  wasFetched?: boolean;
}

export interface Idempotency {
  key: string;
  /** Of the request. */
  fingerprint: string;
}

type Start = (watch: { signal: AbortSignal; onStart(): void; progress: Progress }) => Promise<Result>;

export function isFinished({ status }: Job): boolean {
  return status !== "pending" && status !== "running";
}

/** One key's jobs. A finished one is kept for `ttl` seconds, or until it has been fetched and its place is needed. */
export class Jobs {
  #slots = new Map<string, Slot>();

  constructor(private readonly capacity: number, private readonly ttl: number) {}

  /** If `start` throws, there is no job. */
  add(start: Start, idempotency?: Idempotency): Job {
    this.dropExpired();
    const earlier = idempotency && this.#slots.values().find((slot) => slot.idempotency?.key === idempotency.key);
    if (earlier) {
      if (earlier.idempotency!.fingerprint === idempotency.fingerprint) return earlier.job;
      throw new Failure(`the Idempotency-Key ${quote(idempotency.key)} was used for another request`, "send a new one");
    }
    this.#makeRoom();
    const job: Job = { id: `job_${randomHex(24)}`, status: "pending", progress: 0 };
    const slot: Slot = { job, cancel: new AbortController(), idempotency };
    slot.finished = start({
      signal: slot.cancel.signal,
      onStart: () => job.status = "running",
      // Each step of a job counts from its own start.
      progress: (done, total) => job.progress = Math.max(job.progress, total ? Math.floor(99 * done / total) : 0),
    }).then(
      (result) => this.#finish(slot, { status: "completed", progress: 100, result }),
      (failure: Failure) =>
        this.#finish(slot, { status: failure.code === "cancelled" ? "cancelled" : "failed", failure }),
    );
    this.#slots.set(job.id, slot);
    return job;
  }

  get(id: string): Job {
    return this.#slot(id).job;
  }

  /** Throws the failure of a job that has one. Undefined while it is unfinished. */
  fetch(id: string): Result | undefined {
    const slot = this.#slot(id);
    slot.wasFetched = isFinished(slot.job);
    if (slot.job.failure) throw slot.job.failure;
    return slot.job.result;
  }

  /** Stops a job, and resolves once it has stopped; or forgets one that had finished. */
  async remove(id: string): Promise<Job> {
    const slot = this.#slot(id);
    if (isFinished(slot.job)) this.#slots.delete(id);
    else {
      slot.cancel.abort();
      await slot.finished;
    }
    return slot.job;
  }

  #finish(slot: Slot, ending: Partial<Job>): void {
    Object.assign(slot.job, ending);
    slot.expires = elapsedSeconds() + this.ttl;
  }

  dropExpired(): void {
    for (const [id, { expires = Infinity }] of this.#slots) if (expires < elapsedSeconds()) this.#slots.delete(id);
  }

  #makeRoom(): void {
    if (this.#slots.size < this.capacity) return;
    const spare = this.#slots.values().find(({ job, wasFetched }) => wasFetched || job.failure);
    if (!spare) throw new BusyFailure(`this key has ${this.capacity} jobs that are unfinished or not yet fetched`, 1);
    this.#slots.delete(spare.job.id);
  }

  #slot(id: string): Slot {
    this.dropExpired();
    const slot = this.#slots.get(id);
    if (slot) return slot;
    throw new Failure(`unknown job ${quote(id)}: it was deleted, has expired or never existed`, undefined, "not_found");
  }
}
