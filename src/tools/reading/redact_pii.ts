import * as z from "zod";
import type { StoredFinding } from "../../analyze/stored_pii.ts";
import { Failure, quote } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import type { StoredText } from "../../base/stored_text.ts";
import { pdfInput, plain } from "../../executor/fields.ts";
import { counts, listOf, pagedResult, strings } from "../../executor/result_fields.ts";
import { type Context, defineTool } from "../../executor/tool.ts";
import { chosenTypes, DEFAULT_PII_TYPES, PII_CHOICES, PII_TYPES, type PiiType } from "../../model/pii_types.ts";
import type { PdfReader } from "../../read/mod.ts";
import { PAGE_BREAK } from "./extract_text.ts";
import { objectsOf, withReader } from "./opening.ts";
import { PageBudget, pagePaging, pageRange } from "./paging.ts";
import { ocrInput } from "./seeing.ts";
import { TextGaps } from "./text_gaps.ts";

/** Where personal data stands that the masked text does not show. */
interface Elsewhere {
  type: PiiType;
  where: string;
  page_index?: number;
  count: number;
}

const MOST_PLACES = 200;

function knownTypes(given: string[] | undefined, context: Context): PiiType[] {
  const names = (given ?? []).flatMap((entry) => entry.split(",")).map((name) =>
    name.trim().toLowerCase().replace(/[ -]/g, "_")
  );
  for (const name of names.filter((name) => !PII_CHOICES.includes(name as PiiType))) {
    context.warn(`the type ${quote(name)} is unknown and was ignored; the types are ${PII_CHOICES.join(", ")}`);
  }
  return chosenTypes(names.length > 0 ? names : DEFAULT_PII_TYPES);
}

async function storedTexts(reader: PdfReader, context: Context): Promise<StoredText[]> {
  const { hasXfa, listAttachments, readStoredTexts } = await import("../../pdf/facts/mod.ts");
  try {
    const { file, pages } = await objectsOf(reader);
    const attached = listAttachments(file, pages).length;
    if (attached > 0) context.warn(`the content of ${plural(attached, "attachment")} was not scanned`);
    if (hasXfa(file)) context.warn("the PDF also holds an XFA form, whose data was not scanned");
    return readStoredTexts(file, pages);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    context.warn(`comments, form fields, links and metadata were not scanned: ${error.message}`);
    return [];
  }
}

function tally(findings: readonly StoredFinding[]): Elsewhere[] {
  return [...Map.groupBy(findings, ({ type, where, pageIndex }) => `${type} ${where} ${pageIndex}`).values()]
    .map((all) => ({ type: all[0].type, where: all[0].where, page_index: all[0].pageIndex, count: all.length }));
}

function noteOn(types: readonly PiiType[]): string {
  const unsought = ["names", "postal addresses", ...PII_TYPES.filter((type) => !types.includes(type))];
  return "The PDF is unchanged: only this text is masked. To remove the data from the PDF, use redact_pdf. " +
    `Not looked for: ${unsought.join(", ")}.`;
}

export const redactPii = defineTool({
  name: "redact_pii",
  tier: "pro",
  risk: "review",
  description: "Give a PDF's text with personal data masked. Only redact_pdf changes the PDF.",
  annotations: { readOnlyHint: true, idempotentHint: true },
  input: () => ({
    ...pdfInput,
    types: plain(z.array(z.string()).describe(`${PII_CHOICES.join(", ")}. Default: the first 4`)).optional(),
    ...ocrInput,
    ...pagePaging,
  }),
  result: () => ({
    has_pii: z.boolean(),
    pii_count: z.int(),
    counts: counts(),
    elsewhere: listOf({ type: z.string(), where: z.string(), page_index: z.int().optional(), count: z.int() }),
    elsewhere_truncated: z.boolean().optional(),
    redacted_text: z.string(),
    scanned_types: strings(),
    note: z.string(),
    ...pagedResult(),
  }),
  run: (args, context) =>
    withReader(args, context, async (reader) => {
      const [{ maskPii, plainText }, { PiiScan }] = await Promise.all([
        import("../../analyze/mod.ts"),
        import("../../analyze/pii_scan.ts"),
      ]);
      const types = knownTypes(args.types, context), scan = new PiiScan(types, await storedTexts(reader, context));
      const texts: string[] = [], budget = new PageBudget(args.max_chars), gaps = new TextGaps();
      // Only the text is paged: a count that stopped short would call a document clean too soon.
      for await (const page of reader.pages(pageRange(args, reader.pageCount))) {
        gaps.note(page);
        const { blocks, text, matches } = scan.read(page), masked = plainText(maskPii(blocks, text, matches));
        if (budget.takes(page.index, masked.length + PAGE_BREAK.length)) texts.push(masked);
      }
      gaps.warn(context, "personal data shown there would not be found");
      const count = Object.values(scan.counts).reduce((sum, each) => sum + each, 0), places = tally(scan.elsewhere);
      const listed = places.slice(0, args.max_chars ? MOST_PLACES : undefined);
      return {
        data: {
          has_pii: count > 0,
          pii_count: count,
          counts: scan.counts,
          elsewhere: listed,
          ...listed.length < places.length && { elsewhere_truncated: true },
          redacted_text: texts.some(Boolean) ? texts.join(PAGE_BREAK) : "",
          scanned_types: types,
          note: noteOn(types),
          ...budget.outcome,
        },
      };
    }),
});
