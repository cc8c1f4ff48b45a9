import { findPii } from "../../analyze/find_pii.ts";
import { termFinder } from "../../analyze/find_terms.ts";
import { boxesOf, pageText } from "../../analyze/page_text.ts";
import type { Finder } from "../../edit/redact/targets.ts";
import type { PiiType } from "../../model/pii_types.ts";

/** Redaction finds what search_pdf and redact_pii find. */
export function finderFor(terms: string[], types: PiiType[]): Finder {
  const findTerms = termFinder(terms);
  const inText: Finder["inText"] = (text) => [
    ...findTerms(text).map(({ start, end, term }) => ({ start, end, target: term })),
    ...(types.length > 0 ? findPii(text, types) : []).map(({ start, end, type }) => ({ start, end, target: type })),
  ];
  return {
    inText,
    onPage(content) {
      const page = pageText(content, { includeOffPage: true });
      const matches = inText(page.text).map((match) => ({
        target: match.target,
        text: page.text.slice(match.start, match.end),
        boxes: boxesOf(page, match),
      }));
      return { text: page.text, matches };
    },
  };
}
