// Text that has been shaped, on its way to items.
import type { Element } from "../../model/element.ts";
import type { Analysis, Font, Glyph } from "../../model/font.ts";
import type { TextItem, TextLook } from "../../model/frame.ts";
import { type Context, spend } from "../context.ts";
import { fontStyleOf } from "../styles.ts";

/** An element that holds text. */
export interface Span {
  element: Element;
  context: Context;
  parent?: Span;
}

/** Characters in one span, one font and one direction. Measures are in user units. */
export interface Run<S extends Span = Span> {
  span: S;
  /** Its offset in the text that was analysed. */
  start: number;
  text: string;
  font: Font;
  glyphs: Glyph[] | undefined;
  level: number;
  size: number;
  width: number;
}

/** As browsers reduce capitals. */
const SMALL_CAPS = 0.7;

/** The span and those around it, from the inside. */
export function lineageOf(span: Span): Span[] {
  return span.parent ? [span, ...lineageOf(span.parent)] : [span];
}

/** Tells the first pass what will be set, and gives the text as its style transforms it. */
export function noteText(written: string, context: Context): string {
  const { pass, inherited: style } = context;
  const transform = style["text-transform"];
  const text = transform === "uppercase"
    ? written.toUpperCase()
    : transform === "lowercase"
    ? written.toLowerCase()
    : transform === "capitalize"
    ? written.replace(/(?<!\S)\p{Ll}/gu, (letter) => letter.toUpperCase())
    : written;
  spend(context, 0, text.length);
  if (text.trim()) {
    pass.texts.add(text);
    for (const family of style["font-family"]) pass.families.add(family);
  }
  return text.replace(/[\xad\u200b]/g, "");
}

/** Shapes one stretch of `text`. */
export function runsOf<S extends Span>(
  text: string,
  analysis: Analysis,
  start: number,
  end: number,
  span: S,
): Run<S>[] {
  const style = span.context.inherited;
  return analysis.pieces(start, end, fontStyleOf(style)).map(
    ({ font, level, features, imitatesSmallCaps, ...piece }) => {
      const written = text.slice(piece.start, piece.end).replace(/[\u200e\u200f\u202a-\u202e\u2066-\u2069]/g, "");
      const own = imitatesSmallCaps ? written.toUpperCase() : written;
      const size = style["font-size"] * (imitatesSmallCaps ? SMALL_CAPS : 1);
      const { width, glyphs } = font.shape(own, level % 2 === 1, features);
      const spacing = style["letter-spacing"] * (glyphs ?? own).length +
        style["word-spacing"] * (own.split(" ").length - 1);
      return { span, start: piece.start, text: own, font, glyphs, level, size, width: width * size / 1000 + spacing };
    },
  );
}

/** From left to right (UAX #9, L2). */
export function inVisualOrder<T extends { level: number }>(runs: T[], level = 1): T[] {
  const ordered: T[] = [];
  for (let at = 0, end = 0; at < runs.length; at = end) {
    const isRaised = runs[at].level >= level;
    while (end < runs.length && runs[end].level >= level === isRaised) end++;
    const some = runs.slice(at, end);
    for (const run of isRaised ? inVisualOrder(some, level + 1).reverse() : some) ordered.push(run);
  }
  return ordered;
}

export function textItem(run: Run, x: number, y: number, paints: Pick<TextLook, "fill" | "stroke">): TextItem {
  const { span: { context: { inherited: style } }, font, text, glyphs, size } = run;
  const look = {
    size,
    ...paints,
    bold: style["font-weight"] >= 600,
    italic: style["font-style"] !== "normal",
    letterSpacing: style["letter-spacing"],
  };
  return { kind: "text", x, y, font, look, text, glyphs, wordSpacing: style["word-spacing"], tag: undefined, order: 0 };
}
