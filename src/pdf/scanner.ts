import { Buffer } from "node:buffer";
import { Failure } from "../base/failure.ts";

const SPACE = 1;
const DELIMITER = 2;
const CLASSES = new Uint8Array(256);
for (const char of "\0\t\n\f\r ") CLASSES[char.charCodeAt(0)] = SPACE;
for (const char of "()<>[]{}/%") CLASSES[char.charCodeAt(0)] = DELIMITER;

const [LF, CR, PERCENT, ZERO, NINE] = [0x0a, 0x0d, 0x25, 0x30, 0x39];

/** The file breaks the syntax, as opposed to exceeding a limit: another way of reading it may still succeed. */
export class Damage extends Failure {
  constructor(readonly problem: string) {
    super(`the PDF is damaged: ${problem}`, "get a fresh copy of the file, or export it again");
  }
}

/** A position in PDF syntax, and its tokens (ISO 32000-2, 7.2). */
export class Scanner {
  readonly bytes: Buffer;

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
    return bytes.toString("latin1", start, this.position);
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
