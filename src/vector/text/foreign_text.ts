// The HTML of a `foreignObject`, as diagram tools use it: lines of styled text, wrapped and aligned in its box.
import { boxOf } from "../../model/bounds.ts";
import { alphaOf } from "../../model/color.ts";
import { type Element, isElement, isText } from "../../model/element.ts";
import type { Typesetter } from "../../model/font.ts";
import { type Item, type Rect, rect } from "../../model/frame.ts";
import { type Context, type Drawn, geometry, NOTHING } from "../context.ts";
import type { Inherited } from "../properties.ts";
import { fontStyleOf } from "../styles.ts";
import { inVisualOrder, lineageOf, noteText, type Run, runsOf, type Span, textItem } from "./runs.ts";

type Paragraph = { text: string; span: Span }[];

const BLOCKS = /^(body|div|p|h[1-6]|section|center)$/;
const INLINES = /^(span|a|b|strong|i|em|code|font|label|small|u)$/;
const UNDRAWN = /^(style|script|title|head)$/;
const DEFAULTS: [RegExp, Partial<Inherited>][] = [
  [/^(b|strong|h[1-6])$/, { "font-weight": 700 }],
  [/^(i|em)$/, { "font-style": "italic" }],
  [/^code$/, { "font-family": ["monospace"] }],
  [/^center$/, { "text-align": "center" }],
];
const SHARES: Record<string, number> = { center: 0.5, right: 1, end: 1 };
/** The box may have been measured in a narrower font. Lines a little too long are better than one line too many. */
const WRAP_SLACK = 1.12;

export function drawForeignText(element: Element, context: Context): Drawn {
  const [x, y, width, height] = (["x", "y", "width", "height"] as const).map((name) => geometry(context, name) ?? 0);
  if (width <= 0 || height <= 0 || context.clips) return NOTHING;
  const paragraphs = paragraphsOf({ element, context });
  const { typesetter } = context.pass;
  const [area, box] = [{ x, y, width, height }, boxOf({ x, y, width, height })];
  if (!typesetter) return { items: [], box };

  const setIn = (room: number): { items: Item[]; bottom: number } => {
    const [backgrounds, items]: Item[][] = [[], []];
    let bottom = y;
    for (const line of paragraphs.flatMap((paragraph) => linesOf(paragraph, room, typesetter))) {
      bottom += drawLine(line, { ...area, y: bottom }, typesetter, backgrounds, items);
    }
    return { items: [...backgrounds, ...items], bottom };
  };
  const { items, bottom } = setIn(width);
  return { items: bottom > y + height + 1 ? setIn(width * WRAP_SLACK).items : items, box };
}

function paragraphsOf(root: Span): Paragraph[] {
  const paragraphs: Paragraph[] = [[]];
  const endParagraph = (): unknown => paragraphs.at(-1)!.length && paragraphs.push([]);

  function gather(span: Span): void {
    const { context } = span;
    for (const node of span.element.childNodes) {
      if (isText(node)) {
        const keepsLines = /^(pre|break)/.test(context.inherited["white-space"]);
        for (const [at, line] of (keepsLines ? node.value.split("\n") : [node.value]).entries()) {
          if (at > 0) paragraphs.push([]);
          const collapsed = noteText(line.replace(/[ \t\n\r]+/g, " "), context);
          const text = /[^ ]$/.test(paragraphs.at(-1)!.at(-1)?.text ?? "") ? collapsed : collapsed.replace(/^ /, "");
          if (text) paragraphs.at(-1)!.push({ text, span });
        }
      } else if (!isElement(node) || UNDRAWN.test(node.tagName)) continue;
      else if (node.tagName === "br") {
        if (paragraphs.at(-1)!.length === 0) paragraphs.at(-1)!.push({ text: " ", span });
        endParagraph();
      } else {
        const defaults = DEFAULTS.filter(([names]) => names.test(node.tagName)).map(([, values]) => values);
        const inherited = Object.assign({}, context.inherited, ...defaults);
        const inner = { ...context, ...context.drawing.styleUnder(node, { ...context, inherited }) };
        if (inner.own.display === "none") continue;
        const isInline = INLINES.test(node.tagName);
        if (!isInline && !BLOCKS.test(node.tagName)) {
          context.drawing.warn(node, `<${node.tagName}> in a foreignObject is not laid out: only its text is drawn`);
        }
        if (!isInline) endParagraph();
        gather({ element: node, context: inner, parent: span });
        if (!isInline) endParagraph();
      }
    }
  }

  gather(root);
  return paragraphs.filter((paragraph) => paragraph.length > 0);
}

function widthOf(runs: Run[]): number {
  return runs.reduce((sum, run) => sum + run.width, 0);
}

function linesOf(paragraph: Paragraph, room: number, typesetter: Typesetter): Run[][] {
  const text = paragraph.map((part) => part.text).join("");
  const style = paragraph[0].span.context.inherited;
  const analysis = typesetter.analyse(text, style.direction === "rtl", true);
  const shape = (start: number, end: number): Run[] => {
    while (end > start + 1 && text[end - 1] === " ") end--;
    let offset = 0;
    return paragraph.flatMap(({ text: { length }, span }) => {
      const [from, to] = [Math.max(start, offset), Math.min(end, offset += length)];
      return from < to ? runsOf(text, analysis, from, to, span) : [];
    });
  };
  const lines: Run[][] = [];
  let [start, fitted] = [0, 0];
  for (const end of /^(nowrap|pre)$/.test(style["white-space"]) ? [] : analysis.breaks) {
    if (fitted > start && widthOf(shape(start, end)) > room) lines.push(shape(start, start = fitted));
    fitted = end;
  }
  return [...lines, shape(start, text.length)];
}

/** Gives the line's height. */
function drawLine(line: Run[], area: Rect, typesetter: Typesetter, backgrounds: Item[], items: Item[]): number {
  let [above, below] = [0, 0];
  for (const { span: { context: { inherited: style } } } of line) {
    const { ascent, descent, lineGap } = typesetter.primaryFont(fontStyleOf(style)).metrics;
    const [size, given] = [style["font-size"], style["line-height"]];
    const height = typeof given === "object" ? given.factor * size : given || size * (ascent + descent + lineGap);
    above = Math.max(above, (height + size * (ascent - descent)) / 2);
    below = Math.max(below, (height - size * (ascent - descent)) / 2);
  }
  const spare = area.width - widthOf(line);
  let x = area.x + spare * (SHARES[line[0].span.context.inherited["text-align"]] ?? 0);
  const painted = new Set<Span>();
  for (const run of inVisualOrder(line)) {
    const { color, visibility } = run.span.context.inherited;
    for (const span of lineageOf(run.span).reverse()) {
      const [background, isInline] = [span.context.own["background-color"], INLINES.test(span.element.tagName)];
      if (alphaOf(background) === 0 || painted.has(span)) continue;
      if (!isInline) painted.add(span);
      const [left, width] = isInline ? [x, run.width] : [area.x, area.width];
      backgrounds.push(rect(left, area.y, width, above + below, background));
    }
    if (visibility === "visible" && run.size > 0) items.push(textItem(run, x, area.y + above, { fill: color }));
    x += run.width;
  }
  return above + below;
}
