import type { FailureCode } from "./failure_codes.ts";
import { plural } from "./printable.ts";

/** A problem that the user can act on. Its message names the cause; its hint says what to do. */
export class Failure extends Error {
  override readonly name = "Failure";

  constructor(message: string, readonly hint?: string, readonly code: FailureCode = "invalid") {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The same failure, said of a place: a file, a line, a record. */
export function failureAt(place: string, error: unknown): Failure {
  const known = error instanceof Failure ? error : undefined;
  return new Failure(`${place}: ${messageOf(error)}`, known?.hint, known?.code);
}

/** A user's value as it appears in a message: quoted, on one line, and never long. */
export function quote(value: unknown): string {
  const text = typeof value === "string" ? value : JSON.stringify(value) ?? String(value);
  const short = text.length > 80 ? `${text.slice(0, 77).toWellFormed()}...` : text;
  return typeof value === "string" ? JSON.stringify(short) : short;
}

/** The work could be done, but with warnings, which --strict does not accept. */
export class StrictFailure extends Failure {
  constructor(warnings: number) {
    super(`stopped by --strict after ${plural(warnings, "warning")}; nothing was written`, undefined, "warned");
  }
}

/** The server's policy keeps a call from a file. That is no missing file, to be passed over with a warning. */
export class PolicyFailure extends Failure {
  override readonly code = "denied";
}

/** A PDF's password is missing or wrong: the one failure that a terminal answers by asking again. */
export class PasswordFailure extends Failure {}

/** Of the PDF itself, where a call also takes a key's passphrase. */
export class LockedPdf extends PasswordFailure {
  constructor(name: string, password: string | undefined) {
    super(
      `${name} is encrypted and ${password ? "the password is wrong" : "needs a password"}`,
      "give its user or owner password as password",
    );
  }
}
