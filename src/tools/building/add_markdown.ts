import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { documentId, source } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { markupFields } from "./shared.ts";

export const addMarkdown = defineTool({
  name: "add_markdown",
  tier: "core",
  risk: "caution",
  description: "The best way to write a document: add Markdown with headings, lists, tables, tasks, footnotes, code, " +
    "links and images, in the current font. \\newpage breaks the page.",
  input: () => ({
    document_id: documentId,
    markdown: z.string().optional(),
    source: source("Path or data: URI").optional(),
    format: z.enum(["markdown", "html", "text"]).optional(),
    ...markupFields(),
  }),
  async run({ markdown, format = "markdown", ...args }, context) {
    if ((markdown === undefined) === (args.source === undefined)) {
      throw new Failure("add_markdown takes one of markdown and source");
    }
    return (await import("./add_markup.ts")).addMarkup({ ...args, text: markdown, format }, context);
  },
});
