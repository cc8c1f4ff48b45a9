import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { documentId, source } from "../../executor/fields.ts";
import { positionResult } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { markupFields } from "./shared.ts";

const FORMAT = z.enum(["markdown", "html", "text"]);

export const addMarkdown = defineTool({
  name: "add_markdown",
  tier: "core",
  risk: "caution",
  description:
    "The best way to write a document: Markdown with tables, footnotes, code, images, $maths$ and vega-lite fences. \\newpage breaks the page.",
  input: () => ({
    document_id: documentId,
    markdown: z.string().optional(),
    source: source().optional(),
    format: FORMAT.optional(),
    more: z.array(
      z.union([source(), z.strictObject({ name: z.string(), text: z.string(), format: FORMAT.optional() })]),
    )
      .describe("Further files").optional(),
    ...markupFields(),
  }),
  result: positionResult,
  async run({ markdown, format = "markdown", ...args }, context) {
    if ((markdown === undefined) === (args.source === undefined)) {
      throw new Failure("add_markdown takes one of markdown and source");
    }
    return (await import("./add_markup.ts")).addMarkup({ ...args, text: markdown, format }, context);
  },
});
