// CSS Paged Media 3, 5: the content of the margin boxes.
import type { PageStyles } from "../css/mod.ts";
import type { Box, MarginBoxName, PageFacts, PageKind, PageRules } from "../model/box_tree.ts";
import type { ContentPart, Style } from "../model/computed_style.ts";
import { containerBox } from "./containers.ts";
import { contentOf } from "./generated.ts";
import type { Job } from "./job.ts";
import { ARTIFACT } from "./tags.ts";

/** Enough pages to meet the rules of `:first`, `:left`, `:right` and the usual `:nth()`. */
const PAGES_TRIED = 6;
const NO_FACTS: PageFacts = { page: 1, pages: 1, pageOf: () => undefined, named: () => undefined };

/** To be called once every element has its boxes. */
export function pageRulesOf(root: Style, job: Job): (kind: PageKind) => PageRules {
  const made = new Map<PageStyles, PageRules>();
  const rulesOf = (kind: PageKind): PageRules => {
    const styles = job.cascade.pageStyles(kind, root);
    if (!made.has(styles)) made.set(styles, withMarginBoxes(styles, job));
    return made.get(styles)!;
  };
  // Margin boxes are filled at output. Their fonts, their pictures and their warnings are needed now.
  for (const name of new Set(["", ...[...job.styles].map(({ page }) => page)])) {
    for (let number = 1; number <= PAGES_TRIED; number++) {
      for (const side of ["left", "right"] as const) {
        for (const blank of [false, true]) rulesOf({ name, number, side, blank });
      }
    }
  }
  return rulesOf;
}

function withMarginBoxes({ style, notes, marginBoxes: styles }: PageStyles, job: Job): PageRules {
  job.styles.add(style).add(notes);
  const entries = Object.entries(styles) as [MarginBoxName, Style][];
  if (entries.length === 0) return { style, notes };
  const blocks = entries.map(([name, own]): [MarginBoxName, Style] => [name, { ...own, display: "block" }]);
  const marginBoxes = (facts: PageFacts, within: Job): Partial<Record<MarginBoxName, Box>> =>
    Object.fromEntries(blocks.map(([name, style]) => {
      const children = contentOf(style.content as ContentPart[], style, ARTIFACT, within, facts);
      for (const fill of within.deferred.splice(0)) fill();
      return [name, containerBox({ style, tag: undefined }, children, within)];
    }));
  for (const [, style] of blocks) {
    job.styles.add(style);
    const counted = (style.content as ContentPart[]).find((part) =>
      part.kind === "counter" && !/^pages?$/.test(part.name)
    );
    if (counted && "name" in counted && !("target" in counted && counted.target)) {
      job.warn(`counter(${counted.name}) does not follow the pages in a margin box; hand it over with string-set`);
    }
  }
  marginBoxes(NO_FACTS, job);
  return { style, notes, marginBoxes: (facts) => marginBoxes(facts, { ...job, texts: [], quoteDepth: 0 }) };
}
