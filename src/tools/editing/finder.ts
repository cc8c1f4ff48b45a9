import { findPii } from "../../analyze/find_pii.ts";
import { termFinder } from "../../analyze/find_terms.ts";
import { Lookalikes } from "../../analyze/lookalikes.ts";
import { boxesOf, glyphsIn, pageText } from "../../analyze/page_text.ts";
import { pageSearch, type Place } from "../../analyze/search_pages.ts";
import type { Finder, Match, Sighting } from "../../edit/redact/targets.ts";
import type { PiiType } from "../../model/pii_types.ts";

function sighting(target: string, { pageIndex, page, parts }: Place): Sighting {
  return {
    target,
    pageIndex,
    text: parts.map(({ start, end }) => page.text.slice(start, end)).join("\n"),
    boxes: parts.flatMap((part) => boxesOf(page, part)),
    glyphs: parts.flatMap((part) => glyphsIn(page, part)),
  };
}

/** Redaction finds what search_pdf and redact_pii find. */
export function finderFor(terms: string[], types: PiiType[]): Finder {
  const findTerms = termFinder(terms);
  const personalData = (text: string): Match[] =>
    (types.length > 0 ? findPii(text, types) : [])
      .map(({ start, end, type }) => ({ start, end, parts: [{ start, end }], target: type }));
  return {
    inText: (text) => [...findTerms(text).map((match) => ({ ...match, target: match.term })), ...personalData(text)],
    onPages() {
      const search = pageSearch(terms);
      return (content) => {
        const page = pageText(content, { includeOffPage: true }), pageIndex = content.index;
        const sightings = [
          ...search(pageIndex, page).flatMap(({ term, places }) => places.map((place) => sighting(term, place))),
          ...personalData(page.text).map(({ target, parts }) => sighting(target, { pageIndex, page, parts })),
        ];
        return { text: page.text, sightings };
      };
    },
    lookalikes(removed) {
      const byTarget = Map.groupBy(removed, ({ target }) => target);
      return new Lookalikes(new Map(terms.map((term) => [term, (byTarget.get(term) ?? []).map(({ text }) => text)])));
    },
  };
}
