import type * as Zlib from "node:zlib";
import { concatBytes } from "./bytes.ts";
import { Failure, messageOf } from "./failure.ts";
import { LIMITS, mebibytes } from "./limits.ts";

/** Fetched at first use, since loading it takes longer than Deno's own start. */
export function zlib(): typeof Zlib {
  return globalThis.process.getBuiltinModule("node:zlib");
}

/** Damage, as against a stream that is past the limit. */
export class DamagedStream extends Failure {}

export function deflate(bytes: Uint8Array, level = 6): Uint8Array {
  // Setting up zlib's full window takes longer than compressing a few kilobytes, which cannot use it.
  const windowBits = Math.max(10, Math.min(15, Math.ceil(Math.log2(bytes.length + 262))));
  const packed = zlib().deflateSync(bytes, { level, windowBits, memLevel: windowBits < 15 ? windowBits - 6 : 8 });
  // A short result is a view of a 16 kB work buffer; copying lets that buffer go.
  return packed.length < packed.buffer.byteLength ? new Uint8Array(packed) : packed;
}

/** As `deflate`, without loading zlib's Node module, but slower a call. */
export async function deflateOnce(bytes: Uint8Array): Promise<Uint8Array> {
  const stream = ReadableStream.from([bytes as BufferSource]).pipeThrough(new CompressionStream("deflate"));
  return concatBytes(await Array.fromAsync(stream));
}

const FILTERED = 1;
/** No one setting is best: the highest level loses to these on most page content and on many fonts. */
const TRIALS = [{ level: 9 }, { level: 8 }, { level: 8, strategy: FILTERED, memLevel: 6 }];
/** Past this, the trials take many times as long for a hundredth less. */
const LARGEST_TRIED = 1 << 22;

export function deflateHard(bytes: Uint8Array): Uint8Array {
  if (bytes.length > LARGEST_TRIED) return deflate(bytes, 7);
  const tried = TRIALS.map((options) => zlib().deflateSync(bytes, options));
  return new Uint8Array(tried.reduce((best, other) => other.length < best.length ? other : best));
}

/** Accepts a stream whose end is missing, as PDF readers do. */
export function inflate(bytes: Uint8Array, limit: number = LIMITS.inflatedBytes): Uint8Array {
  try {
    const chunkSize = Math.min(1 << 16, 1024 + 8 * bytes.length);
    return zlib().inflateSync(bytes, { maxOutputLength: limit, finishFlush: zlib().constants.Z_SYNC_FLUSH, chunkSize });
  } catch (error) {
    if (error instanceof RangeError) {
      throw new Failure(`a compressed stream inflates past the limit of ${mebibytes(limit)}`);
    }
    throw new DamagedStream(`a compressed stream is damaged (${messageOf(error)})`);
  }
}
