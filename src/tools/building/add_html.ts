import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { documentId, source } from "../../executor/fields.ts";
import { positionResult } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { markupFields } from "./shared.ts";

export const addHtml = defineTool({
  name: "add_html",
  tier: "core",
  risk: "caution",
  description: "Add HTML and CSS as a browser prints them. No scripts or network.",
  input: () => ({
    document_id: documentId,
    html: z.string().optional(),
    source: source().optional(),
    ...markupFields(),
  }),
  result: positionResult,
  async run({ html, ...args }, context) {
    if ((html === undefined) === (args.source === undefined)) {
      throw new Failure("add_html takes one of html and source");
    }
    return (await import("./add_markup.ts")).addMarkup({ ...args, text: html, format: "html" }, context);
  },
});
