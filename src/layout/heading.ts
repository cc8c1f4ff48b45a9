import { type Heading, plainText } from "../model/blocks.ts";
import type { Tag } from "../model/frame.ts";
import type { TextStyle } from "../model/style.ts";
import { inlineSlices, styleOf } from "./inlines.ts";
import { childTag, type Scope } from "./scope.ts";
import { prefixed, type Slice } from "./slice.ts";
import { headingLook, LEADING } from "./theme.ts";

export function titleOf({ inlines }: Heading): string {
  return plainText(inlines).replace(/\s+/g, " ").trim();
}

export function headingStyle({ level, size }: Heading, scope: Scope): TextStyle {
  const { style } = headingLook(level, scope.style, scope.job.accent);
  return size ? { ...style, size: styleOf({ size }, scope).size } : style;
}

export function headingSlices(heading: Heading, scope: Scope): Slice[] {
  const { level, inlines, align, id } = heading;
  const style = headingStyle(heading, scope);
  const tag = childTag(`H${level}`, scope);
  const lines = inlineSlices(inlines, tag, { ...scope, style, leading: LEADING.heading }, align ?? scope.align);
  return asHeading(lines, tag, { level, title: titleOf(heading) }, id);
}

/** Ties lines to what follows them, and enters them in the outline. */
export function asHeading(lines: Slice[], tag: Tag, heading: { level: number; title: string }, name?: string): Slice[] {
  const anchored = prefixed(lines[0], (out, x, y) => out.push({ kind: "anchor", x, y, tag, name, heading }));
  return [anchored, ...lines.slice(1)].map((line) => ({ ...line, keep: true }));
}
