import { type Inline, type Marks, plainText, resolveLength } from "../model/blocks.ts";
import type { Tag } from "../model/frame.ts";
import { type Align, FONT_SIZES, type TextStyle } from "../model/style.ts";
import type { Span } from "./atoms.ts";
import { citationSpan } from "./footnotes.ts";
import type { Scope } from "./scope.ts";
import type { Slice } from "./slice.ts";
import { textSlices } from "./text.ts";
import { COLORS, leadingOf, SMALLER } from "./theme.ts";

/** Lines of marked-up text in the scope's style, as the content of `tag`. */
export function inlineSlices(
  inlines: Inline[],
  tag: Tag,
  scope: Scope,
  align: Align | undefined = scope.align,
): Slice[] {
  const { job, style, width } = scope;
  const links = new Map<object, Tag>();
  const spans = inlines.map((inline): Span => {
    if (inline.note) return citationSpan(inline.note, styleOf({ script: "super", color: job.accent }, scope), tag, job);
    const span = { text: inline.text, style: styleOf(inline, scope), tag };
    if (!inline.link) return span;
    const { target } = inline.link;
    if (target.startsWith("#")) job.linkedAnchors.add(target.slice(1));
    if (!links.has(inline.link)) links.set(inline.link, { role: "Link", parent: tag });
    return { ...span, tag: links.get(inline.link), link: target };
  });
  const lineHeight = style.size * leadingOf(plainText(inlines), scope);
  return textSlices(spans, job.typesetter, { width, lineHeight, size: style.size, align });
}

export function styleOf(marks: Marks, { style: base, job }: Scope): TextStyle {
  // Sharing the scope's own object keeps a long table small.
  if (Object.keys(marks).every((key) => key === "text")) return base;
  const size = marks.size ? resolveLength(marks.size, base.size) : base.size;
  const factor = (marks.code ? SMALLER.code : 1) * (marks.script ? SMALLER.script : 1);
  return {
    family: marks.code ? "courier" : marks.family ?? base.family,
    size: Math.min(Math.max(size * factor, FONT_SIZES.min), FONT_SIZES.max),
    color: marks.color ?? (marks.link ? job.accent : base.color),
    bold: marks.bold ?? base.bold,
    italic: marks.italic ?? base.italic,
    underline: marks.underline ?? (marks.link !== undefined || base.underline),
    strike: marks.strike,
    rightToLeft: base.rightToLeft,
    background: marks.background ?? (marks.code ? COLORS.panel : undefined),
    rise: marks.script && size * (marks.script === "super" ? 0.33 : -0.14),
  };
}
