// The two structures of the Compact Font Format (Adobe Technical Note 5176, sections 4 and 5).
import { concatBytes, dataView } from "../../base/bytes.ts";
import { longs, words } from "./font_program.ts";

/** Each operator's operands, as they are written. An escaped operator counts from 1200. */
export type Dict = Map<number, Uint8Array[]>;

const [ESCAPE, SHORT, LONG, REAL] = [12, 28, 29, 30];

export function readIndex(bytes: Uint8Array, start: number): { items: Uint8Array[]; end: number } {
  const count = dataView(bytes).getUint16(start), size = bytes[start + 2];
  if (count === 0) return { items: [], end: start + 2 };
  const base = start + 2 + (count + 1) * size;
  const offsets = Array.from({ length: count + 1 }, (_, n) => start + 3 + n * size)
    .map((at) => base + bytes.subarray(at, at + size).reduce((value, byte) => value * 256 + byte, 0));
  if (offsets.some((offset, n) => offset > (offsets[n + 1] ?? bytes.length))) {
    throw new RangeError("a table is cut short");
  }
  return { items: offsets.slice(1).map((end, n) => bytes.subarray(offsets[n], end)), end: offsets[count] };
}

export function writeIndex(items: readonly Uint8Array[]): Uint8Array {
  if (items.length === 0) return words([0]);
  let end = 1;
  const offsets = [1, ...items.map(({ length }) => end += length)];
  const [size, write] = end > 0xffff ? [4, longs] : [2, words];
  return concatBytes([words([items.length]), Uint8Array.of(size), write(offsets), ...items]);
}

/** A number from 32 to 254, in the form that dictionaries and both types of charstring share, and its length. */
export function smallNumber(bytes: Uint8Array, at: number): [value: number, length: number] {
  const first = bytes[at];
  if (first <= 246) return [first - 139, 1];
  return [first <= 250 ? (first - 247) * 256 + bytes[at + 1] + 108 : (251 - first) * 256 - bytes[at + 1] - 108, 2];
}

export function readDict(bytes: Uint8Array): Dict {
  const dict: Dict = new Map(), operands: Uint8Array[] = [];
  for (let at = 0; at < bytes.length;) {
    const start = at, first = bytes[at++];
    if (first < SHORT) {
      dict.set(first === ESCAPE ? 1200 + bytes[at++] : first, operands.splice(0));
      continue;
    }
    if (first === REAL) { while (at < bytes.length && (bytes[at++] & 0xf) !== 0xf); }
    else at += first === SHORT ? 2 : first === LONG ? 4 : first > 246 ? 1 : 0;
    operands.push(bytes.subarray(start, at));
  }
  return dict;
}

export function integersOf(dict: Dict, operator: number): number[] {
  return (dict.get(operator) ?? []).map((bytes) =>
    bytes[0] === SHORT
      ? dataView(bytes).getInt16(1)
      : bytes[0] === LONG
      ? dataView(bytes).getInt32(1)
      : smallNumber(bytes, 0)[0]
  );
}

/** The dictionary with some entries set to integers, which take five bytes whatever they are, or left out. */
export function writeDict(dict: Dict, changes: Record<number, number[] | undefined>): Uint8Array {
  const changed = new Map(dict);
  for (const [operator, values] of Object.entries(changes)) {
    if (!values) changed.delete(Number(operator));
    else changed.set(Number(operator), values.map((value) => Uint8Array.of(LONG, ...longs([value]))));
  }
  return concatBytes([...changed].flatMap(([operator, operands]) => [
    ...operands,
    operator < 1200 ? Uint8Array.of(operator) : Uint8Array.of(ESCAPE, operator - 1200),
  ]));
}
