// Undoes WOFF2's transforms of the glyf, loca and hmtx tables (WOFF File Format 2.0, 5.1 to 5.4).
import { concatBytes, dataView } from "../base/bytes.ts";
import { Cursor } from "./cursor.ts";

const COMPONENT = { wordArguments: 0x1, scale: 0x8, more: 0x20, twoScales: 0x40, matrix: 0x80, instructions: 0x100 };
const POINT = { onCurve: 0x1, shortX: 0x2, shortY: 0x4, sameOrPositiveX: 0x10, sameOrPositiveY: 0x20, overlaps: 0x40 };
const MOST_POINTS = 0xffff;

type Streams = Record<"points" | "flags" | "glyphs" | "components", Cursor>;

/** Instructions are left out, as they are from every subset. */
export function restoreGlyphs(table: Uint8Array): { glyf: Uint8Array; loca: Uint8Array; leftEdges: Int16Array } {
  const whole = new Cursor(table);
  const [, options, count] = [whole.word(), whole.word(), whole.word(), whole.word()];
  const [contours, points, flags, glyphs, components, boxes] = Array.from(
    { length: 7 },
    () => whole.long(),
  ).map((size) => new Cursor(whole.take(size)));
  const streams = { points, flags, glyphs, components };
  const boxed = boxes.take(4 * Math.ceil(count / 32));
  const overlapping = options & 1 ? whole.take(Math.ceil(count / 8)) : new Uint8Array();
  const isSet = (bits: Uint8Array, id: number): boolean => (bits[id >> 3] & 0x80 >> id % 8) !== 0;

  const loca = new Uint8Array(4 * (count + 1));
  const [offsets, leftEdges] = [dataView(loca), new Int16Array(count)];
  let end = 0;
  const outlines = Array.from({ length: count }, (_, id) => {
    const kind = contours.signedWord();
    const outline = kind > 0 ? simple(kind, streams, isSet(overlapping, id)) : kind ? composite(streams) : [];
    if (outline.length % 2) outline.push(0);
    const bytes = Uint8Array.from(outline);
    if (isSet(boxed, id)) bytes.set(boxes.take(8), 2);
    leftEdges[id] = bytes[2] << 8 | bytes[3];
    offsets.setUint32(4 * id + 4, end += bytes.length);
    return bytes;
  });
  return { glyf: concatBytes(outlines), loca, leftEdges };
}

function wordBytes(words: number[]): number[] {
  const bytes: number[] = [];
  for (const word of words) bytes.push(word >> 8, word);
  return bytes;
}

function simple(contours: number, { points, flags, glyphs }: Streams, overlaps: boolean): number[] {
  let count = 0;
  const ends = Array.from({ length: contours }, () => (count += points.packedWord()) - 1);
  if (count > MOST_POINTS) throw new RangeError("too many points");
  const [kinds, xs, ys]: number[][] = [[], [], []];
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let point = 0, x = 0, y = 0; point < count; point++) {
    const flag = flags.byte();
    const { dx, dy } = step(flag & 0x7f, glyphs);
    kinds.push(
      (flag & 0x80 ? 0 : POINT.onCurve) | (overlaps && point === 0 ? POINT.overlaps : 0) |
        putStep(xs, dx, POINT.shortX, POINT.sameOrPositiveX) | putStep(ys, dy, POINT.shortY, POINT.sameOrPositiveY),
    );
    left = Math.min(left, x += dx);
    bottom = Math.min(bottom, y += dy);
    right = Math.max(right, x);
    top = Math.max(top, y);
  }
  glyphs.packedWord();
  return wordBytes([contours, left, bottom, right, top, ...ends, 0]).concat(kinds, xs, ys);
}

/** Section 5.2's table of 128 codes, each of which gives the signs, the sizes and the bases of a step. */
function step(code: number, data: Cursor): { dx: number; dy: number } {
  const [signX, signY] = [code & 1 ? 1 : -1, code & 2 ? 1 : -1];
  if (code < 20) {
    const distance = signX * ((code % 10 >> 1 << 8) + data.byte());
    return code < 10 ? { dx: 0, dy: distance } : { dx: distance, dy: 0 };
  }
  let x: number, y: number;
  if (code < 84) {
    const byte = data.byte();
    x = 1 + (code - 20 & 0x30) + (byte >> 4);
    y = 1 + ((code - 20 & 0xc) << 2) + (byte & 0xf);
  } else if (code < 120) {
    x = 1 + (Math.floor((code - 84) / 12) << 8) + data.byte();
    y = 1 + ((code - 84) % 12 >> 2 << 8) + data.byte();
  } else if (code < 124) {
    const both = data.word() << 8 | data.byte();
    [x, y] = [both >> 12, both & 0xfff];
  } else [x, y] = [data.word(), data.word()];
  return { dx: signX * x, dy: signY * y };
}

/** Adds a step along one axis in the glyf table's form, and gives the flags that describe it. */
function putStep(bytes: number[], distance: number, short: number, sameOrPositive: number): number {
  if (distance === 0) return sameOrPositive;
  if (Math.abs(distance) > 0xff) {
    bytes.push(distance >> 8, distance);
    return 0;
  }
  bytes.push(Math.abs(distance));
  return distance > 0 ? short | sameOrPositive : short;
}

function composite({ components, glyphs }: Streams): number[] {
  const words = [-1, 0, 0, 0, 0];
  let [flags, isHinted] = [COMPONENT.more, false];
  while (flags & COMPONENT.more) {
    flags = components.word();
    isHinted ||= (flags & COMPONENT.instructions) !== 0;
    words.push(flags & ~COMPONENT.instructions);
    const transform = flags & COMPONENT.scale ? 1 : flags & COMPONENT.twoScales ? 2 : flags & COMPONENT.matrix ? 4 : 0;
    for (let left = (flags & COMPONENT.wordArguments ? 3 : 2) + transform; left > 0; left--) {
      words.push(components.word());
    }
  }
  if (isHinted) glyphs.packedWord();
  return wordBytes(words);
}

/** Left side bearings that equal the outlines' left edges may have been left out. */
export function restoreMetrics(table: Uint8Array, advanceCount: number, leftEdges: Int16Array): Uint8Array {
  const cursor = new Cursor(table);
  const omitted = cursor.byte();
  const advances = Array.from({ length: advanceCount }, () => cursor.word());
  return Uint8Array.from(wordBytes([...leftEdges].flatMap((edge, id) => {
    const bearing = omitted & (id < advanceCount ? 1 : 2) ? edge : cursor.word();
    return id < advanceCount ? [advances[id], bearing] : [bearing];
  })));
}
