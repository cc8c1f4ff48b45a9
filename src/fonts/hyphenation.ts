// Where words may be divided, by TeX's patterns (CSS Text 3, 5.4).
import hyphenopoly from "hyphenopoly";
import { readAsset } from "../host/assets.ts";
import { PATTERNS } from "./hyphenation_patterns.ts";

/** Gives the text with a soft hyphen wherever a word may be divided. */
export type Hyphenate = (text: string, language: string | undefined) => string;

const ALIASES: Record<string, string> = { el: "el-monoton", en: "en-us", no: "nb" };
const BRITISH = /^en-(gb|ie|au|nz|za|in)\b/;
/** An address, a path, a name from code, or a word that its author has divided. */
const LEFT_WHOLE = /[@_\\\d\xad]|\w[.:]\w|\/.*\//;
/** Small letters after the first, so that acronyms and names such as PostScript stay whole. */
const WORD = /(?<![\p{L}\p{M}])\p{L}\p{Ll}{4,59}(?![\p{L}\p{M}])/gu;

const engines = new Map<string, (word: string) => string>();

function patternsFor(language: string): string | undefined {
  const tag = language.toLowerCase();
  const [first] = tag.split("-");
  return BRITISH.test(tag) ? "en-gb" : PATTERNS.find((name) => name === (ALIASES[first] ?? first));
}

function engineOf(patterns: string): (word: string) => string {
  if (!engines.has(patterns)) {
    const loaderSync = (file: string): Uint8Array => readAsset(`hyphens/${file}`);
    engines.set(patterns, hyphenopoly.config({ require: [patterns], sync: true, loaderSync }).get(patterns));
  }
  return engines.get(patterns)!;
}

export function hyphenator(warn: (message: string) => void): Hyphenate {
  const warned = new Set<string | undefined>();
  return (text, language) => {
    const patterns = language && patternsFor(language);
    if (patterns) {
      return text.replace(/\S{6,}/g, (each) => LEFT_WHOLE.test(each) ? each : each.replace(WORD, engineOf(patterns)));
    }
    // Scripts without letter case have no hyphens to miss.
    if (!warned.has(language) && text.search(WORD) >= 0 && !/^(ja|ko|zh|ar|fa|he|th)\b/i.test(language ?? "")) {
      warned.add(language);
      warn(
        language
          ? `hyphens: auto has no patterns for the language ${language}, so its words stay whole`
          : "hyphens: auto needs the text's language, so words stay whole; give a language, or lang in HTML",
      );
    }
    return text;
  };
}
