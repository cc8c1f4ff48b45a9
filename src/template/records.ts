import { Failure, messageOf, quote } from "../base/failure.ts";
import { isRecord, parseData, parseJson } from "../base/parse_data.ts";
import type { Sheet } from "../markup/csv.ts";

export interface GoodRecord {
  /** Where it stands in its file. */
  place: string;
  data: Record<string, unknown>;
  /** A group's key. */
  label?: string;
  /** A spreadsheet's last row, which adds up the others. */
  isTotal?: boolean;
}

/** One document's data, or why there is none: a bad record must not stop the rest. */
export type DataRecord = GoodRecord | { place: string; problem: string };

/** By the file's name: CSV, JSON Lines, or a list in JSON or YAML. Without a known extension, by its first character. */
export async function parseRecords(text: string, name: string): Promise<DataRecord[]> {
  const extension = name.match(/\.(csv|tsv|jsonl|ndjson|json|ya?ml)$/i)?.[1].toLowerCase() ??
    { "{": "jsonl", "[": "json" }[text.trimStart()[0]] ?? "csv";
  if (/^\s*```/.test(text)) throw new Failure(`${name} starts with a Markdown fence`, "remove the ``` lines around it");
  if (extension.endsWith("sv")) return fromSheet((await import("../markup/csv.ts")).parseCsv(text, name), name);
  if (/^(jsonl|ndjson)$/.test(extension) && !text.trimStart().startsWith("[")) return fromLines(text);
  const list = await parseData(text, name);
  if (!Array.isArray(list)) throw new Failure(`${name} is not a list of records`, "for one document, use --data");
  return fromList(list);
}

export function fromList(list: unknown[]): DataRecord[] {
  return list.map((value, at) => recordOf(value, `item ${at + 1}`));
}

function recordOf(value: unknown, place: string): DataRecord {
  return isRecord(value) ? { place, data: value } : { place, problem: "it is not a map of names to values" };
}

function fromLines(text: string): DataRecord[] {
  return text.split(/\r\n?|\n/).flatMap((line, at) => {
    const place = `line ${at + 1}`;
    try {
      return line.trim() ? recordOf(parseJson(line, "it"), place) : [];
    } catch (error) {
      return { place, problem: messageOf(error) };
    }
  });
}

/** `Order ID` is also `order_id`, so that a template need not follow a spreadsheet's spelling. */
export function aliasOf(column: string): string {
  return column.toLowerCase().replace(/[\s-]+/g, "_");
}

export function fromSheet({ rows: [header, ...rows], rowNumbers }: Sheet, name: string): DataRecord[] {
  if (isUpperHeader(header, rows)) {
    throw new Failure(`${name} has two header rows`, `remove row ${rowNumbers[0]}, so that one row names the columns`);
  }
  const twice = header.toSorted().find((column, at, sorted) => column && column === sorted[at + 1]);
  if (twice) throw new Failure(`${name} has two columns named ${quote(twice)}`, "rename one");
  const width = header.findLastIndex(Boolean) + 1;
  const aliases = header.map(aliasOf);

  return rows.map((cells, at): DataRecord => {
    const place = `row ${rowNumbers[at + 1]}`;
    if (at === 0 && isUnitsRow(cells, rows.slice(1))) {
      return { place, problem: "it holds units under the header, and no values; remove it" };
    }
    if (cells.slice(width).some(Boolean)) {
      return {
        place,
        problem: `it has more values than the header's ${width}; quote a value that holds the separator`,
      };
    }
    const data: Record<string, unknown> = Object.create(null);
    for (const names of [aliases, header]) {
      cells.forEach((cell, column) => names[column] && assign(data, names[column], cell));
    }
    const isTotal = at === rows.length - 1 && isTotalsRow(cells, rows.slice(0, -1));
    return { place, data, ...isTotal && { isTotal } };
  });
}

const NUMBER = /^[-+]?\d[\d.,]*$/;

/** Names for groups of columns, with gaps between them, above a row of words that numbers follow. */
function isUpperHeader(header: string[], [words, values]: string[][]): boolean {
  return !!values && words.length > 2 && header.filter(Boolean).length * 2 <= words.length &&
    words.every((cell) => /\p{L}/u.test(cell)) && values.some((cell) => NUMBER.test(cell));
}

/** Nothing over the columns of text, and short words over those of numbers. */
function isUnitsRow(cells: string[], below: string[][]): boolean {
  const isUnit = (cell: string, column: number): boolean =>
    /^\D{1,10}$/.test(cell) && below.every((row) => NUMBER.test(row[column] ?? ""));
  return below.length > 1 && cells.includes("") && cells.every((cell, column) => !cell || isUnit(cell, column));
}

/** A customer may be called Total, so a column must add up as well: with a decimal point, or with a comma. */
function isTotalsRow(cells: string[], above: string[][]): boolean {
  const addsUp = (column: number, notNumber: RegExp): boolean => {
    const numberIn = (row: string[]): number => Number((row[column] ?? "").replace(notNumber, "").replace(",", "."));
    const rest = above.reduce((sum, row) => sum - numberIn(row), numberIn(cells));
    return numberIn(cells) !== 0 && Math.abs(rest) < 0.005;
  };
  return cells.some((cell) => /^((grand )?totals?|sum|summe|gesamt|totale|合計|合计):?$/i.test(cell)) &&
    cells.some((_, column) => addsUp(column, /[\s,'’\p{Sc}]/gu) || addsUp(column, /[\s.\p{Sc}]/gu));
}

/** A column named `customer.name` fills `{{ customer.name }}`. */
function assign(data: Record<string, unknown>, column: string, value: string): void {
  const [, parent, rest] = column.match(/^(\w+)\.(\w.*)$/) ?? [];
  const inner = parent && (data[parent] ??= Object.create(null));
  if (isRecord(inner)) assign(inner, rest, value);
  else data[column] = value;
}
