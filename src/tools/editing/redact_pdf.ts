import * as z from "zod";
import { Failure, quote } from "../../base/failure.ts";
import { mmToPoints } from "../../base/units.ts";
import { editedInput, outputPath } from "../../executor/fields.ts";
import { bbox, listOf } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { toBbox } from "../../model/box.ts";
import { chosenTypes, PII_CHOICES } from "../../model/pii_types.ts";
import { ocrInput, seeable, usingOcr, wantsOcr } from "../reading/seeing.ts";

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

function checkTargets(terms: string[], count: number): void {
  if (count > MOST_TARGETS) {
    throw new Failure(`${count} terms and areas are past the limit of ${MOST_TARGETS}`, "redact in several calls");
  }
  for (const term of terms) {
    if (!term.trim()) throw new Failure("one of the terms is blank", "remove it");
    if (term.length > LONGEST_TERM) {
      throw new Failure(`the term ${quote(term)} is longer than ${LONGEST_TERM} characters`, "give it in parts");
    }
  }
}

export const redactPdf = defineTool({
  name: "redact_pdf",
  tier: "enterprise",
  risk: "review",
  description:
    "Remove terms, PII or areas from a PDF and its metadata for good. Applies /Redact marks, drops attachments. Scans need ocr or areas.",
  input: () => ({
    ...editedInput,
    terms: z.array(z.string()).optional().describe("Any case; also inside words"),
    types: z.array(z.enum(PII_CHOICES)).optional(),
    areas: z.array(area).optional().describe("mm from top left"),
    ...ocrInput,
    dry_run: z.boolean().optional(),
    max_results: z.int().min(0).default(200),
    ...outputPath,
  }),
  result: () => ({
    redaction_count: z.int(),
    redactions: listOf({
      target: z.string(),
      where: z.string(),
      page_index: z.int().optional(),
      bbox: bbox().optional(),
      text: z.string().optional(),
    }),
    truncated: z.boolean().optional(),
  }),
  explain({ dry_run, file_path }) {
    if (dry_run && file_path) throw new Failure("a dry run writes no file", "leave out file_path, or dry_run");
    return [];
  },
  async run(args, context) {
    const types = chosenTypes(args.types ?? []), given = args.areas ?? [];
    const terms = [...new Set(args.terms)];
    checkTargets(terms, terms.length + types.length + given.length);
    const [{ redactPdf }, { finderFor }] = await Promise.all([
      import("../../edit/redact/redact_pdf.ts"),
      import("./finder.ts"),
    ]);
    const areas = given.map(({ page, x, y, width, height }) => {
      const [left, top, right, bottom] = [x, y, x + width, y + height].map(mmToPoints);
      return { pageIndex: page - 1, box: { left, top, right, bottom } };
    });
    const input = await seeable(args, await context.pdf(args)),
      targets = { terms, types, areas, finder: finderFor(terms, types) };
    const { bytes, redactions } = wantsOcr(args) && terms.length + types.length > 0
      ? await usingOcr(
        args,
        context,
        async (ocr) => (await import("../../edit/redact/redact_scans.ts")).redactScans(context, ocr, input, targets),
      )
      : await redactPdf(context, input, targets);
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
