import { Buffer } from "node:buffer";
import { Failure } from "../base/failure.ts";

const SPACE = 1;
const DELIMITER = 2;
const CLASSES = new Uint8Array(256);
for (const char of "\0\t\n\f\r ") CLASSES[char.charCodeAt(0)] = SPACE;
for (const char of "()<>[]{}/%") CLASSES[char.charCodeAt(0)] = DELIMITER;

const [LF, CR, PERCENT, PLUS, MINUS, POINT, ZERO, NINE, OPEN, CLOSE, GREATER, BACKSLASH] = [..."\n\r%+-.09()>\\"]
  .map((char) => char.charCodeAt(0));
/** Below this, joining characters is faster than a call into the runtime. */
const SHORT = 13;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", "\n": "", "\r": "", "\r\n": "" };

/** The bytes of a literal string, from what stands between its brackets (ISO 32000-2, 7.3.4.2). */
export function unescapeLiteral(written: string): string {
  if (!written.includes("\\")) return written;
  return written.replace(
    /\\(?:([0-7]{1,3})|(\r\n|[^]))/g,
    (_, octal, char) => octal ? String.fromCharCode(parseInt(octal, 8) & 0xff) : ESCAPES[char] ?? char,
  );
}

/** The file breaks the syntax, as opposed to exceeding a limit: another way of reading it may still succeed. */
export class Damage extends Failure {
  constructor(readonly problem: string) {
    super(`the PDF is damaged: ${problem}`, "get a fresh copy of the file, or export it again");
  }
}

/** A position in PDF syntax, and its tokens (ISO 32000-2, 7.2): those of a file and of a content stream alike. */
export class Scanner {
  readonly bytes: Buffer;
  /** How many comments have been passed over. */
  comments = 0;

  constructor(bytes: Uint8Array, public position = 0) {
    this.bytes = bytes instanceof Buffer ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  /** Passes white space and comments, and returns the byte after them. */
  peek(): number | undefined {
    const { bytes } = this;
    let at = this.position;
    for (;;) {
      while (at < bytes.length && CLASSES[bytes[at]] === SPACE) at++;
      if (bytes[at] !== PERCENT) break;
      this.comments++;
      while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
    }
    this.position = at;
    return bytes[at];
  }

  /** Passes `keyword` if it comes next. */
  take(keyword: string): boolean {
    this.peek();
    for (let index = 0; index < keyword.length; index++) {
      if (this.bytes[this.position + index] !== keyword.charCodeAt(index)) return false;
    }
    this.position += keyword.length;
    return true;
  }

  /** Passes an unsigned integer if one comes next. */
  integer(): number | undefined {
    this.peek();
    const { bytes, position } = this;
    let at = position;
    let value = 0;
    while (bytes[at] >= ZERO && bytes[at] <= NINE) value = value * 10 + bytes[at++] - ZERO;
    this.position = at;
    return at > position ? value : undefined;
  }

  /** The regular characters from here on; empty at white space or a delimiter. */
  word(): string {
    const { bytes } = this;
    const start = this.position;
    while (CLASSES[bytes[this.position]] === 0) this.position++;
    return this.text(start, this.position);
  }

  /** Passes a number such as -12.345 without making a string of it. Any other word stays, to be read as one. */
  plainNumber(): number | undefined {
    const { bytes } = this;
    const sign = bytes[this.position];
    let at = sign === MINUS || sign === PLUS ? this.position + 1 : this.position;
    let digits = 0, value = 0, divisor = 0;
    for (; CLASSES[bytes[at]] === 0; at++) {
      const code = bytes[at];
      if (code === POINT && divisor === 0) divisor = 1;
      // Up to 15 digits, the division rounds just as parseFloat does.
      else if (code < ZERO || code > NINE || ++digits > 15) return undefined;
      else {
        value = value * 10 + code - ZERO;
        divisor *= 10;
      }
    }
    if (digits === 0) return undefined;
    this.position = at;
    return (sign === MINUS ? 0 - value : value) / (divisor || 1);
  }

  /**
   * From a string's opening bracket, of either kind: passes it, and tells where its closing bracket stands. That is at
   * the end of the bytes if it is still open.
   */
  stringEnd(): number {
    const { bytes } = this;
    let at = this.position + 1;
    if (bytes[this.position] !== OPEN) { while (at < bytes.length && bytes[at] !== GREATER) at++; }
    else {
      for (let open = 1; at < bytes.length; at++) {
        if (bytes[at] === BACKSLASH) at++;
        else if (bytes[at] === OPEN) open++;
        else if (bytes[at] === CLOSE && --open === 0) break;
      }
    }
    this.position = Math.min(at + 1, bytes.length);
    return Math.min(at, bytes.length);
  }

  /** One character a byte. */
  text(start: number, end: number): string {
    if (end - start >= SHORT) return this.bytes.toString("latin1", start, end);
    let text = "";
    for (let at = start; at < end; at++) text += String.fromCharCode(this.bytes[at]);
    return text;
  }

  /** Passes `12 0 obj` and returns the object's number. */
  objectHeader(): number | undefined {
    const number = this.integer();
    return this.integer() !== undefined && this.take("obj") ? number : undefined;
  }

  damage(problem: string): Damage {
    return new Damage(`${problem} at byte ${this.position}`);
  }
}

/** The digits of a hexadecimal string, from what stands between its brackets. */
export function hexDigits(written: string): string {
  return written.replace(/[^0-9a-f]+/gi, "");
}

/** Producers write `0.0-1`, `1.2.3` and `--5`; readers take one sign and the leading number. NaN if there is none. */
export function leadingNumber(word: string): number {
  return parseFloat(word.replace(/^-+/, "-"));
}
