import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { documentId, source } from "../../executor/fields.ts";
import { positionResult } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { ALIGNMENTS } from "../../model/style.ts";
import { styleFields } from "./shared.ts";

const input = () => ({
  document_id: documentId,
  html: z.string().optional(),
  rows: z.array(z.array(z.string().nullable())).min(1).optional(),
  source: source().optional(),
  header: z.boolean().describe("false: the first row is data").optional(),
  column_widths: z.array(z.number().min(0)).optional(),
  align: z.array(z.enum(ALIGNMENTS)).optional(),
  ...styleFields(),
});

export const addTable = defineTool({
  name: "add_table",
  tier: "core",
  risk: "caution",
  description: "Add a table from html, rows or a CSV source. Its header repeats on each page.",
  input,
  result: positionResult,
  async run(args, context) {
    const given = (["html", "rows", "source"] as const).filter((name) => args[name] !== undefined);
    if (given.length !== 1) {
      throw new Failure(`add_table takes one of html, rows and source, and got ${given.join(" and ") || "none"}`);
    }
    const [{ addContent }, { tableSource }] = await Promise.all([
      import("./add_content.ts"),
      import("./table_source.ts"),
    ]);
    const { document_id, css, theme = "house" } = args;
    return addContent(document_id, context, { ...await tableSource(args, context), css, theme, hasLines: true });
  },
});
