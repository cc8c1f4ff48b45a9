import { toValue } from "liquidjs";
import { Failure, quote } from "../base/failure.ts";
import { nearest } from "../base/nearest.ts";
import { isRecord } from "../base/parse_data.ts";
import { aliasOf, type DataRecord, type GoodRecord } from "./records.ts";

/** Records as the lines of a document. One that cannot be read stops them all, as some document would lack a line. */
export function linesOf(records: DataRecord[], name: string, warn: (message: string) => void): GoodRecord[] {
  return records.flatMap((record) => {
    if ("problem" in record) throw new Failure(`${name}, ${record.place}: ${record.problem}`);
    if (record.isTotal) warn(`${name}, ${record.place}: it is the total of the rows above, and is left out`);
    return record.isTotal ? [] : record;
  });
}

/** A record for each value of the columns, in the order of their first lines: that line's values, and all as `rows`. */
export function groupsOf(lines: GoodRecord[], columns: string[], name: string): GoodRecord[] {
  for (const column of columns) {
    if (lines.length === 0 || lines.some(({ data }) => valueAt(data, column) !== undefined)) continue;
    const known = Object.keys(lines[0].data);
    throw new Failure(`${name} has no column ${quote(column)} to group by`, `did you mean ${nearest(column, known)}?`);
  }
  const keysOf = ({ data, place }: GoodRecord): string[] =>
    columns.map((column) => {
      const value = toValue(valueAt(data, column)) ?? "";
      if (typeof value !== "object" && value !== "") return String(value);
      throw new Failure(
        `${name}, ${place}: it has no ${column}, so it belongs to no group`,
        `give every line its ${column}, or remove the line`,
      );
    });
  return [...Map.groupBy(lines, (line) => JSON.stringify(keysOf(line))).values()].map((group) => {
    const [first] = group;
    const label = keysOf(first).join(", ");
    const data = { ...first.data, rows: group.map((line) => line.data) };
    return { place: `${columns.join(", ")} ${label} (from ${first.place})`, label, data };
  });
}

function valueAt(data: Record<string, unknown>, column: string): unknown {
  const [, parent, rest] = column.match(/^(\w+)\.(.+)$/) ?? [];
  const own = [column, aliasOf(column)].find((key) => Object.hasOwn(data, key));
  return own !== undefined ? data[own] : isRecord(data[parent]) ? valueAt(data[parent], rest) : undefined;
}
