import { type Box, enclose, touches } from "../model/box.ts";
import type { Glyph, PageContent } from "../model/page_content.ts";
import type { LayoutBlock, PageText } from "../model/page_layout.ts";
import type { TextRange } from "./folded_text.ts";
import { unwrap } from "./plain_text.ts";
import { readingOrder } from "./reading_order.ts";
import { splitWhere } from "./split_where.ts";

const CONTEXT_LENGTH = 60;

function join(parts: PageText[], separator: string): PageText {
  const glyphs: PageText["glyphs"] = [];
  parts.forEach((part, i) => {
    if (i > 0) glyphs.length += separator.length;
    for (const glyph of part.glyphs) glyphs.push(glyph);
  });
  return { text: parts.map((part) => part.text).join(separator), glyphs };
}

function blockText(block: LayoutBlock): PageText {
  if (block.kind === "text") return join(block.lines, "\n");
  return join(block.rows.map((row) => join([...row.map((cell) => join(cell, "\n")), join([], "")], "\t")), "\n");
}

/**
 * A page's text for matching: in reading order, with every line break and hyphen where it is on the page.
 * A tab ends each table cell, and an empty line each block.
 */
export function textOfBlocks(blocks: readonly LayoutBlock[]): PageText {
  return join(blocks.map(blockText), "\n\n");
}

export function pageText(content: PageContent, options?: { includeOffPage: boolean }): PageText {
  return textOfBlocks(readingOrder(content, options));
}

export function glyphsIn(page: PageText, { start, end }: TextRange): Glyph[] {
  return [...new Set(page.glyphs.slice(start, end))].filter((glyph) => glyph !== undefined);
}

/** The glyph of each UTF-16 unit of a text that was made from `lines` by changing spaces and dropping hyphens. */
export function glyphsOf(text: string, lines: readonly PageText[]): PageText["glyphs"] {
  const source = join([...lines], "");
  let next = 0;
  return text.split("").map((char) => {
    const at = /\s/.test(char) ? -1 : source.text.indexOf(char, next);
    if (at >= 0) next = at + 1;
    return source.glyphs[at];
  });
}

/** One box for each line that a range covers; more, where right-to-left text parts it. */
export function boxesOf(page: PageText, { start, end }: TextRange): Box[] {
  return [...page.text.slice(start, end).matchAll(/[^\n\t]+/g)].flatMap(({ index, 0: line }) => {
    const glyphs = glyphsIn(page, { start: start + index, end: start + index + line.length });
    return splitWhere(glyphs, (before, glyph) => !touches(before, glyph, glyph.style.size)).map(enclose);
  });
}

/** A match with the words around it, on one line. What stands between its pieces is left out. */
export function contextOf(pieces: readonly (TextRange & { page: PageText })[]): string {
  const [first, last] = [pieces[0], pieces.at(-1)!];
  const [from, to] = [Math.max(0, first.start - CONTEXT_LENGTH), last.end + CONTEXT_LENGTH];
  const before = first.page.text.slice(from, first.start).replace(from > 0 ? /^\S{0,20}\s/ : "", "");
  const after = last.page.text.slice(last.end, to).replace(to < last.page.text.length ? /\s\S{0,20}$/ : "", "");
  const match = pieces.map(({ page, start, end }) => page.text.slice(start, end)).join("\n");
  const lines = (before + match + after).split(/[\n\t]+/).filter(Boolean);
  return unwrap(lines.map((text) => ({ text, wraps: true }))).trim().toWellFormed();
}
