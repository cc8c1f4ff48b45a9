// From the characters that PDFium read to the glyphs that draw them.
import type { Glyph as ReadGlyph } from "../../model/page_content.ts";
import type { Page } from "../../pdf/mod.ts";
import { onto, Region } from "../content/geometry.ts";
import type { Glyph, Span, Trace } from "../trace/drawing.ts";
import { heightOf, separatorOf } from "../trace/glyph_text.ts";
import { type GlyphFinder, type Hit, isCentredIn } from "./mark_targets.ts";
import { userBounds } from "../content/page_space.ts";
import type { Sighting } from "./targets.ts";

/** In ems. */
const SAME_ORIGIN = 0.05;
const SAME_SIZE = 1.5;
const ACCENT = /^[\p{M}\p{Sk}ˆˇ]+$/u;

/** The glyph at the character's origin with its accents, but not the text that a watermark's letter lies over. */
function glyphsOf(page: Page, read: ReadGlyph, near: GlyphFinder): Glyph[] {
  const region = new Region(onto(userBounds(page, read)));
  const [x, y] = userBounds(page, { left: read.x, right: read.x, top: read.y, bottom: read.y });
  const around = near(region), inside = around.filter((glyph) => isCentredIn(glyph, region));
  const own = around.filter((glyph) =>
    glyph.placed && Math.hypot(glyph.matrix[4] - x, glyph.matrix[5] - y) < SAME_ORIGIN * heightOf(glyph)
  );
  // Under /ActualText and in vertical writing, the origin that is read is none of the glyphs'.
  if (own.length === 0) return inside;
  const isPartOf = (main: Glyph, glyph: Glyph): boolean =>
    separatorOf(main, glyph) === "" && Math.abs(Math.log(heightOf(glyph) / heightOf(main))) < Math.log(SAME_SIZE);
  const misfit = (glyph: Glyph): number => Math.abs(heightOf(glyph) * page.userUnit - read.style.size);
  const main = own.reduce((best, glyph) => misfit(glyph) < misfit(best) ? glyph : best);
  return [
    main,
    ...[...own, ...inside.filter(({ facts }) => ACCENT.test(facts.text))].filter((glyph) => isPartOf(main, glyph)),
  ];
}

function replacedSpan({ span }: Glyph): Span | undefined {
  while (span && span.actualText === undefined) span = span.parent;
  return span;
}

/** The hits for those sightings that the order of drawing did not spell. */
export function sightedHits(
  page: Page,
  trace: Trace,
  near: GlyphFinder,
  sightings: readonly Sighting[],
  drawn: readonly Hit[],
): Hit[] {
  const byTarget = Map.groupBy(drawn, ({ target }) => target);
  const known = new Map([...byTarget].map(([target, hits]) => [target, new Set(hits.flatMap(({ glyphs }) => glyphs))]));
  return sightings.flatMap(({ target, text, glyphs: read }) => {
    const found = new Set(read.flatMap((each) => glyphsOf(page, each, near)));
    const isKnown = (glyph: Glyph): boolean => known.get(target)?.has(glyph) ?? false;
    // The letters of /ActualText are read at guessed places, so where its glyphs spell the target, they decide.
    const spelled = new Set(found.values().filter(isKnown).map(replacedSpan).filter(Boolean));
    const isNew = (glyph: Glyph): boolean =>
      glyph.facts.text !== " " && !isKnown(glyph) && !spelled.has(replacedSpan(glyph));
    if (!found.values().some(isNew) && (known.has(target) || found.size === 0)) return [];
    return { target, text, glyphs: trace.glyphs.filter((glyph) => found.has(glyph)), artwork: [] };
  });
}
