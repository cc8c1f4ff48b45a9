import { inOnePiece, type Output } from "../base/output.ts";
import { COMMAND_PATHS, type PathPolicy } from "../executor/path_policy.ts";
import { discardFile, placeFile, type StagedFile, stageFile } from "../host/files.ts";
import { onInterrupt } from "../host/process.ts";
import { writeStdout } from "../host/stdio.ts";

/** The command's paths, except that what is written goes to `hold` and not yet to its place. */
export function holdingPaths(hold: (output: StagedFile | Uint8Array) => void): PathPolicy {
  return {
    ...COMMAND_PATHS,
    destination(typed) {
      const { path, overwrites } = COMMAND_PATHS.destination(typed);
      const write = (output: Output): void => hold(typed === "-" ? inOnePiece(output) : stageFile(path, output));
      return { path, overwrites, isHeld: true, write };
    },
  };
}

/** What a command has made under --strict. The warning may come with the last of many files, so all of them wait. */
export class HeldOutput {
  /** Bytes are for stdout. */
  #held: (StagedFile | Uint8Array)[] = [];

  hold(output: StagedFile | Uint8Array): void {
    // Only a command that makes many files holds them for long.
    if (this.#held.push(output) === 2) onInterrupt(() => this.discard());
  }

  async release(): Promise<void> {
    this.#held.reverse();
    for (let output; (output = this.#held.pop());) {
      if (output instanceof Uint8Array) await writeStdout(output);
      else placeFile(output);
    }
  }

  discard(): void {
    for (const output of this.#held.splice(0)) if (!(output instanceof Uint8Array)) discardFile(output);
  }
}
