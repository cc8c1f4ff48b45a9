import type { Cascade } from "../css/mod.ts";
import type { Box, Inline, Styled, TableBox, TextRun } from "../model/box_tree.ts";
import { anonymousStyle, type Display, type Style } from "../model/computed_style.ts";
import { type Element, parentOf } from "../model/element.ts";
import type { Tag } from "../model/frame.ts";
import type { Picture } from "../model/picture.ts";
import type { Anchors } from "./anchors.ts";
import type { CounterFormats } from "./counter_styles.ts";
import type { Counters } from "./counters.ts";
import type { Note } from "./footnotes.ts";
import type { Target } from "./generated.ts";
import type { Reading } from "./tags.ts";
import { transformed } from "./white_space.ts";
import type { FormOptions, WidgetMaker } from "./widgets.ts";

/** What making boxes needs from outside. */
export interface Surroundings {
  cascade: Cascade;
  /** What an `img`, an `object` or an `svg` shows. One that cannot be had has been warned about. */
  picture(element: Element, url: string | undefined, style: Style): Picture | undefined;
  /** Throws where a standard forbids a picture with this description. */
  checkFigure(alt: string | undefined, name: string): void;
  /** Makes form controls fields. */
  form?: FormOptions;
  /** The document's own, which needs no mention on an element. */
  language: string | undefined;
  /** Where tags start counting, and how many footnotes earlier calls made. */
  firstOrder: number;
  earlierNotes: number;
  warn(message: string): void;
}

/** What all the boxes of one call share. */
export interface Job extends Surroundings {
  /** The next place in the source. */
  order: number;
  anchors: Anchors;
  counters: Counters;
  formats: CounterFormats;
  quoteDepth: number;
  noteCount: number;
  /** How many footnotes lie around the element that is being read. */
  noteDepth: number;
  /** Markdown's footnotes, by their labels. */
  notes: Map<string, Note>;
  /** Markdown's footnotes inherit from it, wherever they are cited. */
  bodyStyle: Style;
  /** What `target-counter()` and `target-text()` can ask of each anchor. */
  targets: Map<string, Target>;
  /** What must wait until every element has been met. */
  deferred: (() => void)[];
  /** All that will be set, which decides the fonts to load. */
  texts: string[];
  styles: Set<Style>;
  /** `::first-letter` passes over these. */
  insideMarkers: Set<Inline>;
  /** What is left of the styles that gave their background or their overflow to the page. */
  reduced: Map<Element, Style>;
  /** Where controls become fields. */
  widgetOf?: WidgetMaker;
  onTable(element: Element, table: TableBox): void;
  /** For a footnote's content and an anonymous cell's, whose files these functions import. */
  addChildren(element: Element, style: Style, reading: Reading, job: Job, out: Part[]): void;
  containerBox(own: Styled, parts: Part[], job: Job): Box;
}

/** A row, a group of rows, a column or a group of columns, before it has its place in a table. */
export interface TablePart extends Styled {
  kind: "part";
  children: Part[];
  /** Of a column. */
  span: number;
}

export interface CellPart {
  kind: "cell";
  style: Style;
  box: Box;
  columns: number;
  rows: number;
}

/** White space in a `literal` run is a template's data, and stays as it is. */
export type SourceText = TextRun & { literal?: boolean };

/** What an element's content comes to, before anonymous boxes are made around it. */
export type Part = Inline | TablePart | CellPart;

export function textRun(text: string, style: Style, tag: Tag | undefined, job: Job): SourceText {
  // A capital may need a font that its small letter does not, as that of µ does.
  job.texts.push(transformed(text, style));
  return { kind: "text", text, style, tag, order: job.order++ };
}

const anonymousStyles = new WeakMap<Style, Partial<Record<Display, Style>>>();

/** One object for each parent and `display`, so that caches by style hold. */
export function sharedAnonymousStyle(parent: Style, display: Display): Style {
  let styles = anonymousStyles.get(parent);
  if (!styles) anonymousStyles.set(parent, styles = {});
  const { unicodeBidi, textOverflow } = parent;
  return styles[display] ??= anonymousStyle(parent, {
    display,
    ...display === "block" && { unicodeBidi, textOverflow },
  });
}

/** Undefined where it, or an element around it, has no box. */
export function shownStyle(element: Element, cascade: Cascade): Style | undefined {
  const parent = parentOf(element);
  const outer = parent ? shownStyle(parent, cascade) : cascade.initial;
  const style = outer && cascade.styleOf(element, outer);
  return style?.display === "none" ? undefined : style;
}

/** Near enough for the size of a control, where the font is not yet known. */
export function lineHeightOf({ lineHeight, fontSize }: Style): number {
  return typeof lineHeight === "number" ? lineHeight : fontSize * (lineHeight === "normal" ? 1.15 : lineHeight.factor);
}

/** The borders and padding above and below, as far as they are known before layout. */
export function frameHeightOf({ paddingTop, paddingBottom, borderTopWidth, borderBottomWidth }: Style): number {
  const edges = [paddingTop, paddingBottom, borderTopWidth, borderBottomWidth];
  return edges.reduce((sum: number, edge) => sum + (typeof edge === "number" ? edge : 0), 0);
}
