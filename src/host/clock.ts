import { Failure, quote } from "../base/failure.ts";
import { environment } from "./environment.ts";

export function now(): Date {
  return new Date();
}

/** Seconds on a clock that never goes back, for expiry. */
export function elapsedSeconds(): number {
  return performance.now() / 1000;
}

/** Lets the event loop run once, so that input, signals and other threads' messages are heard. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** As `sleep`, for the first moments of a run: the first `setTimeout` loads Node's timers, which takes 9 ms. */
export function pause(seconds: number): Promise<void> {
  return new Promise((resolve) => AbortSignal.timeout(seconds * 1000).addEventListener("abort", () => resolve()));
}

export function sleep(seconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
}

/** The date written into a new document: SOURCE_DATE_EPOCH where it is set, for reproducible builds. */
export function documentDate(): Date {
  const epoch = environment("SOURCE_DATE_EPOCH")?.trim();
  if (epoch === undefined) return now();
  if (!/^\d{1,11}$/.test(epoch)) {
    throw new Failure(`SOURCE_DATE_EPOCH is ${quote(epoch)}`, "set it to whole seconds since 1970, or unset it");
  }
  return new Date(Number(epoch) * 1000);
}
