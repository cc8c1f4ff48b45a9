// Where on a page an addition goes: at millimetres, in a corner, or after a printed label.
import * as z from "zod";
import { Failure, quote } from "../../base/failure.ts";
import { mmToPoints, pointsToMm, round } from "../../base/units.ts";
import { boxOf } from "../../model/bounds.ts";
import {
  type Box,
  enclose,
  invert,
  type Matrix,
  multiply,
  touches,
  transformBox,
  transformPoint,
} from "../../model/box.ts";
import type { Size } from "../../model/frame.ts";
import { CORNERS } from "../../model/page_corners.ts";
import type { Glyph } from "../../model/page_content.ts";
import { RIGHT_TO_LEFT } from "../../model/scripts.ts";
import type { Page } from "../../pdf/mod.ts";
import { translation } from "../content/geometry.ts";
import { shownSize } from "../content/page_space.ts";
import { BLANK } from "../replace/mute_blanks.ts";
import type { Editor } from "./editor.ts";
import { chosen, findWords, type Found, glyphsOf, notFound } from "./find_words.ts";
import { type Arguments, offset, pages, words } from "./operation.ts";

export const place = {
  pages,
  x: offset.optional(),
  y: offset.optional(),
  at: z.enum(CORNERS).optional(),
  margin: offset.optional(),
  after: words.optional(),
  occurrence: z.int().min(1).optional(),
};

export type Place = Arguments<typeof place> & { rotate?: number };

/** A printed label, in a space whose origin is where its baseline ends and whose x runs along it. */
interface Label {
  toPage: Matrix;
  size: number;
  rightToLeft: boolean;
  /** All that its page shows. */
  glyphs: Glyph[];
}

export interface Spot {
  index: number;
  page: Page;
  label?: Label;
}

/** The size of an addition, and the line in it that stands on a label's baseline. */
export interface Extent extends Size {
  baseline: number;
}

const MARGIN = mmToPoints(10);
/** In ems. */
const LABEL_GAP = 0.5;

export function turn(degrees: number): Matrix {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part(degrees * Math.PI / 180));
  return [cos, sin, -sin, cos, 0, 0];
}

/** With the colon or the star that follows it. */
function withPunctuation(found: Found): Found {
  return { ...found, end: found.end + found.page.text.slice(found.end).match(/^(?: ?[:：*?)）])*/)![0].length };
}

/** "Name" is more likely meant to be "Name:" than part of "Name of employer". */
function standsAlone({ page: { text }, start, end }: Found): boolean {
  return /(^|[\n\t_.:] ?)$/.test(text.slice(Math.max(0, start - 2), start)) &&
    /^([:：?]|. ?($|[\n\t_.…]))/u.test(text.slice(end - 1, end + 3));
}

function labelOf(found: Found): Label {
  const glyphs = glyphsOf(found), { x, y, style: { angle, size } } = glyphs[0];
  const frame = multiply(turn(angle), translation(x, y));
  const { left, right } = enclose(glyphs.map((glyph) => transformBox(glyph, invert(frame))));
  const rightToLeft = RIGHT_TO_LEFT.test(found.page.text.slice(found.start, found.end));
  const all = found.page.glyphs.filter((glyph) => glyph !== undefined);
  return { toPage: multiply(translation(rightToLeft ? left : right, 0), frame), size, rightToLeft, glyphs: all };
}

async function labelSpots(editor: Editor, { after, pages, occurrence }: Place & { after: string }): Promise<Spot[]> {
  const indexes = editor.indexesOf(pages), texts = await editor.textsOf(indexes, { withAdditions: false });
  const exact = findWords(indexes, texts, after, {});
  const all = (exact.length > 0 ? exact : findWords(indexes, texts, after, { match_case: false })).map(withPunctuation);
  if (all.length === 0) {
    throw new Failure(`the label ${notFound(indexes, texts, after).message}`, "copy it from the page, or give x and y");
  }
  const likely = occurrence === undefined && all.some(standsAlone)
    ? all.filter(standsAlone)
    : chosen(all, after, occurrence);
  const [first] = likely;
  if (likely.length > 1) {
    editor.job.warn(
      `the label ${quote(after)} is there ${all.length} times, and occurrence ${
        all.indexOf(first) + 1
      } was taken, on page ${first.pageIndex + 1}; choose with occurrence or pages`,
    );
  }
  return [{ index: first.pageIndex, page: editor.pages[first.pageIndex], label: labelOf(first) }];
}

