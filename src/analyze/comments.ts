import { type Box, enclose, holdsMiddleOf, middleY } from "../model/box.ts";
import type { Comment, CommentType, QuotingComment } from "../model/comment.ts";
import type { Glyph } from "../model/page_content.ts";
import type { PageText } from "../model/page_layout.ts";
import { unwrap } from "./plain_text.ts";
import { splitWhere } from "./split_where.ts";

/** These are icons or boxes of their own, whatever lies under them. */
const FREE_STANDING: CommentType[] = ["note", "reply", "text_box", "insertion", "stamp", "attachment"];
/** In points. */
const FARTHEST_LINE = 30;

export function isMarkedBy({ areas }: Comment, glyph: Glyph): boolean {
  return !glyph.style.annotation && areas.some((area) => holdsMiddleOf(area, glyph));
}

/** Height counts for more, since a note in the margin belongs to the line beside it. */
function distanceOf(comment: Comment, box: Box): number {
  const [area] = comment.areas, y = middleY(area);
  const aside = Math.max(0, box.left - area.right, area.left - box.right);
  // The boxes of neighbouring lines overlap.
  return Math.max(0, box.top - y, y - box.bottom) + aside / 50 + Math.abs(y - middleY(box)) / 100;
}

export function nearest<T extends { box: Box }>(comment: Comment, places: readonly T[]): T | undefined {
  return places.reduce<T | undefined>(
    (best, place) => !best || distanceOf(comment, place.box) < distanceOf(comment, best.box) ? place : best,
    undefined,
  );
}

function markedBy(comment: Comment, { text, glyphs }: PageText): string {
  const marked = [...glyphs.keys()].filter((at) => glyphs[at] && isMarkedBy(comment, glyphs[at]));
  return splitWhere(marked, (before, at) => text.slice(before + 1, at).trim() !== "")
    .map((run) => unwrap(text.slice(run[0], run.at(-1)! + 1).split(/[\n\t]+/).map((text) => ({ text, wraps: true }))))
    .join(" … ");
}

/** The comments of a page, each with the words that it is about. */
export function quoteComments(comments: readonly Comment[], page: PageText): QuotingComment[] {
  if (comments.length === 0) return [];
  const lines = [...page.text.matchAll(/[^\n\t]+/g)].flatMap(({ 0: text, index }) => {
    const own = page.glyphs.slice(index, index + text.length).filter((glyph) => glyph?.style.annotation === false);
    return own.length > 0 ? { text, box: enclose(own as Glyph[]) } : [];
  });
  return comments.map((comment) => {
    const marked = FREE_STANDING.includes(comment.type) ? "" : markedBy(comment, page);
    if (marked) return { ...comment, marked };
    const line = nearest(comment, lines);
    return line && distanceOf(comment, line.box) < FARTHEST_LINE ? { ...comment, near: line.text } : comment;
  });
}
