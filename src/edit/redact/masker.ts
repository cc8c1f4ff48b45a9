import { latin1Bytes, latin1Text } from "../../base/bytes.ts";
import { decodeText, stringBytes, textString } from "../../pdf/mod.ts";
import type { Finder, Redaction } from "./targets.ts";

/** Of one length whatever it replaces, and at home in a name, a date field or XML. */
const MASK = "***";

/** Masks the targets in text that is not drawn, and records each. */
export class Masker {
  private readonly identifiers = new Map<string, string>();
  private readonly taken = new Set<string>();

  constructor(private readonly finder: Finder, private readonly record: (redaction: Redaction) => void) {}

  /** Whether any of the spellings holds a target; if so it is recorded, and the caller removes the whole. */
  condemns(where: string, ...spellings: string[]): boolean {
    return spellings.some((text) => this.mask(text, where) !== text);
  }

  holdsTarget(text: string): boolean {
    return this.finder.inText(text).length > 0;
  }

  mask(text: string, where: string): string {
    let masked = "";
    let done = 0;
    for (const { start, end, target } of this.finder.inText(text).sort((a, b) => a.start - b.start)) {
      this.record({ target, text: text.slice(start, end), where });
      if (start >= done) masked += text.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    return masked + text.slice(done);
  }

  /** For what is looked up by name: equal names stay equal, and different ones different. */
  maskIdentifier(text: string, where: string): string {
    const known = this.identifiers.get(text);
    if (known !== undefined) return known;
    const masked = this.mask(text, where);
    if (masked === text) return text;
    const unique = this.taken.has(masked) ? `${masked} ${this.identifiers.size}` : masked;
    this.taken.add(unique);
    this.identifiers.set(text, unique);
    return unique;
  }

  /** For a string in a content stream, one byte a character. */
  maskBytes(bytes: string): string {
    const text = decodeText(latin1Bytes(bytes));
    const masked = this.mask(text, "marked content");
    return masked === text ? bytes : latin1Text(stringBytes(textString(masked))!);
  }
}

/** The ways in which bytes of no stated encoding could spell text. */
export function readingsOfBytes(bytes: Uint8Array): string[] {
  const wide = bytes.includes(0) ? ["utf-16be", "utf-16le"] : [];
  return [...new Set([decodeText(bytes), ...["utf-8", ...wide].map((label) => new TextDecoder(label).decode(bytes))])];
}

/** Text as written, and with the escapes of URIs, scripts and markup undone. */
export function unescapings(text: string): string[] {
  const character = (digits: string, radix: number): string =>
    String.fromCodePoint(Math.min(parseInt(digits, radix), 0x10ffff));
  const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
  const plain = text
    .replace(
      /(%[0-9a-f]{2})+/gi,
      (run) => new TextDecoder().decode(Uint8Array.from(run.split("%").slice(1), (hex) => parseInt(hex, 16))),
    )
    .replace(/\\u([0-9a-f]{4})|\\x([0-9a-f]{2})|&#x([0-9a-f]{1,6});/gi, (_, a, b, c) => character(a ?? b ?? c, 16))
    .replace(/&#(\d{1,7});/g, (_, digits) => character(digits, 10));
  const markup = /<[^<>]*>/g;
  const untagged = [plain.replace(markup, ""), plain.replace(markup, " ")]
    .map((each) => each.replace(/&(amp|lt|gt|quot|apos);/g, (_, name) => entities[name]));
  // In an address, a name is written "jane-doe" or "jane+doe".
  return [...new Set([text, plain, ...untagged, plain.replace(/[-+_./]/g, " ")])];
}
