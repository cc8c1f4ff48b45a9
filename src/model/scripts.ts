/** A letter of a script that is written from right to left. */
export const RIGHT_TO_LEFT = /[\u05be-\u05ff\u0608-\u064a\u066d-\u06d5\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Chinese, Japanese and Korean characters with their punctuation: square, and set across or down. */
export const SQUARE_SCRIPT = /[\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\ufe10-\ufe4f\uff01-\uff9f\u{20000}-\u{3ffff}]/u;

/** A character of a script that puts no spaces between words. */
export const UNSPACED_SCRIPT =
  /[\u0e00-\u0eff\u2e80-\u9fff\uf900-\ufaff\ufe10-\ufe4f\uff01-\uff9f\u{20000}-\u{3ffff}]/u;

/** Nothing but Hebrew or Arabic vowel signs, which are drawn over or under their letter. */
export const RIGHT_TO_LEFT_MARK = /^(?:(?=\p{Mn})[\u0591-\u06ed])+$/u;

/** Indexed by their values. */
export const RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

export const PUNCTUATION = /^\p{P}+$/u;
