import { undoPngFilters } from "../base/png_filters.ts";
import { Damage } from "./scanner.ts";

export interface Prediction {
  predictor: number;
  colors: number;
  bits: number;
  columns: number;
}

/** ISO 32000-2, 7.4.4.4. */
export function undoPrediction(data: Uint8Array, { predictor, colors, bits, columns }: Prediction): Uint8Array {
  if (predictor < 2) return data;
  if (![colors, bits, columns].every((value) => Number.isInteger(value) && value > 0) || bits > 16) {
    throw new Damage("a stream has impossible /DecodeParms");
  }
  const rowBytes = Math.ceil(colors * bits * columns / 8);
  return predictor === 2
    ? undoTiff(data, rowBytes, colors, bits)
    : undoPngFilters(data, rowBytes, Math.ceil(colors * bits / 8));
}

/** Each sample is the difference from the same colour of the pixel before it. */
function undoTiff(data: Uint8Array, rowBytes: number, colors: number, bits: number): Uint8Array {
  const out = new Uint8Array(data.length);
  const sample = (bytes: Uint8Array, bit: number): number => {
    const at = Math.floor(bit / 8);
    return ((bytes[at] << 8 | bytes[at + 1]) >> (16 - bits - bit % 8)) & (2 ** bits - 1);
  };
  for (let row = 0; row < data.length; row += rowBytes) {
    const end = Math.min(row + rowBytes, data.length) * 8;
    for (let bit = row * 8; bit < end; bit += bits) {
      const before = bit - colors * bits;
      const value = (sample(data, bit) + (before < row * 8 ? 0 : sample(out, before))) & (2 ** bits - 1);
      const placed = value << (16 - bits - bit % 8);
      out[Math.floor(bit / 8)] |= placed >> 8;
      out[Math.floor(bit / 8) + 1] |= placed;
    }
  }
  return out;
}
