import { quote } from "../../base/failure.ts";
import type { Doubt } from "./scans.ts";
import type { Lookalike, Whereabouts } from "./targets.ts";

const MOST_PAGES = 20;
const MOST_SPELLINGS = 5;

function listed(items: readonly (string | number)[], most: number, separator = ", "): string {
  return items.slice(0, most).join(separator) + (items.length > most ? ` and ${items.length - most} more` : "");
}

export function pageList(indexes: readonly number[]): string {
  return `page${indexes.length > 1 ? "s" : ""} ${listed(indexes.map((index) => index + 1), MOST_PAGES)}`;
}

const DOUBTS: Record<Doubt, (pages: string) => string> = {
  "no text": (pages) => `little or no text on ${pages}: a scan cannot be searched without ocr (--ocr)`,
  picture: (pages) =>
    `a scan or a picture fills most of ${pages}, and text in it cannot be searched without ocr (--ocr)`,
  recognised: (pages) => `the scan on ${pages} was searched by its OCR text, which may be wrong or incomplete`,
};

/** Takes the doubts by page index. */
export function doubtWarnings(doubts: ReadonlyMap<number, Doubt>): string[] {
  return [...Map.groupBy(doubts.keys(), (index) => doubts.get(index)!)].map(([doubt, indexes]) =>
    `${DOUBTS[doubt](pageList(indexes))}, so look at it and cover what matters with an area`
  );
}

function placeList(places: readonly Whereabouts[]): string {
  const pages = places.filter((place) => typeof place === "number");
  const others = places.filter((place) => typeof place === "string").map((place) => `in the ${place}`);
  return [...pages.length > 0 ? [`on ${pageList(pages)}`] : [], ...others].join(" and ");
}

export function lookalikeWarnings(lookalikes: readonly Lookalike[]): string[] {
  return [...Map.groupBy(lookalikes, ({ term }) => term)].map(([term, alike]) => {
    const spellings = alike.map(({ text, places }) => `${quote(text)} ${placeList(places)}`);
    return `text that is like the term ${quote(term)} is still there: ${
      listed(spellings, MOST_SPELLINGS, "; ")
    }; give as a term what should go too`;
  });
}
