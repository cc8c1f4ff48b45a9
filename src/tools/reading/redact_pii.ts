import * as z from "zod";
import { quote } from "../../base/failure.ts";
import { pdfInput, plain } from "../../executor/fields.ts";
import { type Context, defineTool } from "../../executor/tool.ts";
import { PII_TYPES, type PiiType } from "../../model/pii_types.ts";
import { PAGE_BREAK } from "./extract_text.ts";
import { withReader } from "./opening.ts";
import { PageBudget, pagePaging, pageRange } from "./paging.ts";
import { TextGaps } from "./text_gaps.ts";

function knownTypes(given: string[] | undefined, context: Context): PiiType[] {
  const names = (given ?? []).flatMap((entry) => entry.split(",")).map((name) =>
    name.trim().toLowerCase().replace(/[ -]/g, "_")
  );
  for (const name of names.filter((name) => !PII_TYPES.includes(name as PiiType))) {
    context.warn(`the type ${quote(name)} is unknown and was ignored; the types are ${PII_TYPES.join(", ")}`);
  }
  return PII_TYPES.filter((type) => names.length === 0 || names.includes(type));
}

export const redactPii = defineTool({
  name: "redact_pii",
  tier: "pro",
  risk: "review",
  description: "Give a PDF's text with personal data masked. The PDF is unchanged: redact_pdf removes data from it.",
  annotations: { readOnlyHint: true, idempotentHint: true },
  input: () => ({
    ...pdfInput,
    types: plain(z.array(z.string()).describe(PII_TYPES.join(", "))).optional(),
    ...pagePaging,
  }),
  run: (args, context) =>
    withReader(args, context, async (reader) => {
      const [{ maskPii, plainText, readingOrder, textOfBlocks }, { findPii }] = await Promise.all([
        import("../../analyze/mod.ts"),
        import("../../analyze/find_pii.ts"),
      ]);
      const types = knownTypes(args.types, context), counts = Object.fromEntries(types.map((type) => [type, 0]));
      const texts: string[] = [], budget = new PageBudget(args.max_chars), gaps = new TextGaps();
      // Only the text is paged: a count that stopped short would call a document clean too soon.
      for await (const page of reader.pages(pageRange(args, reader.pageCount))) {
        gaps.note(page);
        const blocks = readingOrder(page), { text } = textOfBlocks(blocks), matches = findPii(text, types);
        for (const { type } of matches) counts[type]++;
        const masked = plainText(maskPii(blocks, text, matches));
        if (budget.takes(page.index, masked.length + PAGE_BREAK.length)) texts.push(masked);
      }
      gaps.warn(context, "personal data shown there would not be found");
      const count = Object.values(counts).reduce((sum, each) => sum + each, 0);
      return {
        data: {
          has_pii: count > 0,
          pii_count: count,
          counts,
          redacted_text: texts.some(Boolean) ? texts.join(PAGE_BREAK) : "",
          scanned_types: types,
          note: "The PDF is unchanged: only this text is masked. To remove the data from the PDF, use redact_pdf.",
          ...budget.outcome,
        },
      };
    }),
});
