// The tables that say which character a glyph is (OpenType: cmap, post).
import { concatBytes, dataView } from "../../base/bytes.ts";
import { bytesOf } from "../../fonts/sfnt.ts";
import { longs, words } from "./font_program.ts";

type Mapping = [code: number, glyph: number];

const MOST_SUBTABLES = 32;
const MOST_MAPPINGS = 0x110000;
const STANDARD_NAMES = 258;

function* segmentMappings(table: DataView): Generator<Mapping> {
  const size = table.getUint16(6);
  for (let at = 14; at < 14 + size; at += 2) {
    const [last, first, delta, offset] = [0, size + 2, 2 * size + 2, 3 * size + 2].map((n) => table.getUint16(at + n));
    for (let code = first; code <= last && code < 0xffff; code++) {
      const entry = at + 3 * size + 2 + offset + 2 * (code - first);
      const glyph = offset === 0 ? code : entry + 2 <= table.byteLength ? table.getUint16(entry) : 0;
      yield [code, glyph || offset === 0 ? glyph + delta & 0xffff : 0];
    }
  }
}

/** Gives none for the formats that no PDF reader consults. */
function* mappingsOf(table: DataView): Generator<Mapping> {
  switch (table.getUint16(0)) {
    case 0:
      return yield* bytesOf(table).subarray(6, 6 + 256).entries();
    case 4:
      return yield* segmentMappings(table);
    case 6:
      for (let n = 0; n < table.getUint16(8); n++) yield [table.getUint16(6) + n, table.getUint16(10 + 2 * n)];
      return;
    case 12:
      for (let group = 0; group < table.getUint32(12); group++) {
        const [first, last, glyph] = [0, 4, 8].map((field) => table.getUint32(16 + 12 * group + field));
        for (let code = first; code <= last; code++) yield [code, glyph + code - first];
      }
  }
}

function subtable(format: number, mappings: Mapping[]): Uint8Array {
  const [codes, count] = [mappings.map(([code]) => code), mappings.length];
  if (format === 0) {
    const glyphs = new Uint8Array(256);
    for (const [code, glyph] of mappings) glyphs[code] = glyph;
    return concatBytes([words([0, 262, 0]), glyphs]);
  }
  if (format === 6) {
    const glyphs = new Map(mappings), first = codes[0] ?? 0, length = count && codes[count - 1] - first + 1;
    return words([
      6,
      10 + 2 * length,
      0,
      first,
      length,
      ...Array.from({ length }, (_, n) => glyphs.get(first + n) ?? 0),
    ]);
  }
  if (format === 12 || 24 + 8 * count > 0xffff) {
    const groups = mappings.flatMap(([code, glyph]) => [code, code, glyph]);
    return longs([12 << 16, 16 + 12 * count, 0, count, ...groups]);
  }
  // A segment for each code, and the one that ends the table.
  const ends = [...codes, 0xffff], deltas = [...mappings.map(([code, glyph]) => glyph - code), 1];
  const power = Math.floor(Math.log2(ends.length));
  const header = [4, 24 + 8 * count, 0, 2 * ends.length, 2 << power, power, 2 * ends.length - (2 << power)];
  return words([...header, ...ends, 0, ...ends, ...deltas, ...ends.map(() => 0)]);
}

export function cmapWithOnly(cmap: DataView, glyphs: ReadonlySet<number>): Uint8Array {
  const records = Array.from({ length: Math.min(cmap.getUint16(2), MOST_SUBTABLES) }, (_, n) => 4 + 8 * n)
    .map((at) => ({ encoding: cmap.getUint32(at), table: dataView(bytesOf(cmap).subarray(cmap.getUint32(at + 4))) }))
    .filter(({ table }) => [0, 4, 6, 12].includes(table.getUint16(0)));
  const subtables = records.map(({ table }) => {
    const kept = new Map(mappingsOf(table).take(MOST_MAPPINGS).filter(([, glyph]) => glyph > 0 && glyphs.has(glyph)));
    return subtable(table.getUint16(0), [...kept].sort(([a], [b]) => a - b));
  });
  let end = 4 + 8 * records.length;
  const directory = records.flatMap((
    { encoding },
    n,
  ) => [encoding, (end += subtables[n].length) - subtables[n].length]);
  return concatBytes([words([0, records.length]), longs(directory), ...subtables]);
}

/** An empty slot is named .notdef. */
export function postWithOnly(post: DataView, slots: readonly (number | undefined)[]): Uint8Array {
  const bytes = bytesOf(post);
  if (post.getUint32(0) !== 0x20000) return bytes.subarray(0, 32);
  const count = post.getUint16(32), names: Uint8Array[] = [], kept: Uint8Array[] = [];
  for (let at = 34 + 2 * count; at < bytes.length;) names.push(bytes.subarray(at, at += bytes[at] + 1));
  const indexes = slots.map((glyph) => {
    const index = glyph !== undefined && glyph < count ? post.getUint16(34 + 2 * glyph) : 0;
    if (index < STANDARD_NAMES) return index;
    const name = names[index - STANDARD_NAMES];
    return name ? STANDARD_NAMES + kept.push(name) - 1 : 0;
  });
  return concatBytes([bytes.subarray(0, 32), words([slots.length, ...indexes]), ...kept]);
}
