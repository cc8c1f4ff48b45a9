import { type Box, enclose, touches } from "../../model/box.ts";
import type { PageContent } from "../../model/page_content.ts";

interface PlacedPicture {
  pageIndex: number;
  box: Box;
  /** A small square of it, four bytes a pixel. */
  likeness: Uint8Array;
}

/** Of one page: sums that tell where its text and its straight lines lie, and the box around those lines. */
interface DrawnLines {
  text: number;
  rules: number;
  box: Box;
}

export interface Drawn {
  pictures: PlacedPicture[];
  pages: DrawnLines[];
}

export interface PictureChange {
  type: "added" | "removed" | "changed";
  /** In the earlier document for one that is removed, and otherwise in the later. */
  pageIndex: number;
  box: Box;
}

/** Of 255: compression and smoothing change a colour by less. */
const SHADE = 40;
/** Of the pixels. */
const MOST_CHANGED = 0.002;

function lookAlike(a: Uint8Array, b: Uint8Array): boolean {
  let allowed = MOST_CHANGED * a.length / 4;
  for (let at = 0; at < a.length && allowed >= 0; at += 4) {
    const most = Math.max(Math.abs(a[at] - b[at]), Math.abs(a[at + 1] - b[at + 1]), Math.abs(a[at + 2] - b[at + 2]));
    if (most > SHADE) allowed--;
  }
  return allowed >= 0;
}

/** The pictures that the other document has nowhere. A logo that a further page repeats is no change. */
function picturesOnlyIn(own: readonly PlacedPicture[], others: readonly PlacedPicture[]): PlacedPicture[] {
  // The match is usually at the same place in the list.
  return own.filter(({ likeness }, i) =>
    !others.some((_, j) => lookAlike(likeness, others[(i + j) % others.length].likeness))
  );
}

function sumOf(boxes: readonly Box[]): number {
  return boxes.reduce((sum, { left, top, right, bottom }) => sum + Math.hypot(left + 2 * right, top + 3 * bottom), 0);
}

export function linesDrawnOn({ glyphs, rules }: PageContent): DrawnLines {
  return { text: sumOf(glyphs), rules: sumOf(rules), box: enclose(rules) };
}

/** A bar chart is all straight lines, as a table's rules are. Those count only where the text has not moved at all. */
function redrawn(a: Drawn, b: Drawn): PictureChange[] {
  return b.pages.flatMap(({ text, rules, box }, pageIndex) => {
    const before = a.pages[pageIndex], differs = before?.text === text && Math.abs(before.rules - rules) > 1;
    return differs ? { type: "changed", pageIndex, box: enclose([before.box, box]) } : [];
  });
}

export function comparePictures(a: Drawn, b: Drawn): PictureChange[] {
  const removed = picturesOnlyIn(a.pictures, b.pictures), added = picturesOnlyIn(b.pictures, a.pictures);
  const changes = added.map(({ pageIndex, box }): PictureChange => {
    const replaced = removed.findIndex((old) => old.pageIndex === pageIndex && touches(old.box, box));
    if (replaced >= 0) removed.splice(replaced, 1);
    return { type: replaced >= 0 ? "changed" : "added", pageIndex, box };
  }).concat(removed.map(({ pageIndex, box }) => ({ type: "removed", pageIndex, box })));
  const told = new Set(changes.map(({ pageIndex }) => pageIndex));
  return changes.concat(redrawn(a, b).filter(({ pageIndex }) => !told.has(pageIndex)))
    .sort((one, other) => one.pageIndex - other.pageIndex);
}
