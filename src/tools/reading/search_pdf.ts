import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { pdfInput } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { enclose, toBbox } from "../../model/box.ts";
import { withReader } from "./opening.ts";
import { listOutcome, listPaging, partEnd } from "./paging.ts";
import { seeingInput } from "./seeing.ts";
import { TextGaps } from "./text_gaps.ts";

export const searchPdf = defineTool({
  name: "search_pdf",
  tier: "enterprise",
  risk: "safe",
  description:
    "Find a phrase in a PDF, ignoring case, accents, line and page ends. Gives page, box (mm) and context; cheaper than reading it all.",
  input: () => ({ ...pdfInput, query: z.string().max(1000), ...seeingInput, ...listPaging }),
  run(args, context) {
    if (!args.query.trim()) throw new Failure("query is empty", "give the text to look for");
    return withReader(args, context, async (reader) => {
      const { boxesOf, contextOf, pageSearch, pageText } = await import("../../analyze/mod.ts");
      const search = pageSearch([args.query]), gaps = new TextGaps(), matches = [];
      let total = 0;
      for await (const page of reader.pages()) {
        gaps.note(page);
        for (const { places } of search(page.index, pageText(page))) {
          if (++total <= (args.offset ?? 0) || total > partEnd(args)) continue;
          const [first, ...continued] = places.map(({ pageIndex, page, parts }) => (
            { page_index: pageIndex, bbox: toBbox(enclose(parts.flatMap((part) => boxesOf(page, part)))) }
          ));
          const context = contextOf(places.flatMap(({ page, parts }) => parts.map((part) => ({ ...part, page }))));
          matches.push({ ...first, context, ...continued.length > 0 && { continued } });
        }
      }
      gaps.warn(context, "what is shown there was not searched");
      return { data: { total_matches: total, matches, ...listOutcome(args, total) } };
    });
  },
});
