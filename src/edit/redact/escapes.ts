function character(digits: string, radix: number): string {
  return String.fromCodePoint(Math.min(parseInt(digits, radix), 0x10ffff));
}

function fromUtf8Hex(pairs: string[]): string {
  return new TextDecoder().decode(Uint8Array.from(pairs, (pair) => parseInt(pair, 16)));
}

function withoutPercents(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (run) => fromUtf8Hex(run.split("%").slice(1)));
}

const TRAIL = "(?:25)?[89AB][0-9A-F]";
/** LibreOffice escapes a bookmark's name as for a URI, at times twice, and then leaves the percent signs out. */
const BARE_ESCAPE = new RegExp(
  `(?:25)?(?:[CD][0-9A-F]${TRAIL}|E[0-9A-F]${TRAIL}${TRAIL})|(?<=[a-zA-Z])(?:25)?2[7DE](?=[a-zA-Z])`,
  "g",
);

/** Text with the escapes of URIs, scripts, markup, TeX, Office and XMP undone, where that makes a difference. */
export function unescaped(text: string): string[] {
  if (!/[%\\&ↂ]|_x|[0-9A-F]{2}/.test(text)) return [];
  const plain = withoutPercents(withoutPercents(text))
    .replace(
      /(?:\\u|ↂ)([0-9a-f]{4})|\\x([0-9a-f]{2})|&#x([0-9a-f]{1,6});|_x([0-9a-f]{4})_/gi,
      (_, a, b, c, d) => character(a ?? b ?? c ?? d, 16),
    )
    .replace(/&#(\d{1,7});/g, (_, digits) => character(digits, 10))
    .replace(/\\([0-3][0-7]{2})/g, (_, digits) => character(digits, 8));
  const bare = plain.replace(BARE_ESCAPE, (run) => fromUtf8Hex(run.match(/../g)!.filter((pair) => pair !== "25")));
  return [...new Set([plain, bare])].filter((each) => each !== text);
}

/** The ways to read an address, a script or rich text: as written, unescaped, without tags, and as separate words. */
export function readingsOfCode(text: string): string[] {
  const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
  const [plain = text] = unescaped(text);
  const markup = /<[^<>]*>/g;
  const untagged = [plain.replace(markup, ""), plain.replace(markup, " ")]
    .map((each) => each.replace(/&(amp|lt|gt|quot|apos);/g, (_, name) => entities[name]));
  return [...new Set([text, plain, ...untagged, plain.replace(/[-+_./]/g, " ")])];
}
