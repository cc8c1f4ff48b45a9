// Adds composite glyphs to a TrueType font (OpenType specification, tables glyf, loca, hmtx, hhea, maxp and head).
import { concatBytes } from "../base/bytes.ts";
import { assembleFont, bytesOf, tablesOf } from "./sfnt.ts";

/** Existing glyphs joined into one, in font units. */
export interface Composite {
  advance: number;
  parts: { id: number; x: number; y: number }[];
}

/** The tables of a subset that a PDF viewer reads, besides those rewritten here. */
const KEPT_TABLES = ["OS/2", "cmap", "name", "post"];
const WORD_OFFSETS = 0x0003;
const MORE_PARTS = 0x0020;

export function glyphCount(font: Uint8Array): number {
  return tablesOf(font)("maxp")!.getUint16(4);
}

/** The new glyphs get the ids from `glyphCount(font)` on. */
export function withComposites(font: Uint8Array, composites: Composite[]): Uint8Array {
  const tables = tablesOf(font.slice());
  const [head, hhea, maxp, hmtx, loca, glyf] = ["head", "hhea", "maxp", "hmtx", "loca", "glyf"].map((tag) =>
    tables(tag)!
  );
  const count = glyphCount(font);
  const total = count + composites.length;
  const offsetOf = (id: number): number => head.getInt16(50) ? loca.getUint32(4 * id) : 2 * loca.getUint16(2 * id);

  const offsets = new DataView(new ArrayBuffer(4 * (total + 1)));
  const metrics = new DataView(new ArrayBuffer(4 * total));
  const longMetrics = hhea.getUint16(34);
  for (let id = 0; id < count; id++) {
    offsets.setUint32(4 * id, offsetOf(id));
    metrics.setUint16(4 * id, hmtx.getUint16(4 * Math.min(id, longMetrics - 1)));
    metrics.setInt16(4 * id + 2, hmtx.getInt16(id < longMetrics ? 4 * id + 2 : 2 * (id + longMetrics)));
  }

  const outlines = [bytesOf(glyf).subarray(0, offsetOf(count))];
  let end = outlines[0].length;
  for (const [at, { advance, parts }] of composites.entries()) {
    const drawn = parts.filter(({ id }) => offsetOf(id + 1) > offsetOf(id));
    const edge = (field: number, axis: "x" | "y"): number[] =>
      drawn.map((part) => glyf.getInt16(offsetOf(part.id) + field) + part[axis]);
    const box = [
      Math.min(...edge(2, "x")),
      Math.min(...edge(4, "y")),
      Math.max(...edge(6, "x")),
      Math.max(...edge(8, "y")),
    ];
    const records = drawn.flatMap((
      { id, x, y },
      part,
    ) => [WORD_OFFSETS | (part < drawn.length - 1 ? MORE_PARTS : 0), id, x, y]);
    const words = drawn.length ? [-1, ...box, ...records] : [];
    offsets.setUint32(4 * (count + at), end);
    metrics.setUint16(4 * (count + at), advance);
    metrics.setInt16(4 * (count + at) + 2, drawn.length ? box[0] : 0);
    outlines.push(Uint8Array.from(words.flatMap((word) => [word >> 8, word])));
    end += 2 * words.length;
  }
  offsets.setUint32(4 * total, end);

  head.setInt16(50, 1);
  hhea.setUint16(34, total);
  maxp.setUint16(4, total);
  raiseMaxima(maxp, composites.reduce((most, { parts }) => Math.max(most, parts.length), 1));
  const kept = KEPT_TABLES.flatMap((tag) => tables(tag) ? [[tag, tables(tag)!] as const] : []);
  const changed = Object.entries({ head, hhea, maxp, hmtx: metrics, loca: offsets });
  return assembleFont({
    ...Object.fromEntries([...kept, ...changed].map(([tag, table]) => [tag, bytesOf(table)])),
    glyf: concatBytes(outlines),
  });
}

/** Rasterisers size their buffers by these: points and contours of a composite, its parts, and its depth. */
function raiseMaxima(maxp: DataView, parts: number): void {
  for (const [simple, composite] of [[6, 10], [8, 12]]) {
    maxp.setUint16(composite, Math.min(0x7fff, parts * Math.max(maxp.getUint16(simple), maxp.getUint16(composite))));
  }
  maxp.setUint16(28, Math.max(maxp.getUint16(28), parts));
  maxp.setUint16(30, maxp.getUint16(30) + 1);
}
