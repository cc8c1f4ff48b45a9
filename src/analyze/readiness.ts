// How well a PDF serves a machine that reads it, by checks that are all stated.

/** Lists hold page numbers, or names. */
export interface ReadinessFacts {
  tagged: boolean;
  headings: unknown[];
  figures: { described: boolean }[];
  tables: { hasHeaders: boolean }[];
  pageCount: number;
  faults: string[];
  pagesWithHiddenText: number[];
  activeContent: number;
  signatures: { holds: boolean; isStamped: boolean }[];
  unembeddedFonts: string[];
  encrypted: boolean;
  /** Undefined where it claims none. */
  meetsArchivalClaim: boolean | undefined;
  hasTitle: boolean;
  hasLanguage: boolean;
  /** Scans, and pages whose fonts do not say which characters they show. */
  pagesWithoutText: number[];
  fields: { isLabelled: boolean }[];
  hasXfa: boolean;
}

export const AREAS = ["integrity", "longevity", "structure", "machine_readability"] as const;

export interface Check {
  area: typeof AREAS[number];
  check: string;
  /** Earned, of `weight`. */
  points: number;
  weight: number;
  found?: string;
  fix?: string;
}

export interface Readiness {
  grade: string;
  score: number;
  scores: Record<typeof AREAS[number], number>;
  checks: Check[];
}

/** `share` is how much of it holds; undefined where it does not apply. */
type Outcome = [check: string, weight: number, share: number | boolean | undefined, fix: string, found?: string];

const GRADES: [least: number, grade: string][] = [[90, "A"], [75, "B"], [60, "C"], [40, "D"], [0, "F"]];
const NAMED = 10;

function shareOf<Item>(items: Item[], holds: (item: Item) => boolean): number | undefined {
  return items.length ? items.filter(holds).length / items.length : undefined;
}

function outcomesOf(facts: ReadinessFacts): Record<Check["area"], Outcome[]> {
  const { pageCount, signatures, tagged } = facts;
  const listed = (items: (string | number)[]): string =>
    items.slice(0, NAMED).join(", ") + (items.length > NAMED ? `, and ${items.length - NAMED} more` : "");
  const onPages = (
    check: string,
    weight: number,
    pages: number[],
    fix: string,
  ): Outcome => [check, weight, 1 - pages.length / pageCount, fix, `not on page ${listed(pages)}`];
  return {
    integrity: [
      ["The file's frame is sound", 3, facts.faults.length === 0, "get an undamaged copy", listed(facts.faults)],
      [
        "No text is hidden from a person",
        4,
        facts.pagesWithHiddenText.length === 0,
        "read it with hidden set to omit, and ask why it is there",
        `page ${listed(facts.pagesWithHiddenText)}`,
      ],
      ["It has no scripts or launch actions", 2, facts.activeContent === 0, "remove them with the operation sanitize"],
      [
        "Its signatures are intact, with nothing changed since",
        3,
        shareOf(signatures, ({ holds }) => holds),
        "verify them, and get the signed original",
      ],
    ],
    longevity: [
      [
        "All fonts are embedded",
        3,
        facts.unembeddedFonts.length === 0,
        "export it with its fonts",
        listed(facts.unembeddedFonts),
      ],
      ["It is not encrypted", 3, !facts.encrypted, "keep a decrypted copy"],
      [
        "It claims PDF/A, and passes our check of that",
        2,
        facts.meetsArchivalClaim === true,
        "export it as PDF/A",
        facts.meetsArchivalClaim === false ? "the claim does not hold" : undefined,
      ],
      [
        "Its signatures have timestamps",
        2,
        shareOf(signatures, ({ isStamped }) => isStamped),
        "add a document timestamp",
      ],
    ],
    structure: [
      ["It is tagged", 4, tagged, "export it with tags"],
      [
        "It has headings, if it has more than two pages",
        2,
        pageCount > 2 ? facts.headings.length > 0 : undefined,
        "use heading styles in the source",
      ],
      ["Figures are described", 1, shareOf(facts.figures, ({ described }) => described), "give them alternative text"],
      ["Tables have header cells", 1, shareOf(facts.tables, ({ hasHeaders }) => hasHeaders), "mark the header row"],
      ["It has a title", 1, facts.hasTitle, "set the title"],
      ["It states its language", 1, facts.hasLanguage, "set the language"],
    ],
    machine_readability: [
      onPages("Pages have their text as text", 6, facts.pagesWithoutText, "recognise them with ocr_pdf"),
      ["Fields have labels", 1, shareOf(facts.fields, ({ isLabelled }) => isLabelled), "give each a tooltip"],
      ["Its form is not XFA", 1, facts.hasXfa ? false : undefined, "save it as an ordinary form"],
    ],
  };
}

export function judgeReadiness(facts: ReadinessFacts): Readiness {
  const outcomes = outcomesOf(facts);
  const checks = AREAS.flatMap((area) =>
    outcomes[area].flatMap(([check, weight, share, fix, found]): Check[] =>
      share === undefined
        ? []
        : [{ area, check, points: Math.floor(100 * weight * +share) / 100, weight, ...+share < 1 && { found, fix } }]
    )
  );
  const scoreOf = (area: Check["area"]): number => {
    const total = (key: "points" | "weight"): number =>
      checks.reduce((sum, each) => sum + (each.area === area ? each[key] : 0), 0);
    return Math.floor(100 * total("points") / total("weight"));
  };
  const scores = Object.fromEntries(AREAS.map((area) => [area, scoreOf(area)])) as Readiness["scores"];
  // Nothing makes up for text that cannot be read.
  const score = Math.min(
    scores.machine_readability,
    Math.floor(AREAS.reduce((sum, area) => sum + scores[area], 0) / AREAS.length),
  );
  return { grade: GRADES.find(([least]) => score >= least)![1], score, scores, checks };
}
