import bidiFactory from "bidi-js";
import { lazy } from "../base/lazy.ts";

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202b\u202e\u2067\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

// The package's types describe an ES module, but are read as CommonJS.
const bidi = lazy(bidiFactory as unknown as typeof bidiFactory.default);

/**
 * The UAX #9 level of each UTF-16 unit; undefined where all the text runs left to right. Without `rightToLeft`, the first
 * letter gives the paragraph its direction. Unless that is `fixed`, text with no right-to-left character runs left to right.
 */
export function bidiLevels(
  text: string,
  rightToLeft: boolean | undefined,
  fixed: boolean,
): { levels: Uint8Array; rightToLeft: boolean } | undefined {
  if (!(fixed && rightToLeft) && !RIGHT_TO_LEFT.test(text)) return undefined;
  // bidi-js takes each half of a surrogate pair for a left-to-right letter, so it gets stand-ins of the right class.
  const units = text.replace(
    /[\u{10000}-\u{10ffff}]/gu,
    (char) => RIGHT_TO_LEFT.test(char) ? "אא" : /\p{L}/u.test(char) ? "aa" : "!!",
  );
  const { levels, paragraphs } = bidi().getEmbeddingLevels(
    units,
    rightToLeft === undefined ? undefined : rightToLeft ? "rtl" : "ltr",
  );
  return { levels, rightToLeft: paragraphs[0].level % 2 === 1 };
}
