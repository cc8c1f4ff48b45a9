import { areaOf, type Bounds, boundsOf, corners, invert, multiply, onto, Region, UNIT } from "../content/geometry.ts";
import { type Operation, operation } from "../content/operation.ts";
import { type Cause, cellAndInk, type Glyph } from "../trace/drawing.ts";
import { heightOf } from "../trace/glyph_text.ts";
import { type GlyphFinder, isCentredIn, markRemoved } from "./mark_targets.ts";

/** A black box, and the place under it that is cleared of images and paths. */
export interface Cover {
  region: Region;
  /** "area" where all under it is to go; "text" where it only marks the place of removed text. */
  kind: Cause;
}

/** The parallelogram around glyphs on one line, slanted as they are. */
export function regionAround(line: readonly Glyph[], extentOf = cellAndInk): Region {
  const { matrix } = line[0];
  const inverse = invert(matrix);
  const points = line.flatMap((glyph) => corners(extentOf(glyph), multiply(glyph.matrix, inverse)));
  return new Region(multiply(onto(boundsOf(points)), matrix));
}

export function isDrawable({ matrix, bounds }: Region): boolean {
  return matrix.every(Number.isFinite) && areaOf(bounds) > 0;
}

/** An accent may be caught under a box; this many glyphs are other text. */
const OTHER_TEXT = 3;

/**
 * The cover for a removed run of glyphs. There is none where it would hide text that stays, as it would for a
 * watermark: a black box must mean that what was under it is gone.
 */
export function coverText(line: readonly Glyph[], near: GlyphFinder): Cover[] {
  const height = heightOf(line[0]);
  // The cell of a drop cap reaches into the line below it, though its ink does not.
  const regions = [regionAround(line), regionAround(line, ({ facts }) => facts.ink)];
  const choices = regions.filter((region) => line[0].placed && isDrawable(region)).map((region) => {
    const under = near(region).filter((glyph) =>
      !glyph.removed && isCentredIn(glyph, region) && heightOf(glyph) < 2 * height
    );
    return { region, under, hidden: under.filter((glyph) => !glyph.invisible && glyph.facts.text.trim()).length };
  });
  const [best] = choices.sort((a, b) => a.hidden - b.hidden);
  if (!best || best.hidden >= OTHER_TEXT) return [];
  // A layer of recognised text may spell the same word a little wrong.
  markRemoved(best.under.filter((glyph) => glyph.invisible && !line[0].invisible), "text");
  return [{ region: best.region, kind: "text" }];
}

/** In ems: ink spreads on a scan, and the size of its recognised text is an estimate. */
const SCAN_MARGIN = 0.08;

/** The cover for recognised text. The picture is what shows the text, so there is one whatever else it takes. */
export function coverScan(line: readonly Glyph[], near: GlyphFinder): Cover[] {
  const region = regionAround(line, (glyph) => {
    const [left, bottom, right, top] = cellAndInk(glyph);
    return [left - SCAN_MARGIN, bottom - SCAN_MARGIN, right + SCAN_MARGIN, top + SCAN_MARGIN];
  });
  markRemoved(line, "text");
  if (!isDrawable(region)) return [];
  const height = heightOf(line[0]);
  markRemoved(near(region).filter((glyph) => isCentredIn(glyph, region) && heightOf(glyph) < 2 * height), "text");
  return [{ region, kind: "text" }];
}

export function coverArea(bounds: Bounds): Cover {
  return { region: new Region(onto(bounds)), kind: "area" };
}

export function paintCovers(covers: readonly Cover[]): Operation[] {
  if (covers.length === 0) return [];
  const boxes = covers.flatMap(({ region }) => [
    ...corners(UNIT, region.matrix).map((corner, index) => operation(index ? "l" : "m", ...corner)),
    operation("f"),
  ]);
  return [operation("BMC", { name: "Artifact" }), operation("g", 0), ...boxes, operation("EMC")];
}
