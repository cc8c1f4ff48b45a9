import { touches, transformBox } from "../model/box.ts";
import type { PageContent } from "../model/page_content.ts";
import type { LayoutBlock } from "../model/page_layout.ts";
import { RIGHT_TO_LEFT } from "../model/scripts.ts";
import type { Sheet } from "./order/column_evidence.ts";
import { isWord, type Item, splitIntoRegions } from "./order/columns.ts";
import { splitByDirection } from "./order/directions.ts";
import { withDrawnBullets } from "./order/drawn_bullets.ts";
import { liftLineNumbers } from "./order/line_numbers.ts";
import { buildParagraphs } from "./order/paragraphs.ts";
import { buildRows } from "./order/rows.ts";
import { buildWords, type Word } from "./order/words.ts";
import { splitWhere } from "./split_where.ts";
import { shareOf } from "./statistics.ts";
import { findAlignedTables } from "./tables/aligned_tables.ts";
import { toTable } from "./tables/cells.ts";
import { isChart } from "./tables/charts.ts";
import { withoutOverlaps } from "./tables/clipped_text.ts";
import { horizontalRules } from "./tables/grids.ts";
import { liftRuledTables } from "./tables/lift_ruled_tables.ts";
import { liftTypedLines } from "./tables/typed_lines.ts";

function isRightToLeft(words: Word[]): boolean {
  const share = shareOf(words, (word) => RIGHT_TO_LEFT.test(word.text));
  return share > 0 && share > shareOf(words, (word) => /\p{L}/u.test(word.text)) / 2;
}

function blocksOfWords(words: Word[], sheet: Sheet): LayoutBlock[] {
  const { rules, rightToLeft } = sheet, rows = buildRows(words);
  let done = 0;
  return findAlignedTables(rows, rules).filter((found) => !("cells" in found && isChart(found.cells, sheet))).flatMap(
    (found): LayoutBlock[] => {
      const before = rows.slice(done, found.start);
      done = found.end;
      const blocks = "cells" in found
        ? [toTable(found.cells, rightToLeft)]
        : found.stacks.flatMap((stack) => buildParagraphs(stack, rightToLeft));
      return [...buildParagraphs(before, rightToLeft), ...blocks];
    },
  ).concat(buildParagraphs(rows.slice(done), rightToLeft));
}

function blocksOfRegion(items: Item[], sheet: Sheet): LayoutBlock[] {
  const level = (item: Item): number => isWord(item) ? item.baseline : item.top;
  return splitWhere(items.sort((a, b) => level(a) - level(b)), (a, b) => !isWord(a) || !isWord(b))
    .flatMap((group) => isWord(group[0]) ? blocksOfWords(group as Word[], sheet) : [group[0].table]);
}

/** The paragraphs and tables of a page, in the order in which a person reads them. */
export function readingOrder(content: PageContent, { includeOffPage = false } = {}): LayoutBlock[] {
  const page = { left: 0, top: 0, right: content.width, bottom: content.height };
  const glyphs = withDrawnBullets(content).filter((glyph) => includeOffPage || touches(glyph, page));
  const layers = splitByDirection(glyphs).map(({ turn, placed }) => {
    const { text, rules } = liftTypedLines(placed);
    return { turn, words: withoutOverlaps(buildWords(text)), typedRules: rules };
  });
  return layers.flatMap((direction, i) => {
    const { words } = direction;
    const square = direction.turn[0] * direction.turn[1] === 0;
    const rules = square ? content.rules.map((rule) => transformBox(rule, direction.turn)) : [];
    const sheet = {
      page: transformBox(page, direction.turn),
      rules: horizontalRules([...rules, ...direction.typedRules]),
      drawings: square ? content.drawings.map((drawing) => transformBox(drawing, direction.turn)) : [],
      rightToLeft: isRightToLeft(words),
    };
    const { rest, blocks: numbers } = liftLineNumbers(words, sheet.rules);
    return splitIntoRegions(liftRuledTables({ ...direction, words: rest }, layers.slice(i + 1), rules, sheet), sheet)
      .flatMap((region) => blocksOfRegion(region, sheet)).concat(numbers);
  });
}
