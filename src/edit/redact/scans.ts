// Pictures that hold text, and the layer of recognised text that may lie over or under them.
import { lazy } from "../../base/lazy.ts";
import { type Box, coveredShare } from "../../model/box.ts";
import { MOSTLY } from "../../model/page_content.ts";
import { UNSPACED_SCRIPT } from "../../model/scripts.ts";
import { type Bounds, centreOf, overlaps } from "../content/geometry.ts";
import type { Drawing, Glyph, Picture, Trace } from "../trace/drawing.ts";
import { separatorOf } from "../trace/glyph_text.ts";

/** Why a search may have missed what a page shows. */
export type Doubt = "no text" | "picture" | "recognised";

type Shown = Pick<Picture, "bounds" | "glyphsBefore">;

function picturesOf({ pictures, children, placed, repeats, extent }: Drawing): Shown[] {
  // A tile that repeats is a texture.
  if (repeats) return [];
  const own = placed ? pictures : pictures.map((picture) => ({ ...picture, bounds: extent }));
  return [...own, ...children.values().flatMap(picturesOf)];
}

function paints({ pictures, paths, children, content }: Drawing): boolean {
  return pictures.length > 0 || children.values().some(paints) ||
    paths.some(({ ending }) => content.operations[ending.at(-1)!].operator !== "n");
}

function boxOf([left, top, right, bottom]: Bounds): Box {
  return { left, top, right, bottom };
}

export function doubtAbout({ root, glyphs }: Trace, page: Bounds): Doubt | undefined {
  const letters = glyphs.filter(({ facts }) => facts.text.trim());
  if (letters.length === 0) return paints(root) || glyphs.length > 0 ? "no text" : undefined;
  if (coveredShare(boxOf(page), picturesOf(root).map(({ bounds }) => boxOf(bounds))) <= MOSTLY) return undefined;
  return letters.some(({ invisible }) => invisible) ? "recognised" : "picture";
}

/** How far a letter may be from its place in the picture: this many cells, or this share of its word. */
const DRIFT = { cells: 2, share: 0.2 };

/** In cells. A "word" of Japanese may be a whole line, but its characters are all as wide as their cells. */
export function driftIn(wordLength: number, letter: string): number {
  return UNSPACED_SCRIPT.test(letter) ? DRIFT.cells : Math.max(DRIFT.cells, Math.round(DRIFT.share * wordLength));
}

/**
 * Recognition knows where a word is, and spreads its letters evenly over that; Tesseract squeezes the space after it in
 * as well. For a line of such glyphs, gives all those whose cells may show them. For any other line, gives undefined.
 */
export function scanReach({ root, glyphs }: Trace): (line: readonly Glyph[]) => Glyph[] | undefined {
  const pictures = lazy(() => picturesOf(root));
  const indexes = lazy(() => new Map(glyphs.map((glyph, at) => [glyph, at])));

  function isRecognised(glyph: Glyph): boolean {
    const [x, y] = centreOf(glyph.facts.cell, glyph.matrix);
    return pictures().some(({ bounds, glyphsBefore }) =>
      overlaps(bounds, [x, y, x, y]) && (glyph.invisible || indexes().get(glyph)! < glyphsBefore)
    );
  }

  /** The rest of the word on one side, and the space that ends it. */
  function restOfWord(from: Glyph, way: 1 | -1): Glyph[] {
    const rest: Glyph[] = [];
    for (let at = indexes().get(from)! + way; glyphs[at]; at += way) {
      const [left, right] = way > 0 ? [glyphs[at - 1], glyphs[at]] : [glyphs[at], glyphs[at + 1]];
      if (separatorOf(left, right) !== "" || left.facts.text === " " || left.invisible !== right.invisible) break;
      rest.push(glyphs[at]);
    }
    return rest;
  }

  return (line) => {
    if (!line.some(isRecognised)) return undefined;
    const [before, after] = [restOfWord(line[0], -1), restOfWord(line.at(-1)!, 1)];
    const reach = driftIn(before.length + line.length + after.length, line[0].facts.text);
    const toEnd = after.length === reach + 1 && after[reach].facts.text === " ";
    return [...before.slice(0, reach).reverse(), ...line, ...after.slice(0, toEnd ? undefined : reach)];
  };
}
