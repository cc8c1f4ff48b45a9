import { lazy } from "../../base/lazy.ts";
import { getText } from "../../pdf/mod.ts";
import { areaOf, type Bounds, centreOf, intersection, type Region, transformed } from "../content/geometry.ts";
import { Grid } from "../content/grid.ts";
import { type Cause, cellAndInk, type Drawing, type Glyph, type Span, touch, type Trace } from "../trace/drawing.ts";
import { readingsOf, separatorsOf, SourcedText } from "../trace/glyph_text.ts";
import type { Finder } from "./targets.ts";

/** A target in drawn content. */
export interface Hit {
  target: string;
  text: string;
  glyphs: Glyph[];
  /** Images and paths that stand for the text. */
  artwork: Bounds[];
}

/** Content that /ActualText speaks for (ISO 32000-2, 14.9.4). */
interface Replacement {
  text: string;
  spans: Set<Span>;
  glyphs: Glyph[];
  /** How many hits its glyphs' own text accounts for. */
  explained: number;
}

function glyphHits(all: readonly Glyph[], finder: Finder): Hit[] {
  const hits: Hit[] = [];
  const found = new Map<Glyph, string[]>();
  for (const { text: reading, needs } of readingsOf(all)) {
    for (const { parts, target } of finder.inText(reading.text)) {
      const text = parts.map(({ start, end }) => reading.text.slice(start, end)).join("\n");
      const glyphs = parts.flatMap(({ start, end }) => reading.sourcesOf(start, end));
      if (needs?.test(text) === false || glyphs.every((glyph) => found.get(glyph)?.includes(target))) continue;
      for (const glyph of glyphs) found.set(glyph, [...found.get(glyph) ?? [], target]);
      hits.push({ target, text, glyphs, artwork: [] });
    }
  }
  return hits;
}

function* spansOf(drawing: Drawing): Generator<Span> {
  yield* drawing.spans;
  for (const child of drawing.children.values()) yield* spansOf(child);
}

/** For each span, the outermost replacement that it falls under, from its own /ActualText or its element's. */
function replacementsOf({ root, glyphs }: Trace): Map<Span | undefined, Replacement> {
  const bySpan = new Map<Span | undefined, Replacement>();
  const byOwner = new Map<object, Replacement>();
  for (const span of spansOf(root)) {
    const element = span.actualText === undefined
      ? span.elements.find((each) => getText(each, "ActualText"))
      : undefined;
    const text = span.actualText ?? getText(element, "ActualText");
    const owner = element ?? span;
    if (text && !byOwner.has(owner)) byOwner.set(owner, { text, spans: new Set(), glyphs: [], explained: 0 });
    const replacement = bySpan.get(span.parent) ?? byOwner.get(owner);
    if (replacement) bySpan.set(span, replacement).get(span)!.spans.add(span);
  }
  for (const glyph of glyphs) bySpan.get(glyph.span)?.glyphs.push(glyph);
  return bySpan;
}

/** Hits that only /ActualText shows. Nothing tells which glyphs spell them, so all that it speaks for goes. */
function replacementHits(trace: Trace, finder: Finder, known: readonly Hit[]): Hit[] {
  const replacements = replacementsOf(trace);
  if (replacements.size === 0) return [];
  for (const { glyphs } of known) {
    for (const replacement of new Set(glyphs.map(({ span }) => replacements.get(span)))) {
      if (replacement) replacement.explained++;
    }
  }
  const reading = new SourcedText<Glyph | Replacement>();
  const unread = new Set(replacements.values());
  separatorsOf(trace.glyphs).forEach((separator, index) => {
    const glyph = trace.glyphs[index];
    const replacement = replacements.get(glyph.span);
    if (!replacement) reading.append(separator, glyph.facts.text, glyph);
    else if (unread.delete(replacement)) reading.append(separator, replacement.text, replacement);
  });
  for (const replacement of unread) reading.append("\t", replacement.text, replacement);

  return finder.inText(reading.text).flatMap(({ start, end, parts, target }) => {
    const sources = [...new Set(parts.flatMap((part) => reading.sourcesOf(part.start, part.end)))];
    const unexplained = sources.filter((source) => "spans" in source && source.explained-- <= 0) as Replacement[];
    if (unexplained.length === 0) return [];
    const spans = unexplained.flatMap((replacement) => [...replacement.spans]);
    for (const span of spans) touch(span, "text");
    return {
      target,
      text: reading.text.slice(start, end),
      glyphs: sources.flatMap((source) => "spans" in source ? source.glyphs : source),
      artwork: spans.flatMap(({ artwork }) => artwork ? [artwork] : []),
    };
  });
}

/** The terms and personal data in what a trace shows, visible or not. */
export function findHits(trace: Trace, finder: Finder): Hit[] {
  const hits = glyphHits(trace.glyphs, finder);
  return [...hits, ...replacementHits(trace, finder, hits)];
}

/** Gives the glyphs that may touch a region. */
export type GlyphFinder = (region: Region) => Glyph[];

export function glyphFinder(glyphs: readonly Glyph[]): GlyphFinder {
  const grid = lazy(() => new Grid(glyphs, (glyph) => transformed(cellAndInk(glyph), glyph.matrix)));
  return (region) => grid().overlapping(region.bounds);
}

export function isCentredIn(glyph: Glyph, region: Region): boolean {
  return glyph.placed && region.contains(centreOf(glyph.facts.cell, glyph.matrix));
}

/** With less than this share of it covered, a glyph can be read from what still shows, so it hides nothing. */
const LEAST_COVER = 0.25;

/** The glyphs that an upright area covers. */
export function glyphsUnder(near: GlyphFinder, area: Region): Glyph[] {
  return near(area).filter((glyph) => {
    const ink = transformed(glyph.facts.ink, glyph.matrix);
    return isCentredIn(glyph, area) ||
      (glyph.placed && areaOf(intersection(ink, area.bounds)) > LEAST_COVER * areaOf(ink));
  });
}

export function markRemoved(glyphs: readonly Glyph[], how: Cause): void {
  for (const glyph of glyphs) {
    glyph.removed = how;
    touch(glyph.span, how);
  }
}
