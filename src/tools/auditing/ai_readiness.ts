import * as z from "zod";
import { pdfInput } from "../../executor/fields.ts";
import { listOf } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { now } from "../../host/clock.ts";
import { STANDARDS } from "../../model/conformance.ts";
import type { PdfFile } from "../../pdf/mod.ts";
import { objectsOf } from "../reading/opening.ts";

export const aiReadiness = defineTool({
  name: "ai_readiness",
  tier: "enterprise",
  risk: "safe",
  description:
    "Grade a PDF A-F for machine reading: integrity, longevity, structure, text. Lists each check, with fixes.",
  input: () => ({ ...pdfInput }),
  result: () => ({
    grade: z.string(),
    score: z.int(),
    scores: z.record(z.string(), z.int()),
    checks: listOf({
      area: z.string(),
      check: z.string(),
      points: z.number(),
      weight: z.int(),
      found: z.string().optional(),
      fix: z.string().optional(),
    }),
  }),
  async run(args, context) {
    const [pdf, { readPdf }, { checkStructure }, facts, { judgeReadiness }, { hiddenTextOf }, { textLayerGap }] =
      await Promise.all([
        context.pdf(args),
        import("../../read/mod.ts"),
        import("../../pdf/mod.ts"),
        import("../../pdf/facts/mod.ts"),
        import("../../analyze/readiness.ts"),
        import("../../analyze/hidden_text.ts"),
        import("../../analyze/text_layer.ts"),
      ]);
    const [pagesWithHiddenText, pagesWithoutText]: number[][] = [[], []];
    const { file, pages, pageCount } = await readPdf(context, pdf, async (reader) => {
      for await (const page of reader.pages()) {
        if (hiddenTextOf(page).length) pagesWithHiddenText.push(page.index + 1);
        if (["scan", "unmapped"].includes(textLayerGap(page)!)) pagesWithoutText.push(page.index + 1);
      }
      return { ...await objectsOf(reader), pageCount: reader.pageCount };
    });
    const { fonts, scripts, launch_actions } = facts.takeInventory(file);
    const { title, language } = facts.readMetadata(file);
    const sign = facts.listSignatureFields(file).some(({ signed }) => signed)
      ? await import("../../sign/mod.ts")
      : undefined;
    const signatures =
      sign?.verifyDocument(pdf.bytes, { roots: [], evidence: sign.joined(), now: now() }, pdf).signatures ?? [];
    const readiness = judgeReadiness({
      ...facts.readTags(file, pages),
      pageCount,
      faults: checkStructure(pdf.bytes, pdf).map(({ message }) => message),
      pagesWithHiddenText,
      pagesWithoutText,
      activeContent: scripts.length + launch_actions.length,
      signatures: signatures.map(({ integrity, later_changes, level, timestamps }) => ({
        holds: integrity === "intact" && later_changes !== "other",
        isStamped: timestamps.length > 0 || (level !== null && level !== "B-B"),
      })),
      unembeddedFonts: [...new Set(fonts.filter(({ embedded }) => !embedded).map(({ name }) => name))],
      encrypted: file.encrypted,
      meetsArchivalClaim: await meetsClaim(
        file,
        facts.claimedStandards(file).find((claim) => claim.startsWith("PDF/A-")),
        context.warn,
      ),
      hasTitle: !!title,
      hasLanguage: !!language,
      fields: facts.readFormFields(file, pages).map(({ label }) => ({ isLabelled: !!label })),
      hasXfa: facts.hasXfa(file),
    });
    return { data: { ...readiness } };
  },
});

async function meetsClaim(
  file: PdfFile,
  claim: string | undefined,
  warn: (message: string) => void,
): Promise<boolean | undefined> {
  if (!claim) return undefined;
  // Levels U and A include B.
  const standard = Object.values(STANDARDS).find(({ name }) => name === claim.replace(/[ua]$/, "b"));
  if (!standard) warn(`the PDF claims ${claim}, for which there is no check here; it was taken at its word`);
  return !standard || (await import("../../standards/mod.ts")).checkStandard(file, standard).passed;
}
