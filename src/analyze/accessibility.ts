import { plural } from "../base/printable.ts";

/** What the checks look at. Each list holds a page number, from 1, for every case found. */
export interface AccessibilityFacts {
  pageCount: number;
  tagged: boolean;
  hasTitle: boolean;
  showsTitle: boolean;
  hasLanguage: boolean;
  headings: { level: number; page: number }[];
  figuresWithoutAlt: number[];
  tablesWithoutHeaders: number[];
  fieldsWithoutLabel: number[];
  untaggedPages: number[];
  imageOnlyPages: number[];
  unmappedPages: number[];
}

export interface AccessibilityIssue {
  rule: string;
  severity: "error" | "warning";
  page: number;
  wcag: string;
  message: string;
  fix: string;
}

interface Rule extends Pick<AccessibilityIssue, "rule" | "wcag" | "fix"> {
  /** What it takes off the score at most. */
  weight: number;
  pages(facts: AccessibilityFacts): number[];
  message(count: number): string;
}

/** A fault of the whole document is reported on its first page. */
function whole(faulty: boolean): number[] {
  return faulty ? [1] : [];
}

const RULES: Rule[] = [{
  rule: "tags",
  weight: 35,
  wcag: "1.3.1",
  pages: (facts) => whole(!facts.tagged),
  message: () => "The document has no tags, so a screen reader must guess its structure and order.",
  fix: "Export it again as a tagged PDF.",
}, {
  rule: "untagged_content",
  weight: 15,
  wcag: "1.3.1",
  pages: (facts) => facts.untaggedPages,
  message: () => "Some text or images are neither tagged nor marked as decoration.",
  fix: "Tag the content, or mark it as an artifact.",
}, {
  rule: "title",
  weight: 10,
  wcag: "2.4.2",
  pages: (facts) => whole(!facts.hasTitle),
  message: () => "The document has no title.",
  fix: "Set a title in the document's properties.",
}, {
  rule: "display_title",
  weight: 3,
  wcag: "2.4.2",
  pages: (facts) => whole(facts.hasTitle && !facts.showsTitle),
  message: () => "Viewers will announce the file name, not the title.",
  fix: "Set the initial view to show the document title (DisplayDocTitle).",
}, {
  rule: "language",
  weight: 10,
  wcag: "3.1.1",
  pages: (facts) => whole(!facts.hasLanguage),
  message: () => "The document does not state its language.",
  fix: "Set the language in the document's properties, such as en-US.",
}, {
  rule: "heading_order",
  weight: 8,
  wcag: "1.3.1",
  pages: ({ headings }) =>
    headings.filter(({ level }, i) => i > 0 && level > headings[i - 1].level + 1).map(({ page }) => page),
  message: (count) => `A level is skipped before ${plural(count, "heading")}.`,
  fix: "Go down one heading level at a time.",
}, {
  rule: "alt_text",
  weight: 15,
  wcag: "1.1.1",
  pages: (facts) => facts.figuresWithoutAlt,
  message: (count) => `There is no alt text for ${plural(count, "figure")}.`,
  fix: "Describe each figure in its alt text, or mark it as decoration.",
}, {
  rule: "table_headers",
  weight: 10,
  wcag: "1.3.1",
  pages: (facts) => facts.tablesWithoutHeaders,
  message: (count) => `There are no header cells in ${plural(count, "table")}.`,
  fix: "Tag the first row or column as header cells (TH).",
}, {
  rule: "field_labels",
  weight: 10,
  wcag: "4.1.2",
  pages: (facts) => facts.fieldsWithoutLabel,
  message: (count) => `There is no label for ${plural(count, "form field")}.`,
  fix: "Give each field a tooltip (TU) that says what it is for.",
}, {
  rule: "image_only_page",
  weight: 30,
  wcag: "1.4.5",
  pages: (facts) => facts.imageOnlyPages,
  message: () => "The page is an image with no text layer.",
  fix: "Run OCR on it (ocr_pdf), or export it again from its source.",
}, {
  rule: "unmapped_text",
  weight: 20,
  wcag: "1.3.1",
  pages: (facts) => facts.unmappedPages,
  message: () => "Its fonts do not say which characters they draw, so the text cannot be read aloud.",
  fix: "Export it again with fonts that map to Unicode.",
}];

const LEAST_ERROR_WEIGHT = 10;
const DOCUMENT_RULES = ["tags", "title", "display_title", "language"];

/** A rule broken on one page costs half its weight; on every page, all of it. */
export function checkAccessibility(facts: AccessibilityFacts): { score: number; issues: AccessibilityIssue[] } {
  let score = 100;
  const issues = RULES.flatMap(({ rule, weight, wcag, fix, pages, message }) => {
    const byPage = Map.groupBy(pages(facts), (page) => page);
    const spread = DOCUMENT_RULES.includes(rule) ? 1 : Math.min(1, byPage.size / facts.pageCount);
    if (byPage.size > 0) score -= weight * (1 + spread) / 2;
    const severity = weight >= LEAST_ERROR_WEIGHT ? "error" as const : "warning" as const;
    return [...byPage].map(([page, cases]) => ({ rule, severity, page, wcag, message: message(cases.length), fix }));
  });
  return { score: Math.max(0, Math.floor(score)), issues };
}
