import { Buffer } from "node:buffer";
import { toHex } from "../../base/bytes.ts";
import type { Output } from "../../base/output.ts";
import { byteString, type LiteralDict } from "../../pdf/mod.ts";

const WIDEST = 9_999_999_999;

/** The first entries of a signature dictionary, wide enough to be overwritten without moving a byte. */
export function placeholders(cmsBytes: number): LiteralDict {
  return { ByteRange: [0, WIDEST, WIDEST, WIDEST], Contents: byteString(new Uint8Array(cmsBytes)) };
}

/** A file that lacks only the value of its last signature. */
export interface Unsigned {
  /** What is to be signed: all but /Contents (ISO 32000-2, 12.8.1). */
  content: Uint8Array[];
  /** Gives the whole file. */
  embed(cms: Uint8Array): Output;
}

/** Fills in the byte range of the dictionary at `offset` in `update`, which follows the bytes `before`. */
export function withByteRange(before: Uint8Array, update: Uint8Array, offset: number): Unsigned {
  const file = Buffer.from(update.buffer, update.byteOffset, update.byteLength);
  const rangeStart = file.indexOf("[", offset);
  const rangeEnd = file.indexOf("]", rangeStart) + 1;
  const gapStart = file.indexOf("<", rangeEnd);
  const gapEnd = file.indexOf(">", gapStart) + 1;
  const range = `[0 ${before.length + gapStart} ${before.length + gapEnd} ${file.length - gapEnd}]`;
  file.write(range.padEnd(rangeEnd - rangeStart), rangeStart, "latin1");
  return {
    content: [before, file.subarray(0, gapStart), file.subarray(gapEnd)],
    embed(cms): Output {
      if (2 * cms.length > gapEnd - gapStart - 2) throw new Error("the signature outgrew the room kept for it");
      file.write(toHex(cms), gapStart + 1, "latin1");
      return [before, update];
    },
  };
}
