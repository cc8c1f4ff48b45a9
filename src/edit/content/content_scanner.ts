import { Buffer } from "node:buffer";
import { Failure } from "../../base/failure.ts";
import { LIMITS, mebibytes } from "../../base/limits.ts";
import { MAX_OPERATIONS, tooComplex, tooDeep } from "./content_limits.ts";
import type { Operand } from "./operation.ts";

const REGULAR = 0, SPACE = 1, DELIMITER = 2;
const KINDS = new Uint8Array(256);
for (const char of "\0\t\n\f\r ") KINDS[char.charCodeAt(0)] = SPACE;
for (const char of "()<>[]{}/%") KINDS[char.charCodeAt(0)] = DELIMITER;

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", "\n": "", "\r": "", "\r\n": "" };
const CONSTANTS = new Map<string, Operand>([["true", true], ["false", false], ["null", null]]);
const LARGEST_REAL = 3.4e38;
/** A curve has six operands, which is the most that a page is made of in bulk. */
const MOST_TOKENS = 7 * MAX_OPERATIONS;
/** As written. No line of text comes near it, and ISO 32000-1 (annex C) allows 32,767. */
const LONGEST_STRING = 1 << 20;
const [PERCENT, PLUS, MINUS, POINT, ZERO, NINE] = [..."%+-.09"].map((char) => char.charCodeAt(0));

/** A keyword or a closing bracket is a plain string; the end of the text is undefined. */
type Token = Operand | string | undefined;

/** Reads the tokens of a content stream, given one byte a character. */
export class ContentScanner {
  at = 0;
  /** How many comments and stray tokens have been passed over. */
  litter = 0;
  private tokens = 0;

  constructor(readonly text: string) {}

  skipSpace(): void {
    const { text } = this;
    while (this.at < text.length) {
      const code = text.charCodeAt(this.at);
      if (code === PERCENT) {
        this.litter++;
        while (this.at < text.length && text[this.at] !== "\n" && text[this.at] !== "\r") this.at++;
      } else if (KINDS[code] === SPACE) this.at++;
      else return;
    }
  }

  next(depth: number): Token {
    if (depth > LIMITS.nesting) throw tooDeep();
    if (++this.tokens > MOST_TOKENS) throw tooComplex();
    this.skipSpace();
    if (this.at >= this.text.length) return undefined;
    if (KINDS[this.text.charCodeAt(this.at)] === REGULAR) return this.plainNumber() ?? wordToken(this.word());
    const char = this.text[this.at++];
    const doubled = (char === "<" || char === ">") && this.text[this.at] === char;
    if (doubled) this.at++;
    if (char === "/") return { name: this.word().replace(/#([0-9a-f]{2})/gi, (_, hex) => byte(hex, 16)) };
    if (char === "(") return { bytes: this.literalString() };
    if (char === "[") return this.list("]", depth + 1);
    if (char === "<") return doubled ? dictionary(this.list(">>", depth + 1)) : { bytes: this.hexString() };
    return doubled ? ">>" : char;
  }

  list(close: string, depth: number): Operand[] {
    const items: Operand[] = [];
    for (let token = this.next(depth); token !== undefined && token !== close; token = this.next(depth)) {
      if (typeof token === "string") this.litter++;
      else if (items.push(token) > MAX_OPERATIONS) throw tooComplex();
    }
    return items;
  }

  /** Most of a page is numbers such as -12.345, so these are read without making a string of each. */
  private plainNumber(): number | undefined {
    const { text } = this;
    const sign = text.charCodeAt(this.at);
    let at = sign === MINUS || sign === PLUS ? this.at + 1 : this.at;
    let digits = 0, value = 0, divisor = 0;
    for (; at < text.length && KINDS[text.charCodeAt(at)] === REGULAR; at++) {
      const code = text.charCodeAt(at);
      if (code === POINT && divisor === 0) divisor = 1;
      // Up to 15 digits, the division rounds just as parseFloat does.
      else if (code < ZERO || code > NINE || ++digits > 15) return undefined;
      else {
        value = value * 10 + code - ZERO;
        divisor *= 10;
      }
    }
    this.at = at;
    return (sign === MINUS ? 0 - value : value) / (divisor || 1);
  }

  private stringBetween(start: number, end: number): string {
    if (end - start > LONGEST_STRING) {
      throw new Failure(`a string in a page's content is past the limit of ${mebibytes(LONGEST_STRING)}`);
    }
    return this.text.slice(start, end);
  }

  private word(): string {
    const start = this.at;
    while (this.at < this.text.length && KINDS[this.text.charCodeAt(this.at)] === REGULAR) this.at++;
    return this.text.slice(start, this.at);
  }

  private literalString(): string {
    const start = this.at;
    for (let open = 1; this.at < this.text.length; this.at++) {
      const char = this.text[this.at];
      if (char === "\\") this.at++;
      else if (char === "(") open++;
      else if (char === ")" && --open === 0) break;
    }
    return this.stringBetween(start, this.at++).replace(
      /\\(?:([0-7]{1,3})|(\r\n|[^]))/g,
      (_, octal, char) => octal ? byte(octal, 8) : ESCAPES[char] ?? char,
    );
  }

  private hexString(): string {
    const close = this.text.indexOf(">", this.at);
    const end = close < 0 ? this.text.length : close;
    const digits = this.stringBetween(this.at, end).replace(/[^0-9a-f]/gi, "");
    this.at = end + 1;
    return Buffer.from(digits.length % 2 ? `${digits}0` : digits, "hex").toString("latin1");
  }
}

function byte(digits: string, radix: number): string {
  return String.fromCharCode(parseInt(digits, radix) & 0xff);
}

function wordToken(word: string): Token {
  if (word[0] > "9" || !/^[-+.\d]+$/.test(word)) return CONSTANTS.has(word) ? CONSTANTS.get(word) : word;
  // Producers write "--5" and "1.2.3"; readers take one sign and the leading number.
  const value = parseFloat(word.startsWith("--") ? word.replace(/^-+/, "-") : word) || 0;
  return Math.max(-LARGEST_REAL, Math.min(LARGEST_REAL, value));
}

export function dictionary(items: Operand[]): Map<string, Operand> {
  const entries = new Map<string, Operand>();
  for (let at = 0; at + 1 < items.length; at++) {
    const key = items[at];
    if (key && typeof key === "object" && "name" in key) entries.set(key.name, items[++at]);
  }
  return entries;
}
