import { enclose, holdsMiddleOf } from "../../model/box.ts";
import { termFinder } from "../find_terms.ts";
import { boxesOf, contextOf, glyphsIn } from "../page_text.ts";
import { pageSearch, type TermHit } from "../search_pages.ts";
import { unpackText } from "./packed_text.ts";
import type { Match, SearchablePage } from "./searchable_page.ts";

/** Takes a document's pages in order, and gives the matches that end on each. They are worked out only if called. */
export function phraseSearch(phrase: string): (page: SearchablePage) => (() => Match)[] {
  const search = pageSearch([phrase]), find = termFinder([phrase]);
  const seen = new Map<number, Pick<SearchablePage, "index" | "label" | "struck">>();

  function matchOf({ places }: TermHit): Match {
    const [first, ...continued] = places.map(({ pageIndex, page, parts }) => (
      { page: seen.get(pageIndex)!, box: enclose(parts.flatMap((part) => boxesOf(page, part))) }
    ));
    const struck = places.some(({ pageIndex, page, parts }) =>
      seen.get(pageIndex)!.struck.some((area) =>
        parts.some((part) => glyphsIn(page, part).some((glyph) => holdsMiddleOf(area, glyph)))
      )
    );
    const context = contextOf(places.flatMap(({ page, parts }) => parts.map((part) => ({ ...part, page }))));
    return { ...first, context, struck, ...continued.length > 0 && { continued } };
  }

  return ({ index, label, text, remarks, struck }) => {
    seen.set(index, { index, label, struck });
    return [
      ...search(index, unpackText(text)).map((hit) => () => matchOf(hit)),
      ...remarks.flatMap(({ text, box, comment }) =>
        find(text).map((range) => () => (
          { page: { index, label }, box, comment, context: contextOf([{ ...range, page: { text, glyphs: [] } }]) }
        ))
      ),
    ];
  };
}
