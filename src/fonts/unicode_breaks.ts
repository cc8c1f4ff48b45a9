import { LineBreaker } from "linebreak";
import { lazy } from "../base/lazy.ts";

/** Scripts written without spaces, where only a dictionary knows where words end. */
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;
const HANGUL_PAIR = /^\p{sc=Hangul}{2}$/u;

const words = lazy(() => new Intl.Segmenter("th", { granularity: "word" }));

/** Where a line may end, by UAX #14. Korean is kept in whole words. */
export function unicodeBreaks(text: string): number[] {
  const breaks = new Set([text.length]);
  const breaker = new LineBreaker(text);
  for (let next; (next = breaker.nextBreak());) {
    const at = next.position;
    if (!HANGUL_PAIR.test(text.slice(at - 1, at + 1))) breaks.add(at);
  }
  for (const { 0: run, index: start } of text.matchAll(UNSPACED)) {
    for (const { index } of words().segment(run)) if (index > 0) breaks.add(start + index);
  }
  return [...breaks].sort((a, b) => a - b);
}
