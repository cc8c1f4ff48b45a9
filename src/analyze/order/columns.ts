import { type Box, enclose, heightOf, middleX, touches } from "../../model/box.ts";
import type { TableBlock } from "../../model/page_layout.ts";
import { splitWhere } from "../split_where.ts";
import { median, quantile } from "../statistics.ts";
import { areTextColumns, type Sheet } from "./column_evidence.ts";
import { type Band, buildBands, findGutters } from "./gutters.ts";
import type { Word } from "./words.ts";

/** A table that was found by its rules, as a box on the turned page. */
export interface PlacedTable extends Box {
  table: TableBlock;
  /** That of its first word. */
  order: number;
}

export type Item = Word | PlacedTable;

// In ems, of clear space across both columns.
const PARAGRAPH_GAP = 0.9;
const SECTION_GAP = 2.5;

// These keep the cost in proportion on a page of scattered words, such as a map.
const MOST_GUTTERS_TRIED = 24;
const MOST_TRIMS = 8;
const MOST_PASSES = 12;

export function isWord(item: Item): item is Word {
  return "glyphs" in item;
}

function itemsOf(bands: Band<Item>[]): Item[] {
  return bands.flatMap((band) => band.items);
}

function drawnBefore(first: Band<Item>[], then: Band<Item>[]): boolean {
  const last = itemsOf(first).reduce((latest, item) => Math.max(latest, item.order), -1);
  return then.every((band) => band.items.every((item) => item.order > last));
}

/** Where a band starts on the far side of the gutter, measured from the gutter; Infinity if it has nothing there. */
function farStart({ items }: Band<Item>, x: number, rightToLeft: boolean): number {
  return items.reduce((nearest, item) => {
    const distance = rightToLeft ? x - item.right : item.left - x;
    return distance > 0 ? Math.min(nearest, distance) : nearest;
  }, Infinity);
}

/** Drops the titles, running heads and page numbers that happen to leave the gutter clear. */
function trimEnds(run: Band<Item>[], next: Band<Item> | undefined, x: number, em: number, sheet: Sheet): Band<Item>[] {
  const starts = new Map(run.map((band) => [band, farStart(band, x, sheet.rightToLeft)]));
  const edge = quantile([...starts.values()].filter(Number.isFinite), 0.25);
  const strays = (chunk: Band<Item>[]): boolean =>
    chunk.length <= 4 && chunk.every((band) => Math.abs(starts.get(band)! - edge) > 2 * em && band.items.every(isWord));
  const chunks = splitWhere(run, (above, band) => band.top - above.bottom > PARAGRAPH_GAP * em);
  const hasFar = (band: Band<Item>): boolean => Number.isFinite(starts.get(band));
  const allFar = (band: Band<Item>): boolean => band.items.every((item) => middleX(item) > x !== sheet.rightToLeft);
  const leads = (): boolean => chunks[0].every(allFar) && drawnBefore(chunks[0], chunks.slice(1).flat());
  for (let left = MOST_TRIMS; left > 0 && chunks.length > 1 && (strays(chunks[0]) || leads()); left--) chunks.shift();
  for (let left = MOST_TRIMS; left > 0 && chunks.length > 1; left--, next = chunks.pop()![0]) {
    if (!chunks.at(-1)!.some(hasFar) && drawnBefore(chunks.slice(0, -1).flat(), chunks.at(-1)!)) continue;
    if (!strays(chunks.at(-1)!)) break;
    const tail = enclose(chunks.at(-1)!), gapAbove = tail.top - enclose(chunks.at(-2)!).bottom;
    const inFooter = tail.top > sheet.page.bottom - 0.13 * heightOf(sheet.page) && heightOf(tail) < 3 * em;
    if (!inFooter && !(next && next.top - tail.bottom < gapAbove)) break;
  }
  return chunks.flat();
}

/** Columns start afresh under a wide gap, if all that is above it was drawn first. */
function splitSections(run: Band<Item>[], gap: number): Band<Item>[][] {
  const orders = run.map((band) => band.items.map((item) => item.order));
  const firstFrom = orders.map((band) => band.reduce((a, b) => Math.min(a, b), Infinity));
  for (let i = run.length - 2; i >= 0; i--) firstFrom[i] = Math.min(firstFrom[i], firstFrom[i + 1]);
  let at = 0, lastAbove = -1;
  return splitWhere(run, (above, band) => {
    lastAbove = orders[at++].reduce((a, b) => Math.max(a, b), lastAbove);
    return band.top - above.bottom > gap && lastAbove < firstFrom[at];
  });
}

function sectionsToTry(run: Band<Item>[], x: number, em: number, { rules }: Sheet): Band<Item>[][] {
  const sections = splitSections(run, SECTION_GAP * em), span = enclose(run);
  // Two addresses side by side may share their gutter with a table. Many such pairs are the rows of one.
  const pairs = splitSections(run, PARAGRAPH_GAP * em).filter((part) => part.length >= 3 && part.length < run.length);
  const ruled = rules.filter((rule) => rule.left < x && rule.right > x && touches(rule, span, em)).length > 1;
  const twoAbreast = (part: Band<Item>[]): boolean =>
    findGutters(part, 2 * em).filter(({ first, last }) => last - first === part.length - 1).length === 1;
  return pairs.length > 2 || ruled ? sections : [...sections, ...pairs.filter(twoAbreast)];
}

/** What is above a pair of columns, the two columns, and what is below them. */
function cutAtColumns(items: Item[], sheet: Sheet): Item[][] | undefined {
  const em = median(items.filter(isWord).map((word) => word.size));
  if (!em) return undefined;
  const bands = buildBands(items);
  for (const { x, first, last } of findGutters(bands, em).slice(0, MOST_GUTTERS_TRIED)) {
    const run = trimEnds(bands.slice(first, last + 1), bands[last + 1], x, em, sheet);
    for (const section of sectionsToTry(run, x, em, sheet)) {
      const { left = [], right = [] } = Object.groupBy(
        itemsOf(section),
        (item) => middleX(item) < x ? "left" : "right",
      );
      if (!areTextColumns(left.filter(isWord), right.filter(isWord), x, sheet)) continue;
      const above = bands.slice(0, bands.indexOf(section[0])), below = bands.slice(above.length + section.length);
      return [itemsOf(above), ...(sheet.rightToLeft ? [right, left] : [left, right]), itemsOf(below)];
    }
  }
}

/** Regions in reading order, each of which reads from top to bottom. */
export function splitIntoRegions(items: Item[], sheet: Sheet): Item[][] {
  let regions = [{ items, whole: false }];
  for (let pass = 0; pass < MOST_PASSES && regions.some(({ whole }) => !whole); pass++) {
    regions = regions.flatMap((region): typeof regions => {
      const parts = region.whole ? undefined : cutAtColumns(region.items, sheet);
      return parts?.map((items) => ({ items, whole: false })) ?? [{ ...region, whole: true }];
    });
  }
  return regions.map(({ items }) => items);
}
