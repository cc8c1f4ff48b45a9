// What the pixels of a page say about its text.
import { type Box, enclose, heightOf, intersect, invert, touches, transformBox, widthOf } from "../../model/box.ts";
import type { Glyph } from "../../model/page_content.ts";
import type { Page } from "../page.ts";
import { renderArea, type Rendering, scaleFor } from "../render_area.ts";

/** A text object with its glyphs. */
export interface Run {
  object: number;
  glyphs: Glyph[];
  box: Box;
}

/** Pixels to a point. */
const SCALE = 1.5;
const MOST_PIXELS = 4_000_000;
/** Of 255: the least change that a person could notice, and the least contrast of print with its paper. */
const [NOTICEABLE, LEGIBLE] = [12, 40];
const MOST_PASSES = 3;
/** Runs are compared with so many of those drawn before them. */
const MOST_COMPARED = 2000;

function frameFor(page: Page, runs: readonly Run[]): { area: Box; scale: number } {
  const area = intersect(enclose(runs.map(({ box }) => box)), {
    left: 0,
    top: 0,
    right: page.width,
    bottom: page.height,
  });
  return { area, scale: Math.min(SCALE, scaleFor(area, MOST_PIXELS)) };
}

function pixelsOf({ width, height, toShown }: Rendering, box: Box): Box {
  const { left, top, right, bottom } = transformBox(box, invert(toShown));
  const whole = { left: Math.floor(left), top: Math.floor(top), right: Math.ceil(right), bottom: Math.ceil(bottom) };
  return intersect(whole, { left: 0, top: 0, right: width, bottom: height });
}

/** The middle of a letter, which the ink of its neighbours does not reach. */
function coreOf(glyph: Glyph): Box {
  const [across, down] = [0.25 * widthOf(glyph), 0.25 * heightOf(glyph)];
  return { left: glyph.left + across, top: glyph.top + down, right: glyph.right - across, bottom: glyph.bottom - down };
}

function differs(a: Rendering, b: Rendering, box: Box): boolean {
  const { left, top, right, bottom } = pixelsOf(a, box);
  for (let y = top; y < bottom; y++) {
    for (let at = 4 * (y * a.width + left), end = 4 * (y * a.width + right); at < end; at++) {
      if (Math.abs(a.data[at] - b.data[at]) >= NOTICEABLE) return true;
    }
  }
  return false;
}

/** Runs that lie over one another are taken away in turn, as the text of two language layers must be. */
function passesOf<R extends Run>(runs: readonly R[]): R[][] {
  const passes: R[][] = Array.from({ length: MOST_PASSES }, () => []);
  const textOf = ({ glyphs }: Run): string => glyphs.map(({ text }) => text).join("");
  for (const run of runs) {
    const overlap = 0.3 * Math.min(widthOf(run.box), heightOf(run.box));
    const clashes = (other: Run): boolean => touches(run.box, other.box, -overlap) && textOf(run) !== textOf(other);
    (passes.find((pass) => !pass.slice(-MOST_COMPARED).some(clashes)) ?? passes[0]).push(run);
  }
  return passes.filter((pass) => pass.length > 0);
}

/** The glyphs without which the page would look the same. `copiesOf` gives the objects that repeat a run in place. */
export function unseenGlyphs<R extends Run>(
  page: Page,
  runs: readonly R[],
  copiesOf: (run: R) => number[],
): Set<Glyph> {
  const unseen = new Set<Glyph>();
  const { area, scale } = frameFor(page, runs), whole = renderArea(page, area, { scale, asSeen: true });
  for (const pass of passesOf(runs)) {
    const without = pass.flatMap((run) => [run.object, ...copiesOf(run)]);
    const rest = renderArea(page, area, { scale, asSeen: true, without });
    for (const { glyphs } of pass) {
      const blank = glyphs.map((glyph) => !differs(whole, rest, glyph));
      const faint = glyphs.map((glyph, i) => blank[i] || !differs(whole, rest, coreOf(glyph)));
      // A comma or a large O has no ink in its middle, so that counts only at the edge of what is wholly blank.
      glyphs.forEach((glyph, i) => {
        if (blank[i] || (faint[i] && /[\p{L}\p{N}]/u.test(glyph.text) && (blank[i - 1] || blank[i + 1]))) {
          unseen.add(glyph);
        }
      });
    }
  }
  return unseen;
}

/** Print is a plain ground with marks that stand out from it, along the box and across it. */
function showsPrint(picture: Rendering, box: Box): boolean {
  const { left, top, right, bottom } = pixelsOf(picture, box), { width, data } = picture;
  if (right <= left || bottom <= top) return false;
  const counts = new Uint32Array(16);
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) counts[data[y * width + x] >> 4]++;
  const ground = 16 * counts.indexOf(Math.max(...counts)) + 8, rows = new Set<number>(), columns = new Set<number>();
  let ink = 0;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      if (Math.abs(data[y * width + x] - ground) < LEGIBLE) continue;
      rows.add(y);
      columns.add(x);
      ink++;
    }
  }
  return ink < 0.7 * (right - left) * (bottom - top) && rows.size > 0.3 * (bottom - top) &&
    columns.size > 0.3 * (right - left);
}

/** The runs that lie on something printed, once the page's `text` objects are taken away. */
export function runsOnPrint(page: Page, runs: readonly Run[], text: readonly number[]): Run[] {
  if (runs.length === 0) return [];
  const { area, scale } = frameFor(page, runs), picture = renderArea(page, area, { scale, without: text });
  return runs.filter(({ box }) => showsPrint(picture, box));
}
