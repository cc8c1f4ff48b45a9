import { Buffer } from "node:buffer";
import { Failure } from "../../base/failure.ts";
import { LIMITS, mebibytes } from "../../base/limits.ts";
import { hexDigits, leadingNumber, Scanner, unescapeLiteral } from "../../pdf/mod.ts";
import { MAX_OPERATIONS, tooComplex, tooDeep } from "./content_limits.ts";
import type { Operand } from "./operation.ts";

const CONSTANTS = new Map<string, Operand>([["true", true], ["false", false], ["null", null]]);
const LARGEST_REAL = 3.4e38;
/** A curve has six operands, which is the most that a page is made of in bulk. */
const MOST_TOKENS = 7 * MAX_OPERATIONS;
/** As written. No line of text comes near it, and ISO 32000-1 (annex C) allows 32,767. */
const LONGEST_STRING = 1 << 20;
const [OPEN, SLASH, LESS, BRACKET] = [..."(/<["].map((char) => char.charCodeAt(0));

/** A keyword or a closing bracket is a plain string; the end of the text is undefined. */
type Token = Operand | string | undefined;

/** Reads the operands and operators of a content stream as plain data, and as leniently as viewers do. */
export class ContentScanner extends Scanner {
  /** How many tokens that mean nothing where they stand have been passed over. */
  strays = 0;
  private tokens = 0;

  get litter(): number {
    return this.comments + this.strays;
  }

  next(depth: number): Token {
    if (depth > LIMITS.nesting) throw tooDeep();
    if (++this.tokens > MOST_TOKENS) throw tooComplex();
    switch (this.peek()) {
      case undefined:
        return undefined;
      case SLASH:
        this.position++;
        return { name: unescapeName(this.word()) };
      case OPEN:
        return { bytes: unescapeLiteral(this.string()) };
      case BRACKET:
        this.position++;
        return this.list("]", depth + 1);
      case LESS:
        if (this.take("<<")) return dictionary(this.list(">>", depth + 1));
        return { bytes: Buffer.from(`${hexDigits(this.string())}0`, "hex").toString("latin1") };
      default:
        return this.plainNumber() ?? wordToken(this.word() || this.delimiter());
    }
  }

  list(close: string, depth: number): Operand[] {
    const items: Operand[] = [];
    for (let token = this.next(depth); token !== undefined && token !== close; token = this.next(depth)) {
      if (typeof token === "string") this.strays++;
      else if (items.push(token) > MAX_OPERATIONS) throw tooComplex();
    }
    return items;
  }

  private delimiter(): string {
    return this.take(">>") ? ">>" : this.text(this.position, ++this.position);
  }

  private string(): string {
    const start = this.position + 1, end = this.stringEnd();
    if (end - start > LONGEST_STRING) {
      throw new Failure(`a string in a page's content is past the limit of ${mebibytes(LONGEST_STRING)}`);
    }
    return this.text(start, end);
  }
}

function unescapeName(word: string): string {
  if (!word.includes("#")) return word;
  return word.replace(/#([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
}

function wordToken(word: string): Token {
  // Operators are shorter than any constant.
  if (word.length < 4 && word[0] > "9") return word;
  if (word[0] > "9" || !/^[-+.\d]+$/.test(word)) return CONSTANTS.has(word) ? CONSTANTS.get(word) : word;
  return Math.max(-LARGEST_REAL, Math.min(LARGEST_REAL, leadingNumber(word) || 0));
}

export function dictionary(items: Operand[]): Map<string, Operand> {
  const entries = new Map<string, Operand>();
  for (let at = 0; at + 1 < items.length; at++) {
    const key = items[at];
    if (key && typeof key === "object" && "name" in key) entries.set(key.name, items[++at]);
  }
  return entries;
}
