// Text in one style, for the tools that have no markup.
import type { Box, Inline, LinesBox } from "../model/box_tree.ts";
import { INITIAL_STYLE, type Style } from "../model/computed_style.ts";
import type { Typesetter } from "../model/font.ts";
import type { Item, Point, Tag } from "../model/frame.ts";
import type { Align, TextStyle } from "../model/style.ts";
import { paint } from "../paint/mod.ts";
import { layOutWhole } from "./box.ts";
import { newJob } from "./job.ts";
import { contentExtents } from "./widths.ts";

export interface PlainText {
  text: string;
  style: TextStyle;
  lineHeight: number;
  /** Without it, text starts on the side where its script does. */
  align?: Align;
}

export function plainStyle(
  { style: { family, size, color, bold, italic, underline }, lineHeight, align }: Omit<PlainText, "text">,
): Style {
  return {
    ...INITIAL_STYLE,
    house: true,
    display: "block",
    whiteSpaceCollapse: "preserve",
    textSpacingTrim: "space-all",
    fontFamily: [family],
    fontSize: size,
    fontWeight: bold ? 700 : 400,
    fontStyle: italic ? "italic" : "normal",
    color,
    decorations: underline ? [{ line: "underline", style: "solid", color, thickness: "auto" }] : [],
    lineHeight,
    textAlign: align ?? "start",
  };
}

/** Even without text it is one line tall. */
export function linesOf(children: Inline[], style: Style, tag: Tag | undefined): LinesBox {
  return { kind: "lines", style, tag, children: [...children, { kind: "break", style }] };
}

function boxOf(plain: PlainText): Box {
  const style = plainStyle(plain);
  return linesOf([{ kind: "text", text: plain.text, style, tag: undefined, order: 0 }], style, undefined);
}

/** Of its longest line, were none wrapped. */
export function plainWidth(plain: PlainText, typesetter: Typesetter): number {
  return contentExtents(boxOf(plain), newJob(typesetter)).max;
}

/** Wraps it to `width`. `itemsAt` gives it untagged, from its top left. */
export function setPlain(
  plain: PlainText,
  width: number,
  typesetter: Typesetter,
): { height: number; itemsAt(corner: Point): Item[] } {
  const fragment = layOutWhole(boxOf(plain), { job: newJob(typesetter), width, height: undefined });
  return { height: fragment.height, itemsAt: ({ x, y }) => paint({ ...fragment, x, y }, typesetter) };
}
