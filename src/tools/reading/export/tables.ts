import { Failure, quote } from "../../../base/failure.ts";
import type { OutputFile } from "../../../executor/tool.ts";
import { toCsv } from "../../../export/csv.ts";
import { headRowsOf } from "../../../export/head_rows.ts";
import { readNumbers } from "../../../export/numbers.ts";
import { toXlsx } from "../../../export/xlsx.ts";
import type { Span } from "../../../model/page_layout.ts";
import { type ExportJob, numbered, readPassages, stemOf } from "./job.ts";

interface Table {
  cells: string[][];
  spans: Span[];
  about: { page_start: number; page_end: number; rows: number; columns: number; first_row: string[] };
}

/** What Excel holds. */
const MOST = { rows: 1_048_576, characters: 32_767 };
const LONGEST_TITLE = 40;

async function readTables(job: ExportJob): Promise<Table[]> {
  const { passages } = await readPassages(job, { comments: false });
  return passages.flatMap(({ cells, spans = [], places }) => {
    if (!cells) return [];
    const size = {
      rows: cells.length,
      columns: cells[0].length,
      first_row: cells[0].map((text) => text.slice(0, LONGEST_TITLE).toWellFormed()),
    };
    return { cells, spans, about: { page_start: places[0].page, page_end: places.at(-1)!.page, ...size } };
  });
}

export async function csvFiles(job: ExportJob): Promise<OutputFile[]> {
  return (await readTables(job)).map(({ cells, about }, i, all) => (
    { name: `${stemOf(job)}-table-${numbered(i, all.length)}.csv`, bytes: toCsv(cells), about }
  ));
}

export async function xlsxFiles(job: ExportJob): Promise<OutputFile[]> {
  const tables = await readTables(job);
  const sheets = tables.map(({ cells, spans, about: { page_start, page_end } }, i) => {
    const name = `Table ${i + 1} (p. ${page_start}${page_end > page_start ? `-${page_end}` : ""})`;
    if (cells.length > MOST.rows || cells.flat().some(({ length }) => length > MOST.characters)) {
      throw new Failure(`${name} has more rows, or a longer cell, than a sheet holds`, "export to csv");
    }
    const headRows = headRowsOf({ cells, spans }), { numbers, guess } = readNumbers(cells, headRows);
    if (guess) {
      job.context.warn(
        `${name} does not show its decimal separator: ${quote(guess.text)} was taken for ${guess.value}`,
      );
    }
    return { name, cells, spans, numbers, headRows };
  });
  const about = { sheets: tables.map(({ about }, i) => ({ name: sheets[i].name, ...about })) };
  return sheets.length > 0 ? [{ name: `${stemOf(job)}.xlsx`, bytes: toXlsx(sheets), about }] : [];
}
