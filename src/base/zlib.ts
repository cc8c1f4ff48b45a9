import { constants, deflateSync, inflateSync } from "node:zlib";
import { Failure, messageOf } from "./failure.ts";
import { LIMITS, mebibytes } from "./limits.ts";

export { crc32 } from "node:zlib";

/** Damage, as against a stream that is past the limit. */
export class DamagedStream extends Failure {}

export function deflate(bytes: Uint8Array, level = 6): Uint8Array {
  // Setting up zlib's full window takes longer than compressing a few kilobytes, which cannot use it.
  const windowBits = Math.max(10, Math.min(15, Math.ceil(Math.log2(bytes.length + 262))));
  const packed = deflateSync(bytes, { level, windowBits, memLevel: windowBits < 15 ? windowBits - 6 : 8 });
  // A short result is a view of a 16 kB work buffer; copying lets that buffer go.
  return packed.length < packed.buffer.byteLength ? new Uint8Array(packed) : packed;
}

/** No one setting is best: the highest level loses to these on most page content and on many fonts. */
const TRIALS = [{ level: 9 }, { level: 8 }, { level: 8, strategy: constants.Z_FILTERED, memLevel: 6 }];
/** Past this, the trials take many times as long for a hundredth less. */
const LARGEST_TRIED = 1 << 22;

export function deflateHard(bytes: Uint8Array): Uint8Array {
  if (bytes.length > LARGEST_TRIED) return deflate(bytes, 7);
  const tried = TRIALS.map((options) => deflateSync(bytes, options));
  return new Uint8Array(tried.reduce((best, other) => other.length < best.length ? other : best));
}

/** Accepts a stream whose end is missing, as PDF readers do. */
export function inflate(bytes: Uint8Array, limit: number = LIMITS.inflatedBytes): Uint8Array {
  try {
    const chunkSize = Math.min(1 << 16, 1024 + 8 * bytes.length);
    return inflateSync(bytes, { maxOutputLength: limit, finishFlush: constants.Z_SYNC_FLUSH, chunkSize });
  } catch (error) {
    if (error instanceof RangeError) {
      throw new Failure(`a compressed stream inflates past the limit of ${mebibytes(limit)}`);
    }
    throw new DamagedStream(`a compressed stream is damaged (${messageOf(error)})`);
  }
}
