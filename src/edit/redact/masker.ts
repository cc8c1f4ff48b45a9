import { latin1Bytes, latin1Text, utf8 } from "../../base/bytes.ts";
import { decodeText, nameText, PDFName, stringBytes, textString } from "../../pdf/mod.ts";
import { keyFor } from "../content/resources.ts";
import { unescaped } from "./escapes.ts";
import type { Finder, Redaction } from "./targets.ts";

/** Of one length whatever it replaces, and at home in a name, a date field or XML. */
const MASK = "***";

/** From this length, a term of several words is taken to be none of PDF's own names, as "Media Box" would be. */
const LONGER_THAN_SYNTAX = 10;

/** Masks the targets in text that is not drawn, and records each. `witness` is told the text that stays. */
export class Masker {
  private readonly identifiers = new Map<string, string>();
  private readonly names = new Map<string, string>();
  private readonly taken = new Set<string>();

  constructor(
    private readonly finder: Finder,
    private readonly record: (redaction: Redaction) => void,
    readonly witness: (text: string, where: string) => void = () => {},
  ) {}

  /** Whether any of the spellings holds a target; if so it is recorded, and the caller removes the whole. */
  condemns(where: string, ...spellings: string[]): boolean {
    return spellings.some((text) => this.mask(text, where) !== text);
  }

  holdsTarget(text: string): boolean {
    return [text, ...unescaped(text)].some((each) => this.finder.inText(each).length > 0);
  }

  /** Where only undoing its escapes shows a target, the text comes back without them. */
  mask(text: string, where: string): string {
    const masked = this.maskAsWritten(text, where), readings = unescaped(masked);
    const hidden = readings.find((each) => this.finder.inText(each).length > 0);
    if (hidden !== undefined) return this.maskAsWritten(hidden, where);
    for (const each of [masked, ...readings]) this.witness(each, where);
    return masked;
  }

  /** For a name that may be a resource's, a tag's or a font's, or else one of PDF's own words, which must stay. */
  maskName(name: string): string {
    if (!this.names.has(name)) {
      const isAuthors = [name, ...unescaped(name)].some((text) =>
        this.finder.inText(text).some(({ start, end, target }) =>
          /[\s_@%]/.test(text.slice(start, end)) || (/\S\s+\S/.test(target) && end - start >= LONGER_THAN_SYNTAX)
        )
      );
      this.names.set(name, isAuthors ? this.maskIdentifier(name, "internal name") : name);
    }
    return this.names.get(name)!;
  }

  /** As `maskName`, for a name in a content stream, one byte a character. */
  maskNameBytes(bytes: string): string {
    const name = /^[!-~]*$/.test(bytes) ? bytes : nameText(PDFName.of(keyFor(bytes))), masked = this.maskName(name);
    return masked === name ? bytes : latin1Text(utf8(masked));
  }

  private maskAsWritten(text: string, where: string): string {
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
