import { Failure } from "../base/failure.ts";

/** The runtime or this program lacks an algorithm: nothing can be said of the data, good or bad. */
export class Unsupported extends Failure {
  constructor(what: string, hint?: string) {
    super(`${what} is not supported`, hint);
  }
}
