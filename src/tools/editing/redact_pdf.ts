import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { mmToPoints } from "../../base/units.ts";
import { outputPath, pdfInput } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { toBbox } from "../../model/box.ts";
import { PII_TYPES } from "../../model/pii_types.ts";

const MOST_TARGETS = 10_000;
const LONGEST_TERM = 1000;
const LONGEST_TEXT = 200;

const area = z.strictObject({
  page: z.int().min(1),
  x: z.number(),
  y: z.number(),
  width: z.number().positive(),
  height: z.number().positive(),
});

export const redactPdf = defineTool({
  name: "redact_pdf",
  tier: "enterprise",
  risk: "review",
  description: "Permanently remove terms, personal data or areas from a PDF: glyphs, pixels, and copies in links, " +
    "fields and metadata. Drops attachments. Checks its output and fails rather than leak. Scans need areas.",
  input: {
    ...pdfInput,
    terms: z.array(z.string().max(LONGEST_TERM)).max(MOST_TARGETS).default([])
      .describe("Any case; also inside words"),
    types: z.array(z.enum(PII_TYPES)).default([]),
    areas: z.array(area).max(MOST_TARGETS).default([]).describe("mm from top left; page from 1"),
    dry_run: z.boolean().optional().describe("List the hits; make no PDF"),
    max_results: z.int().min(0).default(200).describe("Hits to list; 0: all"),
    ...outputPath,
  },
  async run(args, context) {
    const terms = [...new Set(args.terms)];
    if (terms.length + args.types.length + args.areas.length === 0) {
      throw new Failure("there is nothing to redact", "give terms, types or areas");
    }
    if (terms.some((term) => !term.trim())) throw new Failure("one of the terms is blank", "remove it");
    const [{ redactPdf }, { finderFor }] = await Promise.all([
      import("../../edit/redact/redact_pdf.ts"),
      import("./finder.ts"),
    ]);
    const areas = args.areas.map(({ page, x, y, width, height }) => {
      const [left, top, right, bottom] = [x, y, x + width, y + height].map(mmToPoints);
      return { pageIndex: page - 1, box: { left, top, right, bottom } };
    });
    const { bytes, redactions } = await redactPdf(context, await context.pdf(args), {
      terms,
      types: args.types,
      areas,
      finderFor,
    });
    const listed = redactions.slice(0, args.max_results || undefined);
    const data = {
      redaction_count: redactions.length,
      redactions: listed.map(({ target, text, where, pageIndex, box }) => ({
        target,
        where,
        ...pageIndex !== undefined && { page_index: pageIndex },
        ...box && { bbox: toBbox(box) },
        // What was removed is not repeated in the result of the real thing.
        ...args.dry_run && { text: text.slice(0, LONGEST_TEXT).toWellFormed() },
      })),
      ...listed.length < redactions.length && { truncated: true },
    };
    return { data, pdf: args.dry_run ? undefined : bytes };
  },
});
