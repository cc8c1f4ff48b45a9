import Papa from "papaparse";
import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";

/** In a tie the first wins: a file with tabs or semicolons in every row has its commas in the numbers. */
const SEPARATORS = ["\t", ";", ",", "|"];
const SAMPLED_ROWS = 100;

export interface Sheet {
  /** What stood above the header, a line each. */
  titles: string[];
  /** The header first. Cells are trimmed; blank rows, and blank columns at the edges, are gone. */
  rows: string[][];
  /** The number of each of `rows` as a spreadsheet shows it. */
  rowNumbers: number[];
}

export function parseCsv(source: string, name: string): Sheet {
  const rows: string[][] = [];
  const rowNumbers: number[] = [];
  checkLength(source, name);
  const delimiter = eachRow(source, name, (cells, number) => {
    rows.push(cells);
    rowNumbers.push(number);
  });
  return sheetOf(rows, rowNumbers, name, delimiter);
}

/** Refuses a file with too many rows, and keeps none of them to find that out. */
export function checkLength(source: string, name: string): void {
  const lineEnds = /\r\n?|\n/g;
  for (let lines = 0; lines < LIMITS.tableRows; lines++) if (!lineEnds.test(source)) return;
  let count = 0;
  eachRow(source, name, () => checkRowLimit(++count, name));
}

/** Visits the rows that are not blank, and gives the separator. */
function eachRow(source: string, name: string, visit: (cells: string[], number: number) => void): string {
  const normal = source.replace(/\r\n?/g, "\n");
  // Excel's own way to name the separator.
  const [hint = "", named] = normal.match(/^"?sep=(.)"?\n/i) ?? [];
  const text = normal.slice(hint.length);
  const delimiter = named ?? separatorOf(text);
  let number = 0;
  Papa.parse(tidyQuotes(text, delimiter), {
    delimiter,
    newline: "\n",
    // That mode begins by cutting the whole text into lines.
    fastMode: false,
    step({ data, errors }: { data: string[]; errors: unknown[] }): void {
      number++;
      if (errors.length) {
        throw new Failure(
          `${name}, row ${number}: a quoted value is not closed where it should be`,
          'write a quote within it as ""',
        );
      }
      const cells = data.map((cell) => cell.trim());
      if (cells.some(Boolean)) visit(cells, number);
    },
  });
  return delimiter;
}

export function checkRowLimit(count: number, name: string): void {
  if (count <= LIMITS.tableRows + SAMPLED_ROWS) return;
  throw new Failure(`${name} has more than the limit of ${LIMITS.tableRows} rows`, "split it into several files");
}

/** `rows` are those that are not blank. */
export function sheetOf(rows: string[][], rowNumbers: number[], name: string, delimiter: string): Sheet {
  if (rows.length === 0) throw new Failure(`${name} has no rows`);
  const titleCount = countTitles(rows);
  const titles = rows.splice(0, titleCount).map((row) => row.filter(Boolean).join(`${delimiter} `));
  return { titles, rows: withoutBlankEdges(rows), rowNumbers: rowNumbers.slice(titleCount) };
}

/** People type a space after the separator, which would turn the quote that follows into text. */
function tidyQuotes(text: string, delimiter: string): string {
  if (!text.includes(`${delimiter} "`)) return text;
  const before = `(?<=^|[\\n\\x${delimiter.charCodeAt(0).toString(16).padStart(2, "0")}])`;
  return text.replace(new RegExp(`${before} *("[^"]*(?:""[^"]*)*")`, "g"), "$1");
}

/** The separator that gives the most rows the same number of cells. */
function separatorOf(text: string): string {
  const scores = SEPARATORS.map((delimiter) => {
    const sample = tidyQuotes(text.slice(0, 1 << 18), delimiter);
    const rows: string[][] =
      Papa.parse(sample, { delimiter, newline: "\n", preview: SAMPLED_ROWS, skipEmptyLines: "greedy" }).data;
    const counts = rows.map((row) => row.length).filter((count) => count > 1);
    // A separator that half of the rows lack is only punctuation.
    return counts.length * 2 <= rows.length && delimiter !== ","
      ? -1
      : counts.filter((count) => count === commonest(counts)).length;
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))];
}

function commonest(values: number[]): number {
  const frequency = (value: number): number => values.filter((other) => other === value).length;
  return [...new Set(values)].reduce((best, value) => frequency(value) > frequency(best) ? value : best, 0);
}

/** Leading rows with one cell, or with far fewer than the rest, are a title above the header. */
function countTitles(rows: string[][]): number {
  const sample = rows.slice(0, SAMPLED_ROWS);
  const filled = sample.map((row) => row.filter(Boolean).length);
  const widest = Math.max(...filled);
  const usualLength = commonest(sample.map((row) => row.length));
  // Over two columns, a header with an empty corner has one cell too.
  const firstColumn = Math.min(...sample.map((row) => row.findIndex(Boolean)));
  const isCornered = (at: number): boolean => widest === 2 && !sample[at][firstColumn];
  const isTitle = (at: number): boolean =>
    (filled[at] === 1 && !isCornered(at)) || (sample[at].length < usualLength && filled[at] * 2 <= widest);
  const header = sample.findIndex((_, at) => !isTitle(at));
  // A lone wide row among single cells is a ragged row, and no header.
  return header > 0 && filled.slice(header).filter((count) => count > 1).length * 2 > sample.length - header &&
      header < sample.length - 1
    ? header
    : 0;
}

function withoutBlankEdges(rows: string[][]): string[][] {
  let [first, end] = [Infinity, 0];
  for (const row of rows) {
    first = Math.min(first, row.findIndex(Boolean));
    end = Math.max(end, row.findLastIndex(Boolean) + 1);
  }
  return rows.map((row) => first > 0 || row.length > end ? row.slice(first, end) : row);
}
