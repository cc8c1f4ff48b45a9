import { Failure } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import { inlineImageEnd } from "./inline_image.ts";
import type { Operand, Operation } from "./operation.ts";

/** On one page, with all that it draws. Each costs a few hundred bytes while the page is edited. */
export const MAX_OPERATIONS = 4_000_000;

const REGULAR = 0, SPACE = 1, DELIMITER = 2;
const KINDS = new Uint8Array(256);
for (const char of "\0\t\n\f\r ") KINDS[char.charCodeAt(0)] = SPACE;
for (const char of "()<>[]{}/%") KINDS[char.charCodeAt(0)] = DELIMITER;

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", "\n": "", "\r": "", "\r\n": "" };
const CONSTANTS = new Map<string, Operand>([["true", true], ["false", false], ["null", null]]);
const LARGEST_REAL = 3.4e38;

/** A keyword or a closing bracket is a plain string; the end of the text is undefined. */
type Token = Operand | string | undefined;

class Scanner {
  at = 0;
  /** How many comments and stray tokens have been passed over. */
  litter = 0;

  constructor(readonly text: string) {}

  skipSpace(): void {
    const { text } = this;
    while (this.at < text.length) {
      if (text[this.at] === "%") {
        this.litter++;
        while (this.at < text.length && text[this.at] !== "\n" && text[this.at] !== "\r") this.at++;
      } else if (KINDS[text.charCodeAt(this.at)] === SPACE) this.at++;
      else return;
    }
  }

  next(depth: number): Token {
    if (depth > LIMITS.nesting) throw new Failure(`page content nests deeper than the limit of ${LIMITS.nesting}`);
    this.skipSpace();
    if (this.at >= this.text.length) return undefined;
    if (KINDS[this.text.charCodeAt(this.at)] === REGULAR) return wordToken(this.word());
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
    return this.text.slice(start, this.at++).replace(
      /\\(?:([0-7]{1,3})|(\r\n|[^]))/g,
      (_, octal, char) => octal ? byte(octal, 8) : ESCAPES[char] ?? char,
    );
  }

  private hexString(): string {
    const close = this.text.indexOf(">", this.at);
    const end = close < 0 ? this.text.length : close;
    const digits = this.text.slice(this.at, end).replace(/[^0-9a-f]/gi, "");
    this.at = end + 1;
    return digits.replace(/..?/g, (pair) => byte(pair.padEnd(2, "0"), 16));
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

function dictionary(items: Operand[]): Map<string, Operand> {
  const entries = new Map<string, Operand>();
  for (let at = 0; at + 1 < items.length; at++) {
    const key = items[at];
    if (key && typeof key === "object" && "name" in key) entries.set(key.name, items[++at]);
  }
  return entries;
}

function inlineImage(scanner: Scanner): Operand[] {
  const entries = dictionary(scanner.list("ID", 1));
  const start = scanner.at + 1;
  const end = inlineImageEnd(scanner.text, start, entries);
  scanner.at = end + "EI".length;
  return [entries, { bytes: scanner.text.slice(start, end) }];
}

export function tooComplex(): Failure {
  return new Failure(`a page has more than the limit of ${MAX_OPERATIONS.toLocaleString("en")} drawing operations`);
}

export interface Content {
  operations: Operation[];
  /** Whether the text also held what draws nothing and is not among the operations: comments, unused operands. */
  hasLitter: boolean;
}

/** Reads a content stream (ISO 32000-2, 7.8.2), given one byte a character, as leniently as viewers do. */
export function parseContent(text: string): Content {
  const scanner = new Scanner(text);
  const operations: Operation[] = [];
  for (;;) {
    scanner.skipSpace();
    const { at: start, litter } = scanner;
    let operands: Operand[] = [];
    let token = scanner.next(0);
    for (; token !== undefined && typeof token !== "string"; token = scanner.next(0)) {
      if (operands.push(token) > MAX_OPERATIONS) throw tooComplex();
    }
    if (token === undefined) return { operations, hasLitter: scanner.litter > 0 || operands.length > 0 };
    if (token === "BI") {
      scanner.litter += operands.length;
      operands = inlineImage(scanner);
    }
    const source = scanner.litter === litter ? text.slice(start, scanner.at) : undefined;
    if (operations.push({ operator: token, operands, source }) > MAX_OPERATIONS) throw tooComplex();
  }
}
