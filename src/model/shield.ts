// A template's data must stay text. Each character that markup could act on is swapped for a Unicode noncharacter
// (which exist for such internal use) before the template is parsed, and swapped back after.

const SPECIAL = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~ \n\t";
const STAND_INS = [
  ...Array.from({ length: 32 }, (_, index) => String.fromCodePoint(0xfdd0 + index)),
  "\u{1fffe}",
  "\u{1ffff}",
  "\u{2fffe}",
];
/** Stands at both ends of a value, so that even an empty one keeps `**` and `**` apart. */
export const EDGE = "\u{2ffff}";
const SHIELDED = /[\ufdd0-\ufdef\u{1fffe}\u{1ffff}\u{2fffe}\u{2ffff}]/gu;

export function shield(value: string): string {
  const inner = value.replace(/\r\n?/g, "\n").replace(
    /[ -/:-@[-`{-~\n\t]/g,
    (char) => STAND_INS[SPECIAL.indexOf(char)],
  );
  return EDGE + inner + EDGE;
}

export function unshield(text: string): string {
  return text.replace(SHIELDED, (char) => SPECIAL[STAND_INS.indexOf(char)] ?? "");
}

/** Keys whose text is parsed again later, and is unshielded only then. */
const PARSED_LATER = ["markdown", "html", "css", "header", "footer"];

/** Unshields every text in parsed YAML or JSON. `key` is the one that the value stands under. */
export function unshieldAll(value: unknown, key = ""): unknown {
  if (PARSED_LATER.includes(key)) return value;
  if (typeof value === "string") return unshield(value);
  if (Array.isArray(value)) return value.map((item) => unshieldAll(item));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [unshield(name), unshieldAll(inner, name)]));
}

export function holdsData(text: string): boolean {
  return text.includes(EDGE);
}

/** The template's own text and its data by turns, the template's first. */
export function splitAtData(text: string): string[] {
  return text.split(EDGE).map(unshield);
}
