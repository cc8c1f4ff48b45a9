import { Failure } from "../base/failure.ts";
import { elapsedSeconds, nextTurn } from "../host/clock.ts";

/** A pause takes about 2 ms, so this keeps their cost near 2% of the work. */
const SECONDS_BETWEEN_PAUSES = 0.1;
const GO_ON = Promise.resolve();

/** `done` must grow from one report to the next. Without a `total` the end is not known yet. */
export type Progress = (done: number, total?: number) => void;

/** How a front end follows a call and stops it. */
export interface Watcher {
  progress?: Progress;
  signal?: AbortSignal;
  /** Resolves once the input that has arrived is read, so that `signal` is up to date. */
  catchUp?(): Promise<void>;
}

export interface Checkpoints {
  pass(done?: number, total?: number): Promise<void>;
  /** The last one, before anything is written or committed. */
  last(): Promise<void>;
}

/** Work and input share one thread, so a cancellation is only seen when the work pauses. */
export function checkpoints({ progress, signal, catchUp }: Watcher): Checkpoints {
  let nextPause = elapsedSeconds() + SECONDS_BETWEEN_PAUSES;
  const pause = async (wait: (() => Promise<void>) | undefined): Promise<void> => {
    await wait?.();
    nextPause = elapsedSeconds() + SECONDS_BETWEEN_PAUSES;
    if (signal?.aborted) throw new Failure("the call was cancelled", undefined, "cancelled");
  };
  return {
    pass(done?: number, total?: number): Promise<void> {
      if (done !== undefined) progress?.(done, total);
      return signal?.aborted || elapsedSeconds() >= nextPause ? pause(catchUp ?? nextTurn) : GO_ON;
    },
    last: () => pause(catchUp),
  };
}
