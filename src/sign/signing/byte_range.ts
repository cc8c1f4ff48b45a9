import { Buffer } from "node:buffer";
import { toHex } from "../../base/bytes.ts";
import { byteString, type LiteralDict } from "../../pdf/mod.ts";

const WIDEST = 9_999_999_999;

/** The first entries of a signature dictionary, wide enough to be overwritten without moving a byte. */
export function placeholders(cmsBytes: number): LiteralDict {
  return { ByteRange: [0, WIDEST, WIDEST, WIDEST], Contents: byteString(new Uint8Array(cmsBytes)) };
}

/** Fills the placeholders of the dictionary at `offset`, signing all of the file but /Contents (ISO 32000-2, 12.8.1). */
export function fillPlaceholders(pdf: Uint8Array, offset: number, sign: (content: Uint8Array[]) => Uint8Array): void {
  const file = Buffer.from(pdf.buffer, pdf.byteOffset, pdf.byteLength);
  const rangeStart = file.indexOf("[", offset);
  const rangeEnd = file.indexOf("]", rangeStart) + 1;
  const gapStart = file.indexOf("<", rangeEnd);
  const gapEnd = file.indexOf(">", gapStart) + 1;
  file.write(`[0 ${gapStart} ${gapEnd} ${file.length - gapEnd}]`.padEnd(rangeEnd - rangeStart), rangeStart, "latin1");
  const hex = toHex(sign([file.subarray(0, gapStart), file.subarray(gapEnd)]));
  if (hex.length > gapEnd - gapStart - 2) throw new Error("the signature outgrew the room kept for it");
  file.write(hex, gapStart + 1, "latin1");
}
