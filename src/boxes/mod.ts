// A document's elements and their styles, to boxes and tags.
import { browserSheet } from "../css/mod.ts";
import type { Box, Content } from "../model/box_tree.ts";
import { clipsOverflow, NOT_INHERITED, type Style, TRANSPARENT } from "../model/computed_style.ts";
import type { Numbers } from "../model/draft.ts";
import { attribute, childElements, type Element } from "../model/element.ts";
import type { FileLink } from "../model/file_link.ts";
import type { Theme } from "../model/style.ts";
import { titleAlerts } from "./alerts.ts";
import { type Anchors, nameAnchors } from "./anchors.ts";
import { containerBox } from "./containers.ts";
import { fillContents, followComments, insertContents } from "./contents.ts";
import { counterFormats } from "./counter_styles.ts";
import { Counters } from "./counters.ts";
import { continueRows } from "./data_rows.ts";
import { addChildren, addElement } from "./element_boxes.ts";
import { classifyForHouse, type HouseOptions } from "./house/mod.ts";
import { type Job, type Part, sharedAnonymousStyle, shownStyle, type Surroundings } from "./job.ts";
import { followFileLinks, resolveLinks } from "./links.ts";
import { numberParts } from "./numbering.ts";
import { pageRulesOf } from "./page_rules.ts";
import { fillReferences } from "./references.ts";
import { sectionHeadings } from "./sections.ts";
import { ADDITIONS_SHEET, HOUSE_SHEET } from "./sheets.ts";
import { warnOfScripts, warnOfStyles } from "./unsupported.ts";
import { widgetMaker } from "./widgets.ts";

/** A tree, and what a tool knows of it that HTML cannot say. */
export interface Source {
  root: Element;
  /** The tables whose column widths hold even where they cut words. */
  exactTables?: Element[];
  /** More rows for the only table, each like its last. */
  moreRows?: string[][];
  /** The links between the files that it was joined from. */
  fileLinks?: FileLink[];
}

export interface Boxes {
  content: Content;
  noteCount: number;
  /** All the text that will be set, and all the styles in use. */
  texts: string[];
  styles: Set<Style>;
}

export interface Preparation extends Omit<HouseOptions, "moreRows"> {
  theme: Theme;
  /** Adds a table of contents where the document asks for none. */
  toc?: boolean;
  /** Whether the content starts on the document's cover. */
  hasCover: boolean;
  numbering?: boolean;
  baseUrl?: string;
  /** The TeX of each formula, to which numbering may add. */
  formulas: Map<Element, string>;
  earlierAnchors: Set<string>;
  earlierNumbers?: Numbers;
}

export interface Prepared {
  anchors: Anchors;
  contents: Element[];
  numbers: Numbers | undefined;
}

/** Changes the tree, and so comes before its cascade is opened. */
export function prepare({ root, moreRows, fileLinks = [] }: Source, options: Preparation): Prepared {
  const { language, hasCover, formulas, earlierNumbers, baseUrl } = options;
  const [body = root] = childElements(root, "body");
  const asked = followComments(body);
  const sections = sectionHeadings(body, hasCover);
  const toNumber = earlierNumbers?.top ? sectionHeadings(body, false, false) : sections;
  const contents = asked.length === 0 && options.toc ? insertContents(sections[0], language, hasCover) : asked;
  titleAlerts(body, language);
  if (options.theme === "house") classifyForHouse(root, { ...options, moreRows });
  const anchors = nameAnchors(root, options.earlierAnchors);
  followFileLinks(fileLinks, anchors);
  if (baseUrl) resolveLinks(body, baseUrl);
  const numbers = options.numbering
    ? numberParts(body, { sections: toNumber, formulas, language }, anchors, earlierNumbers)
    : undefined;
  return { anchors, contents, numbers };
}

/** The house look is one, with a doctype or without. */
export function defaultSheet(root: Element, theme: Theme): string {
  return theme === "house" ? browserSheet() + ADDITIONS_SHEET + HOUSE_SHEET : browserSheet(root) + ADDITIONS_SHEET;
}

export function boxesOf(source: Source, { anchors, contents, numbers }: Prepared, surroundings: Surroundings): Boxes {
  const { root, exactTables = [], moreRows } = source;
  const { cascade, firstOrder, earlierNotes, warn } = surroundings;
  const [body] = childElements(root, "body");
  const rootStyle = cascade.styleOf(root, cascade.initial);
  const bodyStyle = body ? cascade.styleOf(body, rootStyle) : rootStyle;
  fillReferences(body ?? root, anchors, numbers, surroundings);
  for (const each of contents) fillContents(each, body, anchors, (heading) => !!shownStyle(heading, cascade));
  const notes = childElements(root, "section").flatMap((section) => childElements(section));
  const job: Job = {
    ...surroundings,
    anchors,
    order: firstOrder,
    counters: new Counters(),
    formats: counterFormats(cascade.counterStyles, warn),
    quoteDepth: 0,
    notes: new Map(notes.map((element) => [attribute(element, "data-note")!, { element }])),
    noteCount: 0,
    noteDepth: 0,
    bodyStyle,
    targets: new Map(),
    insideMarkers: new Set(),
    deferred: [],
    texts: [],
    styles: new Set(),
    reduced: new Map(),
    widgetOf: surroundings.form && widgetMaker(root, surroundings.form, warn),
    addChildren,
    containerBox,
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
  warnOfScripts(root, warn);
  warnOfStyles(job.styles, warn);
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
