import { concatBytes, utf8 } from "../base/bytes.ts";
import { Failure, messageOf } from "../base/failure.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import { chunksOf, type Output } from "../base/output.ts";

const CHUNK_BYTES = 1 << 16;

export function isTerminal(stream: "stdin" | "stdout" | "stderr"): boolean {
  return Deno[stream].isTerminal();
}

export function wantsColor(): boolean {
  return isTerminal("stdout") && !Deno.noColor;
}

/** A reader that has gone, as `head` does, ends the program quietly. */
export async function writeStdout(data: string | Output): Promise<void> {
  try {
    for (const chunk of chunksOf(typeof data === "string" ? utf8(data) : data)) {
      for (let done = 0; done < chunk.length;) done += await Deno.stdout.write(chunk.subarray(done));
    }
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) Deno.exit(0);
    throw new Failure(`cannot write to standard output: ${messageOf(error)}`);
  }
}

export function writeStderr(text: string): void {
  const bytes = utf8(text);
  try {
    for (let done = 0; done < bytes.length;) done += Deno.stderr.writeSync(bytes.subarray(done));
  } catch (error) {
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

/** Libraries print warnings with console.log; stdout is kept for results and protocol. */
export function sendConsoleToStderr(): void {
  console.log = console.info = console.debug = console.error;
}

export async function* stdinChunks(): AsyncGenerator<Uint8Array> {
  const buffer = new Uint8Array(CHUNK_BYTES);
  for (let count; (count = await Deno.stdin.read(buffer)) !== null;) yield buffer.slice(0, count);
}

export function readStdin(): Uint8Array {
  return readToEnd(Deno.stdin, "standard input");
}

/** For a pipe or a device, whose size is not known beforehand. */
export function readToEnd(reader: { readSync(buffer: Uint8Array): number | null }, name: string): Uint8Array {
  const buffer = new Uint8Array(CHUNK_BYTES);
  const chunks: Uint8Array[] = [];
  for (let count, total = 0; (count = reader.readSync(buffer)) !== null;) {
    total += count;
    if (total > LIMITS.inputFileBytes) throw tooLarge(name);
    chunks.push(buffer.slice(0, count));
  }
  return concatBytes(chunks);
}

export function tooLarge(name: string): Failure {
  return new Failure(
    `${name} is larger than the limit of ${mebibytes(LIMITS.inputFileBytes)}`,
    "split it first",
    "too_large",
  );
}
