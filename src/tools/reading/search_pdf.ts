import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { pdfInput } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { enclose, toBbox } from "../../model/box.ts";
import { withReader } from "./opening.ts";
import { listOutcome, listPaging, partEnd } from "./paging.ts";
import { TextGaps } from "./text_gaps.ts";

export const searchPdf = defineTool({
  name: "search_pdf",
  tier: "enterprise",
  risk: "safe",
  description:
    "Find a phrase in a PDF, ignoring case, width and line ends. Gives page, box (mm) and context; cheaper than reading it all.",
  input: () => ({ ...pdfInput, query: z.string().max(1000), ...listPaging }),
  run(args, context) {
    if (!args.query.trim()) throw new Failure("query is empty", "give the text to look for");
    return withReader(args, context, async (reader) => {
      const { boxesOf, contextOf, pageText, termFinder } = await import("../../analyze/mod.ts");
      const find = termFinder([args.query]), gaps = new TextGaps(), matches = [];
      let total = 0;
      for await (const page of reader.pages()) {
        gaps.note(page);
        const text = pageText(page);
        for (const match of find(text.text)) {
          if (++total <= (args.offset ?? 0) || total > partEnd(args)) continue;
          matches.push({
            page_index: page.index,
            bbox: toBbox(enclose(boxesOf(text, match))),
            context: contextOf(text, match),
          });
        }
      }
      gaps.warn(context, "what is shown there was not searched");
      return { data: { total_matches: total, matches, ...listOutcome(args, total) } };
    });
  },
});
