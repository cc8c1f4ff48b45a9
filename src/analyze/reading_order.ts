import { type Box, enclose, holdsMiddleOf, invert, touches, transformBox } from "../model/box.ts";
import type { PageContent } from "../model/page_content.ts";
import type { LayoutBlock } from "../model/page_layout.ts";
import { RIGHT_TO_LEFT } from "../model/scripts.ts";
import { findAlignedTables } from "./order/aligned_tables.ts";
import type { Sheet } from "./order/column_evidence.ts";
import { isWord, type Item, type PlacedTable, splitIntoRegions } from "./order/columns.ts";
import { splitByDirection } from "./order/directions.ts";
import { withDrawnBullets } from "./order/drawn_bullets.ts";
import { findGrids, horizontalRules } from "./order/grids.ts";
import { buildParagraphs } from "./order/paragraphs.ts";
import { buildRows } from "./order/rows.ts";
import { cellsOfGrid } from "./order/ruled_table.ts";
import { toTable } from "./order/table_cells.ts";
import { type Layer, turnedInto } from "./order/turned_cells.ts";
import { buildWords, type Word } from "./order/words.ts";
import { splitWhere } from "./split_where.ts";
import { shareOf } from "./statistics.ts";

function isRightToLeft(words: Word[]): boolean {
  const share = shareOf(words, (word) => RIGHT_TO_LEFT.test(word.text));
  return share > 0 && share > shareOf(words, (word) => /\p{L}/u.test(word.text)) / 2;
}

/** Takes the words in grids out of `words`, and with them the lines of `others` that are turned to fit a cell. */
function liftRuledTables({ words, turn }: Layer, others: Layer[], rules: Box[], sheet: Sheet): Item[] {
  const tables: PlacedTable[] = [];
  for (const grid of findGrids(rules, sheet.rules)) {
    const inside = words.filter((word) => holdsMiddleOf(grid, word));
    if (inside.length === 0) continue;
    const guests = others.map((other) => turnedInto(grid, turn, other));
    const cells = cellsOfGrid(grid, inside.concat(guests.flatMap(({ lines }) => lines)));
    if (!cells) continue;
    words = words.filter((word) => !holdsMiddleOf(grid, word));
    others.forEach((other, i) => other.words = guests[i].rest);
    const table = { ...toTable(cells, sheet.rightToLeft), box: transformBox(grid, invert(turn)) };
    tables.push({ ...enclose([grid]), table, order: inside[0].order });
  }
  return [...words, ...tables];
}

function blocksOfWords(words: Word[], { rules, rightToLeft }: Sheet): LayoutBlock[] {
  const rows = buildRows(words);
  let done = 0;
  return findAlignedTables(rows, rules).flatMap((found): LayoutBlock[] => {
    const before = rows.slice(done, found.start);
    done = found.end;
    const blocks = "cells" in found
      ? [toTable(found.cells, rightToLeft)]
      : found.stacks.flatMap((stack) => buildParagraphs(stack, rightToLeft));
    return [...buildParagraphs(before, rightToLeft), ...blocks];
  }).concat(buildParagraphs(rows.slice(done), rightToLeft));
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
  const layers = splitByDirection(glyphs).map(({ turn, placed }) => ({ turn, words: buildWords(placed) }));
  return layers.flatMap((direction, i) => {
    const { words } = direction;
    const square = direction.turn[0] * direction.turn[1] === 0;
    const rules = square ? content.rules.map((rule) => transformBox(rule, direction.turn)) : [];
    const sheet = {
      page: transformBox(page, direction.turn),
      rules: horizontalRules(rules),
      rightToLeft: isRightToLeft(words),
    };
    return splitIntoRegions(liftRuledTables(direction, layers.slice(i + 1), rules, sheet), sheet)
      .flatMap((region) => blocksOfRegion(region, sheet));
  });
}
