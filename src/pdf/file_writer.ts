import { latin1Bytes } from "../base/bytes.ts";
import { inOnePiece, type OutputPart } from "../base/output.ts";
import { deflate, deflateOnce, zlib } from "../base/zlib.ts";
import type { ObjectSink } from "./object_sink.ts";
import { AT_OFFSET, FREE, PACKED, predicted, ROW_BYTES, ROW_WIDTHS, XrefRows } from "./xref_rows.ts";

const PACKED_TOGETHER = 500;
/** On objects that are so alike, the next level takes half as long again and saves one byte in 200. */
const PACKING_LEVEL = 5;
/** So few cross-references gain next to nothing by compression. */
const SHORT_ROWS = 24;
/** Past these, a part counts towards the identifier by its CRC. A short file avoids loading zlib for that. */
const LONGEST_SUMMED = { short: 65_536, other: 256 };
const STREAM_END = latin1Bytes("\nendstream\nendobj\n");

export function flateStream(sink: ObjectSink, number: number, entries: string, data: Uint8Array): void {
  if (sink instanceof FileWriter) sink.compressed(number, entries, data);
  else sink.stream(number, `${entries}/Filter/FlateDecode`, deflate(data));
}

export interface WriterOptions {
  /** Of a new file's header. */
  version?: string;
  /** In place of a header: the file to update, the byte that its offsets count from, and the section to chain to. */
  after?: { bytes: Uint8Array; origin: number; previous?: number };
  /** The first number that `reserve` gives. */
  size?: number;
  /** A table goes without object streams. */
  kind?: "table" | "stream";
  /** In hex: the permanent half of the identifier, where the file has one already. */
  id?: string;
  /** Of the compression of object streams and cross-references. */
  level?: number;
  /** For a page or two, which are written in less time than zlib takes to load: streams wait for `compressWaiting`. */
  isShort?: boolean;
  /** Encrypts an object stream. Every other object is handed in as it is to be written. */
  seal?(number: number, data: Uint8Array): Uint8Array;
}

/** Writes a whole file, or what one revision adds to it. An object is turned into bytes when it is handed in, and nothing else is kept of it. */
export class FileWriter implements ObjectSink {
  readonly #options: WriterOptions;
  readonly #rows = new XrefRows();
  readonly #parts: OutputPart[] = [];
  #offset = 0;
  #count: number;
  /** The next object stream. With a record for each object, V8 would make those in the old generation, and keep their text. */
  readonly #packed = { numbers: [] as number[], index: "", bodies: "" };
  #waiting: { number: number; entries: string; data: Uint8Array }[] = [];

  constructor(options: WriterOptions = {}) {
    const { version = "2.0", after, size = 1 } = this.#options = options;
    this.#count = size;
    if (after) this.#offset = after.bytes.length - after.origin;
    if (after?.bytes.at(-1) !== 0x0a) this.#write(latin1Bytes(after ? "\n" : `%PDF-${version}\n%\xe2\xe3\xcf\xd3\n`));
    this.#rows.enter(0, FREE, 0, 0xffff);
  }

  /** Where the next object will begin, as the cross-references count. */
  get offset(): number {
    return this.#offset;
  }

  reserve(): number {
    return this.#count++;
  }

  object(number: number, body: string, generation = 0): void {
    this.#rows.enter(number, AT_OFFSET, this.#offset, generation);
    this.#write(latin1Bytes(`${number} ${generation} obj\n${body}\nendobj\n`));
  }

  stream(number: number, entries: string, data: OutputPart, generation = 0): void {
    this.#rows.enter(number, AT_OFFSET, this.#offset, generation);
    this.#write(latin1Bytes(`${number} ${generation} obj\n<<${entries}/Length ${data.length}>>\nstream\n`));
    this.#write(data);
    this.#write(STREAM_END);
  }

