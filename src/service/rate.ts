import { Failure } from "../base/failure.ts";
import { elapsedSeconds } from "../host/clock.ts";

const WINDOW_SECONDS = 60;

/** The same request may succeed after `seconds`. */
export class BusyFailure extends Failure {
  constructor(message: string, readonly seconds: number, code: "busy" | "locked_out" = "busy") {
    super(message, `try again in ${seconds} s`, code);
  }
}

/** Counts events by who caused them, and starts afresh each minute. */
export class Rate {
  #counts = new Map<string, number>();
  #ends = 0;

  constructor(private readonly perMinute: number, private readonly clock: () => number = elapsedSeconds) {}

  /** Counts one, and gives the seconds to wait if that was one too many; else 0. */
  count(who: string): number {
    const now = this.clock();
    if (now >= this.#ends) {
      this.#counts.clear();
      this.#ends = now + WINDOW_SECONDS;
    }
    const count = (this.#counts.get(who) ?? 0) + 1;
    this.#counts.set(who, count);
    return count > this.perMinute ? Math.ceil(this.#ends - now) : 0;
  }
}
