import { elapsedSeconds } from "../host/clock.ts";
import { randomHex } from "../host/random.ts";

export const TOKEN_SECONDS = 300;

/** Confirmation tokens: each works once, for a short while, and only for the request that it was issued for. */
export class Tokens {
  #issued = new Map<string, { fingerprint: string; expires: number }>();

  constructor(private readonly clock: () => number = elapsedSeconds) {}

  issue(fingerprint: string): string {
    this.#dropExpired();
    const token = `confirm_${randomHex(32)}`;
    this.#issued.set(token, { fingerprint, expires: this.clock() + TOKEN_SECONDS });
    return token;
  }

  /** A token offered for another request stays unspent. */
  spend(token: unknown, fingerprint: string): boolean {
    this.#dropExpired();
    return typeof token === "string" && this.#issued.get(token)?.fingerprint === fingerprint &&
      this.#issued.delete(token);
  }

  #dropExpired(): void {
    for (const [token, { expires }] of this.#issued) {
      if (expires > this.clock()) break;
      this.#issued.delete(token);
    }
  }
}
