import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import {
  PDFArray,
  PDFBool,
  type PDFContext,
  PDFDict,
  PDFHexString,
  PDFName,
  PDFNull,
  PDFNumber,
  type PDFObject,
  PDFRawStream,
  PDFRef,
  PDFString,
} from "./objects.ts";
import type { ParseBudget } from "./parse_budget.ts";
import { hexDigits, leadingNumber, Scanner } from "./scanner.ts";

const [LF, CR, BLANK, OPEN, SLASH, LESS, GREATER, BRACKET] = [..."\n\r (/<>["]
  .map((char) => char.charCodeAt(0));
const MAX_ITEMS = 5_000_000;

/**
 * Reads one object at a position. pdf-lib's parser cannot serve: it has no nesting limit, copies every stream, ignores
 * an indirect /Length, misreads `#e9` in a name and prints warnings.
 */
export class Parser extends Scanner {
  constructor(
    bytes: Uint8Array,
    position: number,
    private readonly context: PDFContext,
    private readonly budget?: ParseBudget,
  ) {
    super(bytes, position);
  }

  /** What follows `obj`: an object, or a stream whose data is a view of the file. */
  body(): PDFObject {
    if (this.take("endobj")) return PDFNull;
    const object = this.object();
    return object instanceof PDFDict && this.take("stream") ? this.stream(object) : object;
  }

  object(depth = 0): PDFObject {
    if (depth > LIMITS.nesting) throw new Failure(`the PDF nests objects deeper than the limit of ${LIMITS.nesting}`);
    this.budget?.spend();
    switch (this.peek()) {
      case SLASH:
        return this.name();
      case OPEN:
        return PDFString.of(this.string());
      case BRACKET:
        return this.array(depth);
      case LESS:
        return this.take("<<") ? this.dict(depth) : PDFHexString.of(hexDigits(this.string()));
      default:
        return this.reference() ?? this.simple();
    }
  }

  private reference(): PDFObject | undefined {
    const start = this.position;
    const number = this.integer();
    const generation = number === undefined ? undefined : this.integer();
    if (generation !== undefined && this.take("R")) {
      // ISO 32000-2, 7.3.10: a reference to no object is null.
      return Number.isSafeInteger(number! + generation) ? PDFRef.of(number!, generation) : PDFNull;
    }
    this.position = start;
  }

  private simple(): PDFObject {
    const plain = this.plainNumber();
    if (plain !== undefined) return PDFNumber.of(plain);
    const start = this.position;
    const word = this.word().replace(/(?<=.)endobj$/, "");
    this.position = start + word.length;
    if (word === "" || word === "endobj") throw this.damage("an object is missing");
    if (word === "true" || word === "false") return word === "true" ? PDFBool.True : PDFBool.False;
    // Readers take an unknown word as null.
    const number = leadingNumber(word);
    return Number.isFinite(number) ? PDFNumber.of(number) : PDFNull;
  }

  private name(): PDFName {
    this.position++;
    const word = this.word();
    return PDFName.of(word.includes("#") ? word.replace(/#[0-9a-f]{2}/gi, (code) => code.toUpperCase()) : word);
  }

  private string(): string {
    const start = this.position + 1, end = this.stringEnd();
    if (end === this.bytes.length) throw this.damage("a string is still open");
    return this.text(start, end);
  }

  private array(depth: number): PDFArray {
    const array = PDFArray.withContext(this.context);
    this.position++;
    while (!this.take("]")) {
      if (array.size() === MAX_ITEMS) throw new Failure(`an array in the PDF is longer than the limit of ${MAX_ITEMS}`);
      array.push(this.object(depth + 1));
    }
    return array;
  }

  private dict(depth: number): PDFDict {
    const dict = PDFDict.withContext(this.context);
    while (!this.take(">>")) {
      const key = this.object(depth + 1);
      // Readers pass over a stray value, and a last key that has none.
      if (key instanceof PDFName && this.peek() !== GREATER) dict.set(key, this.object(depth + 1));
    }
    return dict;
  }

  private stream(dict: PDFDict): PDFRawStream {
    const { bytes } = this;
    let start = this.position;
    while (bytes[start] === BLANK) start++;
    if (bytes[start] !== CR && bytes[start] !== LF) start = this.position;
    if (bytes[start] === CR) start++;
    if (bytes[start] === LF) start++;

    const length = dict.lookup(PDFName.Length);
    let end = length instanceof PDFNumber ? start + length.asNumber() : -1;
    this.position = end;
    if (end < start || !Number.isInteger(end) || !this.take("endstream")) {
      this.position = start;
      end = this.find("endstream", "a stream is still open");
      this.position = end + "endstream".length;
      if (end > start && bytes[end - 1] === LF) end--;
      if (end > start && bytes[end - 1] === CR) end--;
    }
    return PDFRawStream.of(dict, bytes.subarray(start, end));
  }

  private find(wanted: string, problem: string): number {
    const found = this.bytes.indexOf(wanted, this.position);
    if (found >= 0) return found;
    this.position = this.bytes.length;
    throw this.damage(problem);
  }
}
