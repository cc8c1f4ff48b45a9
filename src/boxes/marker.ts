// CSS Lists 3, 3.
import type { Inline, InlineBox, LinesBox } from "../model/box_tree.ts";
import { anonymousStyle, type Style } from "../model/computed_style.ts";
import type { Item, Numbering, Tag } from "../model/frame.ts";
import type { Color } from "../model/style.ts";
import { contentOf, imageOf } from "./generated.ts";
import { type Job, sharedAnonymousStyle, textRun } from "./job.ts";
import { circle, drawing, filled, polygon, square, TICK } from "./shapes.ts";
import { ARTIFACT } from "./tags.ts";
import { settleText } from "./white_space.ts";

const NUMBERINGS: Record<string, Numbering> = {
  "circle": "Circle",
  "square": "Square",
  "lower-alpha": "LowerAlpha",
  "lower-latin": "LowerAlpha",
  "upper-alpha": "UpperAlpha",
  "upper-latin": "UpperAlpha",
  "lower-roman": "LowerRoman",
  "upper-roman": "UpperRoman",
};

/** Measures are in ems: the side of its square, how far that is above the baseline, and the room after it. */
interface Shape {
  side: number;
  rise: number;
  gap: number;
  alt: string;
  items(color: Color): Item[];
}

const BULLET = { side: 0.32, rise: 0.16, gap: 0.5, alt: "•" };
const TRIANGLE = { side: 0.6, rise: 0.03, gap: 0.45 };
const BOX = { side: 0.8, rise: -0.05, gap: 0 };

/** These are drawn, since as characters they would have a page of plain text embed fonts. */
const SHAPES: Record<string, Shape> = {
  "circle": { ...BULLET, items: (color) => [filled(color, circle(), circle(0.32))] },
  "square": { ...BULLET, items: (color) => [filled(color, square())] },
  "disclosure-open": { ...TRIANGLE, alt: "open", items: (color) => [filled(color, polygon([0, 0], [1, 0], [0.5, 1]))] },
  "disclosure-closed": {
    ...TRIANGLE,
    alt: "closed",
    items: (color) => [filled(color, polygon([0, 0], [1, 0.5], [0, 1]))],
  },
  "-nextpdf-to-do": { ...BOX, alt: "not done", items: (color) => [filled(color, square(), square(0.08))] },
  "-nextpdf-done": { ...BOX, alt: "done", items: (color) => [filled(color, square(), square(0.08), TICK)] },
};

/** In ems: what parts a house marker from its item, in place of a space. */
const HOUSE_GAP = 0.5;

/** What a list item's marker holds. `body` is the item's own tag. */
export function markerContent(item: Style, style: Style, body: Tag | undefined, job: Job): Inline[] {
  const tag: Tag | undefined = body?.role === "LBody"
    ? { role: "Lbl", parent: body.parent, order: body.order - 1 }
    : undefined;
  const { listStyleType: type, listStyleImage } = item;
  const children = ((): Inline[] => {
    if (style.content === "none") return [];
    if (style.content !== "normal") {
      return contentOf(style.content, style, tag ? { container: tag, text: tag } : ARTIFACT, job);
    }
    const image = listStyleImage ? imageOf(listStyleImage, style) : [];
    if (image.length) return [...image, textRun(" ", style, undefined, job)];
    if (type === "none") return [];
    if (typeof type === "string" && Object.hasOwn(SHAPES, type)) return [shapeOf(SHAPES[type], style, tag)];
    const text = job.formats.marker(job.counters.valuesOf("list-item").at(-1)!, type);
    return [textRun(style.house ? text.trimEnd() : text, style, tag, job)];
  })();
  const list = tag?.parent?.parent;
  if (list && children.length && !list.details?.numbering) {
    list.details = { ...list.details, numbering: numberingOf(item) };
  }
  return children;
}

function numberingOf({ listStyleType: type }: Style): Numbering {
  if (typeof type !== "string" || /^(none|disc|-nextpdf)/.test(type)) return "Disc";
  return Object.hasOwn(NUMBERINGS, type) ? NUMBERINGS[type] : "Decimal";
}

function shapeOf({ side, rise, gap, alt, items }: Shape, parent: Style, tag: Tag | undefined): Inline {
  const { fontSize: em, color, direction, house } = parent;
  const style = anonymousStyle(parent, {
    display: "inline",
    verticalAlign: rise * em,
    [direction === "rtl" ? "marginLeft" : "marginRight"]: house ? 0 : gap * em,
  });
  if (tag) tag.details = { alt };
  return { kind: "replaced", style, tag, picture: drawing(side * em, side * em, items(color)) };
}

const markerStyles = { inside: new WeakMap<Style, Style>(), outside: new WeakMap<Style, Style>() };

function markerStyle(style: Style, position: "inside" | "outside"): Style {
  const known = markerStyles[position];
  if (!known.has(style)) {
    known.set(style, {
      ...sharedAnonymousStyle(style, position === "inside" ? "inline" : "block"),
      unicodeBidi: "isolate",
      whiteSpaceCollapse: "preserve",
      textWrapMode: "nowrap",
      textIndent: 0,
      [style.direction === "rtl" ? "paddingLeft" : "paddingRight"]: style.house ? HOUSE_GAP * style.fontSize : 0,
    });
  }
  return known.get(style)!;
}

export function insideMarker(children: Inline[], style: Style, tag: Tag | undefined): InlineBox {
  return { kind: "inline", style: markerStyle(style, "inside"), tag, children };
}

export function outsideMarker(children: Inline[], own: Style, tag: Tag | undefined): LinesBox {
  const style = markerStyle(own, "outside");
  // A space at the end of a line would hang, and the marker would touch its item.
  const last = children.at(-1);
  if (last?.kind === "text") last.text = last.text.replace(/ +$/, (spaces) => "\xa0".repeat(spaces.length));
  settleText(children, style);
  return { kind: "lines", style, tag, children };
}
