// A term as a row of characters, and for each, what a text may have between it and the one before.
import { UNSPACED_SCRIPT } from "../../model/scripts.ts";
import { foldSpelling } from "./spelling.ts";

export interface Gap {
  /** Sticky. */
  pattern: RegExp;
  /**
   * "loose" could be met by chance, so it counts only between whole words; "margin" also holds text that is no part of
   * the match; "missing" runs two words together.
   */
  kind?: "loose" | "margin" | "missing";
}

export interface Step {
  gaps: readonly Gap[];
  char: string;
  accents: string;
}

function gap(pattern: RegExp | string, kind?: Gap["kind"]): Gap {
  return { pattern: new RegExp(pattern, "y"), kind };
}

/** Court reporters' software fills a transcript's blanks with middle dots. */
const BLANK = String.raw`[\s·]`;
const NUMBER = String.raw`(?:\d{1,4}(?::\d\d?){1,3}(?: ?[ap]m)?|\d{1,5}[.:]?)`;
const LINE_END = String.raw`(?:(?:\t| {2,80})${NUMBER})? {0,80}[\t\n]${BLANK}{0,80}`;
const QUOTE_MARKS = String.raw`(?:(?:[a-z]{0,3}>|[|#:]|//)\s{0,8}){0,9}`;

/** A line end with what stands in the margins: line numbers and times in a transcript, quote marks in mail. */
function margins(before: string): Gap[] {
  return [0, 1, 2].map((count) =>
    gap(`${before}${LINE_END}(?:${NUMBER}${BLANK}{1,80}){${count}}${QUOTE_MARKS}`, "margin")
  );
}

export const NOTHING = gap("");
const MISSING = gap("", "missing");
const [MARGINS, HYPHEN_AND_MARGINS] = [margins(""), margins("-")];
/** Mail in quoted-printable form breaks a word with "=". */
const HYPHENATED = [gap(/[-=]\n+/), ...HYPHEN_AND_MARGINS];
/** A space as addresses, markup, scripts and mail escape it. LibreOffice leaves the signs out of "%20" and "%2520". */
const ESCAPED_SPACE = gap(
  /%(?:25)?20|%c2%a0|[#=.]20|_20_|_x0020_|\\(?:040|u0020|x20| )|&(?:#0*32|#x0*20|#160|#xa0|nbsp);|(?:25){0,2}20/,
  "loose",
);

const WITHIN_WORD = [NOTHING, gap(/\n+/, "loose"), ...HYPHENATED, gap(/- ?/, "loose"), gap(/ ?[`^~]{1,2} ?/, "loose")];
const BESIDE_SIGN = [NOTHING, gap(/\n+/), ...HYPHENATED];
const UNSPACED = [NOTHING, gap(/[ \n]+/), ...MARGINS];
const SPACE_IN_NUMBER = [gap(/\s+/), gap(/[-_]\n*/, "loose"), ...MARGINS];
const SPACE = [gap(/\s+/), gap(/[-_]{1,3}\n*|[.+]|·\s+/, "loose"), ESCAPED_SPACE, ...MARGINS];
const SPACE_OR_NONE = [NOTHING, ...SPACE];
const SPACE_IN_NAME = [...SPACE, gap(/ ?`\s+`?|\s+[`^~]/, "loose"), MISSING];
const HYPHEN = [gap(/\n*-\n*/), ...HYPHEN_AND_MARGINS, gap(/ ?- ?|[\s_.]/, "loose"), ESCAPED_SPACE, MISSING];
const APOSTROPHE = [gap(/\n*['`]\n*/), gap(/['`] |[-_]|%27/, "loose"), MISSING];
const LETTER_SPACE = [gap(/[ \t]+/, "loose")];
const LETTER_SPACED_WORDS = [gap(/\s+(?:[-']\s+)?/, "loose")];

/** Fewer spaced letters than this are as likely to be initials or a formula. */
const SHORTEST_SPACED = 4;

/** A character with its accents, after a space, or after a hyphen or an apostrophe that joins two letters. */
const PIECE = /(\s+|(?<=[\p{L}\p{M}])[-'`](?=\p{L}))?(\S)([\u0300-\u036f]*)/gu;

function gapsBetween(before: string, joint: string, char: string): readonly Gap[] {
  if (joint.trim()) return joint === "-" ? HYPHEN : APOSTROPHE;
  if (UNSPACED_SCRIPT.test(before + char)) return joint ? SPACE_OR_NONE : UNSPACED;
  const letters = /^\p{L}+$/u.test(before + char);
  if (joint) return letters ? SPACE_IN_NAME : /\p{L}/u.test(before + char) ? SPACE : SPACE_IN_NUMBER;
  if (before === "-") return [...BESIDE_SIGN, ...MARGINS];
  return letters ? WITHIN_WORD : BESIDE_SIGN;
}

/** The ways to spell a term: as it is, and S P A C E D out. None for a blank one. */
export function spellingsOf(term: string): Step[][] {
  const pieces = [...foldSpelling(term).text.trim().matchAll(PIECE)];
  if (pieces.length === 0) return [];
  const plain = pieces.map(([, joint = "", char, accents], i) => (
    { gaps: i === 0 ? [NOTHING] : gapsBetween(pieces[i - 1][2], joint, char), char, accents }
  ));
  if (plain.length < SHORTEST_SPACED || !plain.every(({ char }) => /\p{Ll}/u.test(char))) return [plain];
  const spaced = plain.map((step, i) => (
    i === 0 ? step : { ...step, gaps: pieces[i][1] ? LETTER_SPACED_WORDS : LETTER_SPACE }
  ));
  return [plain, spaced];
}
