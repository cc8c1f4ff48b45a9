// A document's elements and their styles, to boxes and tags.
import type { Box, Content } from "../model/box_tree.ts";
import { clipsOverflow, NOT_INHERITED, type Style, TRANSPARENT } from "../model/computed_style.ts";
import { attribute, childElements, type Element } from "../model/element.ts";
import { counterFormats } from "./counter_styles.ts";
import { Counters } from "./counters.ts";
import { continueRows } from "./data_rows.ts";
import { addElement } from "./element_boxes.ts";
import { type Job, type Part, sharedAnonymousStyle, type Surroundings } from "./job.ts";
import { pageRulesOf } from "./page_rules.ts";

export { type Anchors, nameAnchors, titleOf } from "./anchors.ts";

/** A tree, and what a tool knows of it that HTML cannot say. */
export interface Source {
  root: Element;
  /** The tables whose column widths hold even where they cut words. */
  exactTables?: Element[];
  /** More rows for the only table, each like its last. */
  moreRows?: string[][];
}

export interface Boxes {
  content: Content;
  noteCount: number;
  /** All the text that will be set, and all the styles in use. */
  texts: string[];
  styles: Set<Style>;
}

export function boxesOf({ root, exactTables = [], moreRows }: Source, surroundings: Surroundings): Boxes {
  const { cascade, firstOrder, earlierNotes, warn } = surroundings;
  const [body] = childElements(root, "body");
  const rootStyle = cascade.styleOf(root, cascade.initial);
  const bodyStyle = body ? cascade.styleOf(body, rootStyle) : rootStyle;
  const notes = childElements(root, "section").flatMap((section) => childElements(section));
  const job: Job = {
    ...surroundings,
    order: firstOrder,
    counters: new Counters(),
    formats: counterFormats(cascade.counterStyles, warn),
    quoteDepth: 0,
    notes: new Map(notes.map((element) => [attribute(element, "data-note")!, { element }])),
    noteCount: 0,
    bodyStyle,
    targets: new Map(),
    insideMarkers: new Set(),
    deferred: [],
    texts: [],
    styles: new Set(),
    reduced: new Map(),
    onTable(element, table): void {
      if (exactTables.includes(element)) table.exactWidths = true;
      if (moreRows?.length) continueRows(table.bodies.at(-1)!, moreRows, job);
    },
  };
  job.counters.reset("footnote", earlierNotes);
  const canvas = givenToPage([root, rootStyle], [body ?? root, bodyStyle], job);

  const parts: Part[] = [];
  addElement(root, cascade.initial, { container: undefined }, job, parts);
  for (const fill of job.deferred.splice(0)) fill();
  const empty: Box = { kind: "block", style: sharedAnonymousStyle(rootStyle, "block"), tag: undefined, children: [] };
  const pageRules = cascade.hasPageRules ? pageRulesOf(rootStyle, job) : undefined;
  const content = { root: parts[0] as Box ?? empty, canvas, pageRules };
  return { content, noteCount: job.noteCount, texts: job.texts.splice(0), styles: job.styles };
}

/**
 * The root gives the page its background and its overflow, or else the body does (CSS Backgrounds 3, 2.11; CSS Overflow
 * 3, 3.5). Returns the style with that background.
 */
function givenToPage(root: [Element, Style], body: [Element, Style], { reduced, styles }: Job): Style | undefined {
  const take = (has: (style: Style) => boolean, keys: (keyof typeof NOT_INHERITED)[]): Style | undefined => {
    const [element, style] = [root, body].find(([, style]) => style.display !== "none" && has(style)) ?? [];
    const initial = Object.fromEntries(keys.map((key) => [key, NOT_INHERITED[key]]));
    if (element) reduced.set(element, { ...reduced.get(element) ?? style!, ...initial });
    return style;
  };
  take(clipsOverflow, ["overflowX", "overflowY"]);
  const canvas = take(
    ({ backgroundColor, backgroundImage }) => backgroundColor !== TRANSPARENT || backgroundImage.some(Boolean),
    ["backgroundColor", "backgroundImage"],
  );
  if (canvas) styles.add(canvas);
  return canvas;
}
