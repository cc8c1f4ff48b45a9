// Shares a table's width among its columns (CSS Tables 3, 3.9.3).
import { sum } from "../sizing.ts";
import type { Column } from "./measure_columns.ts";

/** Where percentages leave nothing for the other columns, the table would like to be as wide as it can. */
export const BOUNDLESS = 1e6;

/** The width at which every column has both its wish and its share. */
export function wishedWidth(columns: Column[]): number {
  const left = 1 - sum(columns.map(({ fraction }) => fraction));
  const plain = sum(columns.map(({ fraction, max }) => fraction ? 0 : max));
  return columns.reduce(
    (most, { fraction, max }) => Math.max(most, fraction ? max / fraction : 0),
    Math.max(sum(columns.map(({ max }) => max)), left > 1e-6 ? plain / left : plain && BOUNDLESS),
  );
}

export function distribute(columns: Column[], width: number): number[] {
  const guess = (wishes: (column: Column) => boolean): number[] =>
    columns.map((column) =>
      column.fraction ? Math.max(column.min, column.fraction * width) : wishes(column) ? column.max : column.min
    );
  let lower = columns.map(({ min }) => min);
  if (width <= sum(lower)) return lower;
  for (const upper of [guess(() => false), guess((column) => column.constrained), guess(() => true)]) {
    if (width <= sum(upper)) {
      const part = (width - sum(lower)) / (sum(upper) - sum(lower));
      return lower.map((least, at) => least + part * (upper[at] - least));
    }
    lower = upper;
  }
  const isFree = ({ fraction, constrained }: Column): boolean => !fraction && !constrained;
  return withExcess(columns, lower, width, [
    (column) => isFree(column) ? column.max : 0,
    (column) => Number(isFree(column)),
    (column) => column.fraction ? 0 : column.max,
    (column) => column.fraction,
    () => 1,
  ]);
}

export function distributeFixed(columns: Column[], width: number): number[] {
  const shares = sum(columns.map(({ fraction }) => fraction * width));
  const scale = shares && Math.max(0, Math.min(1, (width - sum(columns.map(({ max }) => max))) / shares));
  const widths = columns.map(({ fraction, max }) => max + fraction * width * scale);
  return withExcess(columns, widths, width, [
    ({ fraction, constrained }) => Number(!fraction && !constrained),
    ({ fraction, max }) => fraction ? 0 : max,
    ({ fraction }) => fraction,
    () => 1,
  ]);
}

/** What is over goes by the first of the weightings under which any column weighs something. */
function withExcess(columns: Column[], widths: number[], width: number, by: ((column: Column) => number)[]): number[] {
  const weights = by.map((weight) => columns.map(weight)).find((each) => sum(each) > 0) ?? [];
  const each = Math.max(0, width - sum(widths)) / sum(weights);
  return widths.map((own, at) => own + each * weights[at]);
}
