import { type Comment, strikesOut } from "../model/comment.ts";
import type { PageText } from "../model/page_layout.ts";
import type { Segment } from "../model/segment.ts";
import { isMarkedBy, nearest, quoteComments } from "./comments.ts";
import { listMarkerOf } from "./list_marker.ts";
import { glyphsOf, textOfBlocks } from "./page_text.ts";
import { STRIKE } from "./to_markdown.ts";

/** Puts STRIKE around what is struck out. The first `kept` characters stay as they are. */
function struck(text: string, source: readonly PageText[], strikes: Comment[], kept = 0): string {
  const glyphs = glyphsOf(text, source);
  const states = text.split("").map((char, at) =>
    char === " " ? " " : at >= kept && glyphs[at] && strikes.some((each) => isMarkedBy(each, glyphs[at]!)) ? "x" : "-"
  ).join("");
  let done = 0;
  return [...states.matchAll(/x(?:[x ]*x)?/g)].map(({ index, 0: run }) =>
    text.slice(done, index) + STRIKE + text.slice(index, done = index + run.length) + STRIKE
  ).join("") + text.slice(done);
}

function withStrikes(segment: Segment, strikes: Comment[]): Segment {
  const { type, text, cells, blocks: [block] } = segment;
  if (block?.kind === "table" && cells?.[0].length === block.rows[0].length) {
    return { ...segment, cells: cells.map((row, i) => row.map((cell, j) => struck(cell, block.rows[i][j], strikes))) };
  }
  if (block?.kind !== "text" || type === "code") return segment;
  return {
    ...segment,
    text: struck(text, block.lines, strikes, type === "list_item" ? listMarkerOf(text)!.text.length : 0),
  };
}

/** For Markdown: gives each comment to the segment that it stands at, and marks the words that are struck out. */
export function withComments(segments: Segment[], comments: readonly Comment[]): Segment[] {
  // A text box with no replies is part of the text already.
  const listed = comments.filter(({ type, replies }) => type !== "text_box" || replies.length > 0);
  if (listed.length === 0) return segments;
  const body = segments.filter(({ running }) => !running), strikes = listed.filter(strikesOut);
  const blank: Segment = { type: "paragraph", text: "", box: listed[0].areas[0], blocks: [] };
  const quoted = quoteComments(listed, textOfBlocks(segments.flatMap(({ blocks }) => blocks)));
  const owned = Map.groupBy(quoted, (comment) => nearest(comment, body) ?? blank);
  return (body.length > 0 ? segments : [...segments, blank]).map((segment) => ({
    ...strikes.length > 0 ? withStrikes(segment, strikes) : segment,
    comments: owned.get(segment),
  }));
}
