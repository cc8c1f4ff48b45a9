// The labels of a chart line up as a table's cells do, and its bars and grid lines cross as rules do.
import { type Box, coveredShare, enclose, heightOf, touches, widthOf } from "../../model/box.ts";
import type { Sheet } from "../order/column_evidence.ts";
import { splitWhere } from "../split_where.ts";
import { shareOf } from "../statistics.ts";
import { type Cell, densityOf, extentOf, textOf } from "./cells.ts";

const FEWEST_TICKS = 4;
const LONGEST_LEGEND = 40;

/** The cells of a column that count down in equal steps. */
function axisOf(column: Cell[]): Cell[] {
  const ticks = column.toSorted((a, b) => a.row - b.row)
    .map((cell) => ({ cell, value: Number(textOf(cell).replace("−", "-").replace(/[\p{Sc}%,. ]/gu, "") || NaN) }));
  const runs = splitWhere(
    ticks,
    (above, { value }, run) =>
      !(value < above.value) || (run.length > 1 && above.value - value !== run[0].value - run[1].value),
  );
  return runs.filter((run) => run.length >= FEWEST_TICKS).flatMap((run) => run.map(({ cell }) => cell));
}

function hasBareAxis(cells: Cell[]): boolean {
  const axis = new Set([...Map.groupBy(cells, ({ column }) => column).values()].flatMap(axisOf));
  const rows = new Set([...axis].map(({ row }) => row)), columns = new Set([...axis].map(({ column }) => column));
  const beside = cells.filter((cell) => rows.has(cell.row) && !axis.has(cell));
  return axis.size > 0 && beside.length <= 0.5 * rows.size * (extentOf(cells).columns - columns.size);
}

/** Whether nearly every text has a swatch or a stroke just before it. */
function isLegend(cells: Cell[], marks: Box[]): boolean {
  return cells.length <= LONGEST_LEGEND &&
    shareOf(
        cells,
        ({ words: [word] }) =>
          marks.some((mark) =>
            widthOf(mark) < 4 * word.size && mark.right < word.left + 1 && mark.right > word.left - word.size &&
            mark.top > word.top - 0.1 * word.size && mark.bottom < word.bottom + 0.1 * word.size
          ),
      ) > 0.7;
}

export function isChart(cells: Cell[], { rules, drawings }: Sheet): boolean {
  const scattered = densityOf(cells) < 0.75;
  if (scattered && !cells.some((cell) => /\p{L}/u.test(textOf(cell)))) return true;
  if (hasBareAxis(cells) || isLegend(cells, [...rules, ...drawings])) return true;
  const words = cells.flatMap((cell) => cell.words), box = enclose(words), em = words[0].size;
  // Neither a rounded frame or band, nor a tick in a cell.
  const curves = drawings.filter((drawing) =>
    touches(drawing, box) && Math.max(widthOf(drawing), heightOf(drawing)) > 2 * em &&
    !(drawing.left < box.left && drawing.right > box.right)
  );
  return scattered && coveredShare(box, curves) > 0.2;
}
