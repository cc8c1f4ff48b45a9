// We draw a text's shadow as outlines, which spell the words as plainly as the text does. So they go when it goes.
import { pointsOf, subpathsOf } from "../content/cut_path.ts";
import {
  apply,
  areaOf,
  boundsOf,
  centreOf,
  IDENTITY,
  intersection,
  multiply,
  onto,
  Region,
} from "../content/geometry.ts";
import { Grid } from "../content/grid.ts";
import type { Operation } from "../content/operation.ts";
import { cellAndInk, type Drawing, type Glyph, type Path } from "./drawing.ts";

/** The operations that build a shadow, less the outlines of the glyphs that go. Undefined if it loses none. */
export function shadowWithout(
  { content }: Drawing,
  { building, matrix, span }: Path,
  goes: (glyph: Glyph) => boolean,
): Operation[] | undefined {
  const shadow = span?.shadow, gone = shadow?.glyphs.filter(goes) ?? [];
  if (!shadow || gone.length === 0) return undefined;
  const regions = gone.map((glyph) =>
    new Region([onto(cellAndInk(glyph)), glyph.matrix, shadow.shift].reduce(multiply))
  );
  const places = new Grid(regions, ({ bounds }) => bounds);
  return subpathsOf(building.map((index) => content.operations[index])).filter((outline) => {
    const bounds = boundsOf(outline.flatMap(pointsOf).map(([x, y]) => apply(matrix, x, y)));
    // An underline may have its centre in a glyph, but is far wider.
    return !places.overlapping(bounds).some((region) =>
      region.contains(centreOf(bounds, IDENTITY)) && 4 * areaOf(intersection(bounds, region.bounds)) >= areaOf(bounds)
    );
  }).flat();
}
