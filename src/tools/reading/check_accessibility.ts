import * as z from "zod";
import type { AccessibilityFacts } from "../../analyze/accessibility.ts";
import { textLayerGap } from "../../analyze/text_layer.ts";
import { pdfInput } from "../../executor/fields.ts";
import { counts, listOf, partResult } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { SEGMENT_TYPES } from "../../model/segment.ts";
import type { PdfReader } from "../../read/mod.ts";
import { objectsOf, withReader } from "./opening.ts";
import { listPaging, partOf } from "./paging.ts";

async function factsOfObjects(reader: PdfReader): Promise<AccessibilityFacts> {
  const [{ file, pages }, facts] = await Promise.all([objectsOf(reader), import("../../pdf/facts/mod.ts")]);
  const { tagged, headings, figures, tables } = facts.readTags(file, pages),
    { title, language } = facts.readMetadata(file);
  return {
    pageCount: reader.pageCount,
    tagged,
    hasTitle: !!title,
    showsTitle: facts.showsTitle(file),
    hasLanguage: !!language,
    headings,
    figuresWithoutAlt: figures.flatMap(({ described, page }) => described ? [] : page),
    tablesWithoutHeaders: tables.flatMap(({ hasHeaders, page }) => hasHeaders ? [] : page),
    fieldsWithoutLabel: facts.readFormFields(file, pages).flatMap(({ label, page }) => label ? [] : page ?? []),
    untaggedPages: [],
    imageOnlyPages: [],
    unmappedPages: [],
  };
}

export const checkAccessibility = defineTool({
  name: "check_accessibility",
  tier: "pro",
  risk: "safe",
  description: "Score a PDF's accessibility (0-100), with issues and fixes. Heuristics, not a conformance verdict.",
  input: () => ({ ...pdfInput, ...listPaging }),
  result: () => ({
    score: z.number(),
    issue_count: z.int(),
    issues: listOf({ severity: z.string(), page: z.int(), wcag: z.string(), message: z.string(), fix: z.string() }),
    segment_summary: counts(),
    note: z.string(),
    ...partResult(),
  }),
  run: (args, context) =>
    withReader(args, context, async (reader) => {
      const [facts, analyze] = await Promise.all([factsOfObjects(reader), import("../../analyze/mod.ts")]);
      const summary = Object.fromEntries(SEGMENT_TYPES.map((type) => [type, 0]));
      for await (const { page, segments } of analyze.segmentPages(reader, [...Array(reader.pageCount).keys()])) {
        const number = page.index + 1, gap = textLayerGap(page), untagged = !facts.tagged || page.hasUntaggedContent;
        if (facts.tagged && untagged) facts.untaggedPages.push(number);
        if (gap === "unmapped") facts.unmappedPages.push(number);
        // A tagged picture answers to the rule on alt text.
        if (gap === "scan" && untagged) facts.imageOnlyPages.push(number);
        for (const { type, level } of segments) {
          summary[type]++;
          if (facts.tagged) continue;
          if (type === "figure") facts.figuresWithoutAlt.push(number);
          if (type === "table") facts.tablesWithoutHeaders.push(number);
          if (type === "heading") facts.headings.push({ level: level!, page: number });
        }
      }
      const { score, issues } = analyze.checkAccessibility(facts);
      const note = "These are structural heuristics, not a conformance verdict for WCAG or PDF/UA.";
      return {
        data: { score, issue_count: issues.length, ...partOf(args, { issues }), segment_summary: summary, note },
      };
    }),
});