  /** As `stream`, for data that is yet to be compressed. */
  compressed(number: number, entries: string, data: Uint8Array): void {
    const stream = { number, entries: `${entries}/Filter/FlateDecode`, data };
    if (this.#options.isShort) this.#waiting.push(stream);
    else this.stream(number, stream.entries, deflate(data));
  }

  /** A short file needs this after its last object. */
  async compressWaiting(): Promise<void> {
    this.#writePacked();
    for (const { number, entries, data } of this.#waiting.splice(0)) {
      this.stream(number, entries, await deflateOnce(data));
    }
  }

  /** As `object`, but compressed together with its like: for the many small objects of a structure tree. */
  packed(number: number, body: string): void {
    const packed = this.#packed;
    packed.index += `${number} ${packed.bodies.length} `;
    packed.bodies += `${body}\n`;
    if (packed.numbers.push(number) === PACKED_TOGETHER) this.#writePacked();
  }

  /** Lists an object that stays where the updated file has it. */
  keep(number: number, place: { offset: number; generation: number } | { container: number; index: number }): void {
    if ("offset" in place) this.#rows.enter(number, AT_OFFSET, place.offset, place.generation);
    else this.#rows.enter(number, PACKED, place.container, place.index);
  }

  /**
   * `trailer` holds /Root, /Info and the like. The second half of the identifier is a checksum of the content, so equal
   * documents are equal files (ISO 32000-2, 14.4).
   */
  finish(trailer: string): Uint8Array<ArrayBuffer> {
    return inOnePiece(this.finishInParts(trailer));
  }

  /** As `finish`, without copying the data of the streams. */
  finishInParts(trailer: string): OutputPart[] {
    const { after, kind, id, level, isShort } = this.#options;
    this.#writePacked();
    const [fresh, start] = [checksum(this.#parts, LONGEST_SUMMED[isShort ? "short" : "other"]), this.#offset];
    const own = kind === "table" ? undefined : this.reserve();
    if (own) this.#rows.enter(own, AT_OFFSET, start, 0);
    const previous = after?.previous === undefined ? "" : `/Prev ${after.previous}`;
    const entries = `/Size ${this.#count}${trailer}${previous}/ID[<${id ?? fresh}><${fresh}>]`;
    const runs = previous ? this.#rows.runs() : this.#rows.all(this.#count);
    if (own) {
      const form = `/W[${ROW_WIDTHS.join(" ")}]${previous ? `/Index[${runs.flat().join(" ")}]` : ""}`;
      const rows = this.#rows.listed(runs), isPlain = isShort || rows.length <= SHORT_ROWS * ROW_BYTES;
      const filter = isPlain ? "" : `/Filter/FlateDecode/DecodeParms<</Predictor 12/Columns ${ROW_BYTES}>>`;
      this.stream(own, `/Type/XRef${entries}${form}${filter}`, isPlain ? rows : deflate(predicted(rows), level));
    } else {
      this.#write(latin1Bytes(`${this.#rows.table(runs)}trailer\n<<${entries}>>\n`));
    }
    this.#write(latin1Bytes(`startxref\n${start}\n%%EOF\n`));
    return this.#parts;
  }

  #writePacked(): void {
    const { numbers, index, bodies } = this.#packed;
    if (numbers.length === 0) return;
    const container = this.reserve();
    numbers.forEach((number, at) => this.#rows.enter(number, PACKED, container, at));
    const entries = `/Type/ObjStm/N ${numbers.length}/First ${index.length}`, data = latin1Bytes(index + bodies);
    Object.assign(this.#packed, { numbers: [], index: "", bodies: "" });
    const { isShort, level = PACKING_LEVEL, seal } = this.#options;
    if (isShort) return this.compressed(container, entries, data);
    const packed = deflate(data, level);
    this.stream(container, `${entries}/Filter/FlateDecode`, seal?.(container, packed) ?? packed);
  }

  #write(bytes: OutputPart): void {
    this.#parts.push(bytes);
    this.#offset += bytes.length;
  }
}

/** 128 bits in hex: FNV-1a under four multipliers. An identifier has only to differ between files, and this costs no thread. */
function checksum(parts: OutputPart[], longest: number): string {
  const words = Int32Array.of(1, 2, 3, 4);
  for (const part of parts) mixInto(words, standIn(part, longest));
  return Array.from(words, (word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

function mixInto(words: Int32Array, bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    words[0] = Math.imul(words[0] ^ byte, 0x01000193);
    words[1] = Math.imul(words[1] ^ byte, 0x85ebca6b);
    words[2] = Math.imul(words[2] ^ byte, 0xc2b2ae35);
    words[3] = Math.imul(words[3] ^ byte, 0x9e3779b1);
  }
}

/** A long part counts by its CRC, which zlib works out many times faster, and one that is not made yet by its length. */
function standIn(part: OutputPart, longest: number): Uint8Array {
  if ("make" in part) return latin1Bytes(`${part.length}`);
  return part.length > longest ? latin1Bytes(`${zlib().crc32(part)}`) : part;
}
