// TrueType and OpenType fonts. Glyphs keep their ids, by which the PDF may call them.
import { concatBytes, dataView, latin1Bytes } from "../../base/bytes.ts";
import { assembleFont, bytesOf, type Tables, tablesOf } from "../../fonts/sfnt.ts";
import { cffProgram } from "./cff_program.ts";
import { type Bar, type FontFile, type FontProgram, longs, slotsFor, words } from "./font_program.ts";
import { cmapWithOnly, postWithOnly } from "./sfnt_names.ts";

type TableBytes = Record<string, Uint8Array>;
type Metrics = [advance: number, bearing: number];

/** The others serve shaping or the screen, and tell of glyphs. */
const COPIED_TABLES = ["head", "hhea", "maxp", "cvt ", "fpgm", "prep", "gasp", "name", "OS/2", "cmap", "post"];
const [UNITS_PER_EM, LOCA_FORMAT, METRICS_COUNT, GLYPH_COUNT] = [18, 50, 34, 4];
const [WORD_ARGUMENTS, SCALE, MORE_COMPONENTS, XY_SCALE, MATRIX] = [0x1, 0x8, 0x20, 0x40, 0x80];

function needed(tables: Tables, tag: string): DataView {
  const table = tables(tag);
  if (!table) throw new RangeError(`it has no ${tag} table`);
  return table;
}

function metricsOf(tables: Tables, glyph: number): Metrics {
  const [table, count] = [needed(tables, "hmtx"), needed(tables, "hhea").getUint16(METRICS_COUNT)];
  const word = (at: number): number => at + 2 <= table.byteLength ? table.getUint16(at) : 0;
  return [word(4 * Math.min(glyph, count - 1)), word(glyph < count ? 4 * glyph + 2 : 2 * (count + glyph))];
}

function outlineOf(tables: Tables, glyph: number): Uint8Array {
  const [loca, size] = [needed(tables, "loca"), needed(tables, "head").getUint16(LOCA_FORMAT) ? 4 : 2];
  const offset = (n: number): number | undefined =>
    size * (n + 1) > loca.byteLength ? undefined : size === 4 ? loca.getUint32(4 * n) : 2 * loca.getUint16(2 * n);
  return bytesOf(needed(tables, "glyf")).subarray(offset(glyph) ?? Infinity, offset(glyph + 1));
}

function* componentsOf(outline: Uint8Array): Generator<number> {
  const data = dataView(outline);
  if (outline.length === 0 || data.getInt16(0) >= 0) return;
  for (let at = 10, flags = MORE_COMPONENTS; flags & MORE_COMPONENTS;) {
    flags = data.getUint16(at);
    yield data.getUint16(at + 2);
    at += (flags & WORD_ARGUMENTS ? 8 : 6) + (flags & SCALE ? 2 : flags & XY_SCALE ? 4 : flags & MATRIX ? 8 : 0);
  }
}

function barOutline({ right, bottom, top }: Bar): Uint8Array {
  const fourPointsOnCurve = [3, 0, 0x101, 0x101];
  return words([1, 0, bottom, right, top, ...fourPointsOnCurve, 0, 0, right, 0, bottom, top - bottom, 0, bottom - top]);
}

function outlineTables(outlines: Uint8Array[]): TableBytes {
  const padded = outlines.map((outline) => concatBytes([outline, new Uint8Array(-outline.length & 3)]));
  let end = 0;
  // Some readers take an empty table for a missing one.
  const glyf = concatBytes([...padded, new Uint8Array(4)]);
  return { glyf, loca: longs([0, ...padded.map(({ length }) => end += length)]) };
}

function fontFile(tables: Tables, changed: TableBytes, metrics: Metrics[], unitsPerEm?: number): FontFile {
  const copied = COPIED_TABLES.filter(tables).map((tag) => [tag, Uint8Array.from(bytesOf(tables(tag)!))]);
  const all: TableBytes = { ...Object.fromEntries(copied), ...changed, hmtx: words(metrics.flat()) };
  dataView(all.maxp).setUint16(GLYPH_COUNT, metrics.length);
  dataView(all.hhea).setUint16(METRICS_COUNT, metrics.length);
  if (unitsPerEm) dataView(all.head).setUint16(UNITS_PER_EM, unitsPerEm);
  if (all.loca) dataView(all.head).setUint16(LOCA_FORMAT, 1);
  const bytes = assembleFont(all);
  if (all.loca) return { bytes, lengths: [bytes.length] };
  bytes.set(latin1Bytes("OTTO"));
  return { bytes, lengths: [] };
}

export function sfntProgram(bytes: Uint8Array): FontProgram {
  const tables = tablesOf(bytes), compact = tables("CFF ");
  const cff = compact && cffProgram(bytesOf(compact), { keepsIds: true });
  for (const tag of ["head", "hhea"]) needed(tables, tag);
  const count = needed(tables, "maxp").getUint16(GLYPH_COUNT);
  return {
    withBars(barOf): FontFile {
      const glyphs = [...Array(count).keys()];
      const outlines = cff ? { "CFF ": cff.withBars(barOf).bytes } : outlineTables(glyphs.map(barOf).map(barOutline));
      return fontFile(tables, outlines, glyphs.map(() => [1000, 0]), 1000);
    },
    withOnly(glyphs): FontFile {
      const kept = new Set(cff ? cff.closure(glyphs) : [0, ...glyphs]);
      for (const glyph of cff ? [] : kept) for (const part of componentsOf(outlineOf(tables, glyph))) kept.add(part);
      const slots = slotsFor(kept), [cmap, post] = [tables("cmap"), tables("post")];
      const changed: TableBytes = cff
        ? { "CFF ": cff.withOnly(glyphs).bytes }
        : outlineTables(slots.map((glyph) => glyph === undefined ? new Uint8Array() : outlineOf(tables, glyph)));
      if (cmap?.byteLength) changed.cmap = cmapWithOnly(cmap, glyphs);
      if (post?.byteLength) changed.post = postWithOnly(post, slots);
      return fontFile(tables, changed, slots.map((glyph) => glyph === undefined ? [0, 0] : metricsOf(tables, glyph)));
    },
  };
}
