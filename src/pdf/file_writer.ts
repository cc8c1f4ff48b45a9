import { concatBytes, latin1Bytes } from "../base/bytes.ts";
import { deflate } from "../base/zlib.ts";
import type { ObjectSink } from "./object_sink.ts";

const PACKED_TOGETHER = 500;
/** A cross-reference entry: its type, an offset or an object stream's number, and an index. */
const ENTRY_WIDTHS = [1, 4, 2];
const ENTRY_BYTES = 7;

export function flateStream(sink: ObjectSink, number: number, entries: string, data: Uint8Array): void {
  sink.stream(number, `${entries}/Filter/FlateDecode`, deflate(data));
}

/** Writes a new PDF file. An object is turned into bytes when it is handed in, and nothing else is kept of it. */
export class FileWriter implements ObjectSink {
  #parts: Uint8Array[] = [];
  #length = 0;
  #count = 1;
  #entries = new DataView(new ArrayBuffer(ENTRY_BYTES * 256));
  #packed: { number: number; body: string }[] = [];

  constructor(version = "2.0") {
    this.#write(latin1Bytes(`%PDF-${version}\n%\xe2\xe3\xcf\xd3\n`));
    this.#enter(0, 0, 0, 0xffff);
  }

  reserve(): number {
    return this.#count++;
  }

  object(number: number, body: string): void {
    this.#enter(number, 1, this.#length, 0);
    this.#write(latin1Bytes(`${number} 0 obj\n${body}\nendobj\n`));
  }

  stream(number: number, entries: string, data: Uint8Array): void {
    this.#enter(number, 1, this.#length, 0);
    this.#write(latin1Bytes(`${number} 0 obj\n<<${entries}/Length ${data.length}>>\nstream\n`));
    this.#write(data);
    this.#write(latin1Bytes("\nendstream\nendobj\n"));
  }

  /** As `object`, but compressed together with its like: for the many small objects of a structure tree. */
  packed(number: number, body: string): void {
    if (this.#packed.push({ number, body }) === PACKED_TOGETHER) this.#writePacked();
  }

  /** `trailer` holds /Root and /Info. The identifier is a checksum of the content, so equal documents are equal files. */
  finish(trailer: string): Uint8Array {
    this.#writePacked();
    const id = checksum(this.#parts);

    const [own, start] = [this.reserve(), this.#length];
    this.#enter(own, 1, start, 0);
    const table = new Uint8Array(this.#entries.buffer, 0, ENTRY_BYTES * this.#count);
    const entries = `/Type/XRef/Size ${this.#count}/W[${ENTRY_WIDTHS.join(" ")}]${trailer}/ID[<${id}><${id}>]`;
    flateStream(this, own, entries, table);
    this.#write(latin1Bytes(`startxref\n${start}\n%%EOF\n`));
    return concatBytes(this.#parts);
  }

  #writePacked(): void {
    if (this.#packed.length === 0) return;
    const container = this.reserve();
    let [index, bodies] = ["", ""];
    for (const [at, { number, body }] of this.#packed.entries()) {
      this.#enter(number, 2, container, at);
      index += `${number} ${bodies.length} `;
      bodies += `${body}\n`;
    }
    flateStream(
      this,
      container,
      `/Type/ObjStm/N ${this.#packed.length}/First ${index.length}`,
      latin1Bytes(index + bodies),
    );
    this.#packed = [];
  }

  #enter(number: number, type: number, second: number, third: number): void {
    const at = number * ENTRY_BYTES;
    if (at + ENTRY_BYTES > this.#entries.byteLength) {
      const larger = new Uint8Array(2 * at + ENTRY_BYTES);
      larger.set(new Uint8Array(this.#entries.buffer));
      this.#entries = new DataView(larger.buffer);
    }
    this.#entries.setUint8(at, type);
    this.#entries.setUint32(at + 1, second);
    this.#entries.setUint16(at + 5, third);
  }

  #write(bytes: Uint8Array): void {
    this.#parts.push(bytes);
    this.#length += bytes.length;
  }
}

/** 128 bits in hex: FNV-1a under four multipliers. An identifier has only to differ between files, and this costs no thread. */
function checksum(parts: Uint8Array[]): string {
  let [a, b, c, d] = [1, 2, 3, 4];
  for (const part of parts) {
    for (let at = 0; at < part.length; at++) {
      a = Math.imul(a ^ part[at], 0x01000193);
      b = Math.imul(b ^ part[at], 0x85ebca6b);
      c = Math.imul(c ^ part[at], 0xc2b2ae35);
      d = Math.imul(d ^ part[at], 0x9e3779b1);
    }
  }
  return [a, b, c, d].map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
