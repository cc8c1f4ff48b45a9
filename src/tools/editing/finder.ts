import { findPii, pagePiiFinder } from "../../analyze/find_pii.ts";
import { termFinder } from "../../analyze/find_terms.ts";
import { Lookalikes } from "../../analyze/lookalikes.ts";
import { boxesOf, glyphsIn, pageText } from "../../analyze/page_text.ts";
import { KnownValues } from "../../analyze/pii/known_values.ts";
import { pageSearch, type Place } from "../../analyze/search_pages.ts";
import { findStoredPii } from "../../analyze/stored_pii.ts";
import type { Finder, Match, Sighting } from "../../edit/redact/targets.ts";
import type { PageText } from "../../model/page_layout.ts";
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
export function finderFor(terms: string[], types: PiiType[], known = new KnownValues()): Finder {
  const findTerms = termFinder(terms);
  const personalData = (text: string): Match[] =>
    (types.length > 0 ? findPii(text, types, { known }) : [])
      .map(({ start, end, type }) => ({ start, end, parts: [{ start, end }], target: type }));
  return {
    inText: (text) => [...findTerms(text).map((match) => ({ ...match, target: match.term })), ...personalData(text)],
    withTerms: (more) => finderFor([...terms, ...more], types, known),
    learnFrom: (stored) => void findStoredPii(stored, types, known),
    onPages({ learns }) {
      const search = pageSearch(terms), withHeadings = pagePiiFinder(types);
      function learnHeaded(page: PageText): void {
        const plain = new Set(findPii(page.text, types).map(({ start }) => start));
        for (const { start, end, type } of withHeadings(page)) {
          if (!plain.has(start)) known.add(page.text.slice(start, end), type);
        }
      }
      return (content) => {
        const page = pageText(content, { includeOffPage: true }), pageIndex = content.index;
        if (learns && types.length > 0) learnHeaded(page);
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
