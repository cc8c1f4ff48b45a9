import type { Style } from "../model/computed_style.ts";

/** The outer pair, then the inner one. */
const BY_LANGUAGE: [languages: RegExp, marks: string][] = [
  [/^(de-ch|fr-ch)\b/, "«»‹›"],
  [/^(de|cs|sk|sl|hr|et|is)\b/, "„“‚‘"],
  [/^(fr)\b/, "«»«»"],
  [/^(it|es|ca|el|pt-pt)\b/, "«»“”"],
  [/^(ru|uk|be)\b/, "«»„“"],
  [/^(nb|nn|no)\b/, "«»‘’"],
  [/^(pl|ro)\b/, "„”«»"],
  [/^(hu)\b/, "„”»«"],
  [/^(sv|fi|he)\b/, "””’’"],
  [/^(ar|ur)\b/, "”“’‘"],
  [/^(ja|zh-(hant|tw|hk))\b/, "「」『』"],
];

/** The mark that opens or closes a quotation within `depth` others (CSS Generated Content 3, 2.4). */
export function quoteMark({ quotes, language = "" }: Style, depth: number, opens: boolean): string {
  const side = opens ? 0 : 1;
  if (quotes !== "auto") return quotes[Math.min(depth, quotes.length - 1)]?.[side] ?? "";
  const marks = BY_LANGUAGE.find(([languages]) => languages.test(language.toLowerCase()))?.[1] ?? "“”‘’";
  return marks[2 * Math.min(depth, 1) + side];
}
