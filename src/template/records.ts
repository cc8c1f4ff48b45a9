import { Failure, messageOf, quote } from "../base/failure.ts";
import { isRecord, parseData, parseJson } from "../base/parse_data.ts";

/** One document's data, or why there is none: a bad record must not stop the rest. */
export type DataRecord =
  & { place: string; warning?: string }
  & ({ data: Record<string, unknown> } | { problem: string });

/** By the file's name: CSV, JSON Lines, or a list in JSON or YAML. Without a known extension, by its first character. */
export async function parseRecords(text: string, name: string): Promise<DataRecord[]> {
  const extension = name.match(/\.(csv|tsv|jsonl|ndjson|json|ya?ml)$/i)?.[1].toLowerCase() ??
    { "{": "jsonl", "[": "json" }[text.trimStart()[0]] ?? "csv";
  if (extension.endsWith("sv")) return await fromCsv(text, name);
  if (/^(jsonl|ndjson)$/.test(extension) && !text.trimStart().startsWith("[")) return fromLines(text);
  const list = await parseData(text, name);
  if (!Array.isArray(list)) throw new Failure(`${name} is not a list of records`, "for one document, use --data");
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

async function fromCsv(text: string, name: string): Promise<DataRecord[]> {
  const { parseCsv } = await import("../markup/csv.ts");
  const { rows: [header, ...rows], rowNumbers } = parseCsv(text, name);
  const twice = header.toSorted().find((column, at, sorted) => column && column === sorted[at + 1]);
  if (twice) throw new Failure(`${name} has two columns named ${quote(twice)}`, "rename one");
  const width = header.findLastIndex(Boolean) + 1;
  // `Order ID` is also `order_id`, so that a template need not follow a spreadsheet's spelling.
  const aliases = header.map((column) => column.toLowerCase().replace(/[\s-]+/g, "_"));

  return rows.map((cells, at): DataRecord => {
    const place = `row ${rowNumbers[at + 1]}`;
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
    return { place, data, ...isTotal && { warning: "it is the total of the rows above, and gets a PDF like them" } };
  });
}

/** A customer may be called Total, so a column must add up as well. */
function isTotalsRow(cells: string[], above: string[][]): boolean {
  const addsUp = (cell: string, column: number): boolean =>
    Number(cell) !== 0 && Math.abs(above.reduce((sum, row) => sum + Number(row[column]), 0) - Number(cell)) < 0.005;
  return cells.some((cell) => /^((grand )?totals?|sum|summe|gesamt|totale|合計|合计):?$/i.test(cell)) &&
    cells.some(addsUp);
}

/** A column named `customer.name` fills `{{ customer.name }}`. */
function assign(data: Record<string, unknown>, column: string, value: string): void {
  const [, parent, rest] = column.match(/^(\w+)\.(\w.*)$/) ?? [];
  const inner = parent && (data[parent] ??= Object.create(null));
  if (isRecord(inner)) assign(inner, rest, value);
  else data[column] = value;
}
