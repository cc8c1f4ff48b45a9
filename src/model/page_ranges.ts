import { Failure, quote } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { plural } from "../base/printable.ts";

const HINT = 'write pages from 1, such as "1-3,7,10-", "last", "odd" or, backwards, "5-1"';

function run(first: number, last: number): number[] {
  return Array.from({ length: Math.abs(last - first) + 1 }, (_, step) => first - 1 + Math.sign(last - first) * step);
}

function parseRange(range: string, pageCount: number): number[] {
  if (range === "all") return run(1, pageCount);
  if (range === "odd" || range === "even") {
    return run(1, pageCount).filter((index) => index % 2 === (range === "odd" ? 0 : 1));
  }
  const [, from, dash, to] = /^(\d+|last|end)(?:(-)(\d+|last|end)?)?$/.exec(range.replace(/^-(?=.)/, "1-")) ?? [];
  if (!from) throw new Failure(`${quote(range)} is not a page or a range of pages`, HINT);
  const [first, last] = [from, to ?? (dash ? "last" : from)].map((end) => /\d/.test(end) ? Number(end) : pageCount);
  for (const page of [first, last]) {
    if (page < 1 || page > pageCount) {
      throw new Failure(`there is no page ${page}: it has ${plural(pageCount, "page")}`, HINT);
    }
  }
  return run(first, last);
}

export function checkPageCount(count: number): void {
  if (count > LIMITS.pages) {
    throw new Failure(`the result would be past the limit of ${LIMITS.pages} pages`, "make several files");
  }
}

/** The indexes of the pages that a text names, in its order. */
export function parsePageRanges(text: string, pageCount: number): number[] {
  const ranges = text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(/ ?(\p{Pd}|~|\.\.) ?/gu, "-").split(
    /[ ,;、]+/,
  ).filter(Boolean);
  let count = 0;
  const indexes = ranges.flatMap((range) => {
    const named = parseRange(range, pageCount);
    checkPageCount(count += named.length);
    return named;
  });
  if (indexes.length === 0) throw new Failure(`${quote(text)} names no page`, HINT);
  return indexes;
}
