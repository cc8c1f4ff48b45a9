import * as z from "zod";
import { decodeText } from "../../base/decode_text.ts";
import { Failure } from "../../base/failure.ts";
import { mmToPoints } from "../../base/units.ts";
import { documentId, source } from "../../executor/fields.ts";
import { type Arguments, type Context, defineTool } from "../../executor/tool.ts";
import type { Surroundings } from "../../markup/html.ts";
import type { Block, Table } from "../../model/blocks.ts";
import { unshield } from "../../model/shield.ts";
import { ALIGNMENTS } from "../../model/style.ts";

const input = () => ({
  document_id: documentId,
  html: z.string().describe("<table>; spans, thead, tfoot, caption and inline styles work").optional(),
  rows: z.array(z.array(z.string().nullable())).min(1).optional(),
  source: source("CSV path or data: URI").optional(),
  header: z.boolean().describe("false: the first row is data").optional(),
  column_widths: z.array(z.number().min(0)).optional(),
  align: z.array(z.enum(ALIGNMENTS)).describe("By column").optional(),
});

export const addTable = defineTool({
  name: "add_table",
  tier: "core",
  risk: "caution",
  description: "Add a table from html, rows or a CSV source. Columns fit their content, numbers align right, " +
    "and the header repeats on each page.",
  input,
  async run(args, context) {
    const given = (["html", "rows", "source"] as const).filter((name) => args[name] !== undefined);
    if (given.length !== 1) {
      throw new Failure(`add_table takes one of html, rows and source, and got ${given.join(" and ") || "none"}`);
    }
    const { addBlocks } = await import("./add_blocks.ts");
    return addBlocks(args.document_id, context, undefined, async (surroundings) => {
      const blocks = args.html === undefined
        ? [await fromCells(args, context)]
        : await fromHtml(args.html, surroundings);
      return blocks.map((block) => block.kind === "table" ? withColumns(block, args) : block);
    });
  },
});

async function fromHtml(html: string, surroundings: Surroundings): Promise<Block[]> {
  const { htmlToBlocks } = await import("../../markup/html.ts");
  const blocks = htmlToBlocks(/^\s*<(tr|thead|tbody)\b/i.test(html) ? `<table>${html}` : html, surroundings);
  const hasCells = (block: Block): boolean =>
    block.kind === "table" && [block.head, block.body, block.foot].some((rows) => rows.some((row) => row.length > 0));
  if (!blocks.some(hasCells)) {
    throw new Failure("html holds no <table> with cells", "for other content use add_markdown");
  }
  return blocks;
}

async function fromCells(
  { rows, source, header = true }: Arguments<ReturnType<typeof input>>,
  context: Context,
): Promise<Table> {
  let [cells, titles] = [rows?.map((row) => row.map((cell) => cell ?? "")) ?? [], [] as string[]];
  if (source) {
    const { parseCsv } = await import("../../markup/csv.ts");
    const { bytes, name } = context.file(source);
    const text = decodeText(bytes, name);
    ({ rows: cells, titles } = parseCsv(text, name));
    if (unshield(text) !== text) [cells, titles] = [cells.map((row) => row.map(unshield)), titles.map(unshield)];
  }
  if (cells.every((row) => row.length === 0)) throw new Failure("rows holds no cells");
  const caption = titles.length ? [{ text: titles.join("\n") }] : undefined;
  return { kind: "table", caption, head: cells.splice(0, Number(header)), body: cells, foot: [] };
}

function withColumns(table: Table, { column_widths, align }: Arguments<ReturnType<typeof input>>): Table {
  const columnWidths = column_widths?.map((mm) => mm ? { points: mmToPoints(mm) } : undefined);
  return {
    ...table,
    columnWidths: columnWidths ?? table.columnWidths,
    exactWidths: !!columnWidths,
    columnAligns: align,
  };
}