/** A label is sought on all pages unless some are given. Any other place is on `usualPages`. */
export async function spotsOf(editor: Editor, given: Place, usualPages: "1" | "all"): Promise<Spot[]> {
  const { x, y, at, after } = given;
  if (at && after) throw new Failure("at and after are two places", "give one of them");
  if (after) return await labelSpots(editor, { ...given, after });
  if (!at && (x === undefined || y === undefined)) {
    throw new Failure("it has no place", "give x and y in millimetres, a corner in at, or a printed label in after");
  }
  return editor.indexesOf(given.pages ?? usualPages).map((index) => ({ index, page: editor.pages[index] }));
}

/** How much an addition can take up without leaving the page. */
export function roomAt({ page, label }: Spot, { x = 0, y = 0, at, margin = MARGIN }: Place): Size {
  const { width, height } = shownSize(page);
  if (at) return { width: width - 2 * margin, height: height - 2 * margin };
  if (!label) return { width: width - x, height: height - y };
  const paper = transformBox(boxOf({ x: 0, y: 0, width, height }), invert(label.toPage));
  return { width: (label.rightToLeft ? x - paper.left : paper.right - x) - LABEL_GAP * label.size, height };
}

function unturned({ page, label }: Spot, given: Place, extent: Extent, turned: Box): Matrix {
  const { x = 0, y = 0, at, margin = MARGIN } = given;
  if (label) {
    const gap = LABEL_GAP * label.size;
    return multiply(
      translation(x + (label.rightToLeft ? -gap - extent.width : gap), y - extent.baseline),
      label.toPage,
    );
  }
  if (!at) return translation(x, y);
  const { width, height } = shownSize(page);
  const along = (start: string, end: string, low: number, high: number, whole: number): number =>
    at.includes(start) ? margin - low : at.includes(end) ? whole - margin - high : (whole - low - high) / 2;
  return translation(
    x + along("left", "right", turned.left, turned.right, width),
    y + along("top", "bottom", turned.top, turned.bottom, height),
  );
}

/** Those of a label's page whose middle an addition covers. */
export function glyphsUnder({ label }: Spot, matrix: Matrix, { width, height }: Size): Glyph[] {
  const back = invert(matrix);
  return (label?.glyphs ?? []).filter(({ left, right, top, bottom }) => {
    const [x, y] = transformPoint((left + right) / 2, (top + bottom) / 2, back);
    return x > 0 && x < width && y > 0 && y < height;
  });
}

/** From an addition's own space to the page. It turns clockwise about its middle. */
export function placement(editor: Editor, spot: Spot, given: Place, extent: Extent): Matrix {
  const own = boxOf({ x: 0, y: 0, ...extent }), [midX, midY] = [extent.width / 2, extent.height / 2];
  const turning = multiply(multiply(translation(-midX, -midY), turn(given.rotate ?? 0)), translation(midX, midY));
  const matrix = multiply(turning, unturned(spot, given, extent, transformBox(own, turning)));
  const box = transformBox(own, matrix), { width, height } = shownSize(spot.page), number = spot.index + 1;
  if (!touches(box, boxOf({ x: 0, y: 0, width, height }), -1)) {
    const size = [width, height].map((side) => round(pointsToMm(side), 0)).join(" x ");
    throw new Failure(`it lies outside page ${number}, which is ${size} mm`, "give millimetres from the top left");
  }
  if (Math.min(box.left, box.top, width - box.right, height - box.bottom) < -1) {
    editor.job.warn(`an addition runs off the edge of page ${number}`);
  }
  const covered = glyphsUnder(spot, matrix, extent).filter(({ text }) => !BLANK.test(text));
  if (covered.length > 0) {
    const text = quote(covered.map((glyph) => glyph.text).join(""));
    editor.job.warn(`what is put after ${quote(given.after)} covers ${text} on page ${number}`);
  }
  return matrix;
}
