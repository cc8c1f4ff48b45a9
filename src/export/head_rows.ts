import type { Passage } from "../analyze/join_pages.ts";
import { shareOf } from "../analyze/statistics.ts";
import { isFigure } from "../analyze/tables/cells.ts";

/** How many rows title a table's columns: none if the first has figures, and more where titles span. */
export function headRowsOf({ cells, spans = [] }: Pick<Passage, "cells" | "spans">): number {
  const isAmount = (text: string): boolean => isFigure(text) && !/^(?:19|20)\d\d\b/.test(text);
  const isData = (row: string[]): boolean => shareOf(row.slice(1).filter(Boolean), isAmount) >= 0.5;
  if (isData(cells![0])) return 0;
  const depth = Math.max(
    1,
    ...spans.filter(({ row }) => row === 0).map((span) => span.column_span > 1 ? 2 : span.row_span),
  );
  const data = cells!.slice(0, depth).findIndex(isData);
  return Math.min(data < 0 ? depth : data, cells!.length - 1);
}
