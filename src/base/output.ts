/** Bytes that are made only when their turn comes, and dropped once written. Making them cannot fail. */
export interface LateBytes {
  length: number;
  make(): Uint8Array;
}

export type OutputPart = Uint8Array | LateBytes;

/** A file on its way out. In parts it is never in one piece of memory: most of a large one is views of its inputs. */
export type Output = Uint8Array | readonly OutputPart[];

const CHUNK_BYTES = 1 << 18;

function partsOf(output: Output): readonly OutputPart[] {
  return output instanceof Uint8Array ? [output] : output;
}

function bytesOf(part: OutputPart): Uint8Array {
  return "make" in part ? part.make() : part;
}

export function outputSize(output: Output): number {
  return partsOf(output).reduce((sum, part) => sum + part.length, 0);
}

export function inOnePiece(output: Output): Uint8Array<ArrayBuffer> {
  if (output instanceof Uint8Array) return output as Uint8Array<ArrayBuffer>;
  const whole = new Uint8Array(outputSize(output));
  let offset = 0;
  for (const part of output) {
    whole.set(bytesOf(part), offset);
    offset += part.length;
  }
  return whole;
}

/** Small parts are joined, so that each does not cost a call to the system. */
export function* chunksOf(output: Output): Generator<Uint8Array> {
  let [waiting, size] = [[] as OutputPart[], 0];
  const take = (): Uint8Array => waiting.length === 1 ? bytesOf(waiting[0]) : inOnePiece(waiting);
  for (const part of partsOf(output)) {
    if (size > 0 && size + part.length > CHUNK_BYTES) {
      yield take();
      [waiting, size] = [[], 0];
    }
    waiting.push(part);
    size += part.length;
  }
  if (size > 0) yield take();
}
