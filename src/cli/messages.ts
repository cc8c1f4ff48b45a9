import { Failure, messageOf } from "../base/failure.ts";
import { printable } from "../base/printable.ts";
import { writeStderr } from "../host/stdio.ts";

/** A line for the person, on stderr, so that stdout holds only the result. */
export function note(line: string): void {
  writeStderr(`${printable(line)}\n`);
}

let warnings = 0;

/** Every warning of a command goes through here, which is how --strict knows of it. */
export function warn(message: string): void {
  warnings++;
  note(`nextpdf: warning: ${message}`);
}

export function warningCount(): number {
  return warnings;
}

export function forgetWarnings(): void {
  warnings = 0;
}

export function complain(error: unknown): void {
  for (const line of `nextpdf: ${messageOf(error)}`.split("\n")) note(line);
  if (error instanceof Failure && error.hint) note(`hint: ${error.hint}`);
}
