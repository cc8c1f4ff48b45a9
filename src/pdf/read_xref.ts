import { Failure } from "../base/failure.ts";
import { decodeStream } from "./decode_stream.ts";
import { getName, getNumber, getNumbers } from "./entries.ts";
import { PDFContext, PDFDict, PDFRawStream } from "./objects.ts";
import { ParseBudget } from "./parse_budget.ts";
import { Parser } from "./parser.ts";
import { Damage, Scanner } from "./scanner.ts";

/** The most indirect objects that a file may hold (ISO 32000-1, annex C). */
export const MAX_OBJECTS = 8_388_607;

/** Where an object is: at a byte of the file, inside an object stream, or (null) freed. */
export type XrefEntry = { offset: number; generation: number } | { container: number; index: number } | null;

export interface Xref {
  entries: Map<number, XrefEntry>;
  /** Newest first. */
  trailers: PDFDict[];
  kind: "table" | "stream";
  /** The byte that written offsets count from: the header's, when something precedes it. */
  origin: number;
  /** The newest section's offset, as written; undefined if the entries were found by scanning. */
  start?: number;
}

/** Follows the file's own cross-references from its end. Throws `Damage` unless each one leads to its object. */
export function readXref(bytes: Uint8Array, origin: number): Xref {
  const scanner = new Scanner(bytes);
  scanner.position = Math.max(0, scanner.bytes.lastIndexOf("startxref"));
  const start = scanner.take("startxref") ? scanner.integer() : undefined;
  if (start === undefined) throw new Damage("it has no startxref");

  const reader = new SectionReader(bytes, origin);
  const kind = new Scanner(bytes, origin + start).take("xref") ? "table" : "stream";
  const trailers: PDFDict[] = [];
  for (let offset: number | undefined = start; offset !== undefined;) {
    trailers.push(reader.section(offset));
    // Some producers write /Prev 0 for none.
    offset = getNumber(trailers.at(-1), "Prev") || undefined;
  }
  for (const [number, entry] of reader.entries) {
    if (!entry || !("offset" in entry)) continue;
    // The header must be near, or many entries could each pass over the same long run of blanks.
    scanner.position = entry.offset;
    if (scanner.objectHeader() !== number || scanner.position > entry.offset + 1024) {
      throw new Damage(`object ${number} is not at byte ${entry.offset}, where the cross-references put it`);
    }
  }
  return { entries: reader.entries, trailers, kind, origin, start };
}

/** Sections are read newest first, so the first entry for a number stands. */
class SectionReader {
  readonly entries = new Map<number, XrefEntry>();
  private readonly context = PDFContext.create();
  private readonly seen = new Set<number>();
  private readonly budget: ParseBudget;
  private rows = 0;
  private bytesRead = 0;

  constructor(private readonly bytes: Uint8Array, private readonly origin: number) {
    this.budget = new ParseBudget(bytes.length);
  }

  section(offset: number): PDFDict {
    if (this.seen.has(offset) || this.bytesRead > this.bytes.length) {
      throw new Damage("its cross-reference sections overlap or form a loop");
    }
    this.seen.add(offset);
    const parser = new Parser(this.bytes, this.origin + offset, this.context, this.budget);
    const trailer = parser.take("xref") ? this.table(parser) : this.stream(parser);
    this.bytesRead += parser.position - this.origin - offset;
    return trailer;
  }

  private table(parser: Parser): PDFDict {
    const freed: number[] = [];
    for (let first = parser.integer(); first !== undefined; first = parser.integer()) {
      const end = first + this.counted(parser.integer() ?? 0);
      for (let number = first; number < end; number++) {
        const offset = parser.integer();
        const generation = parser.integer();
        const used = parser.take("n");
        if (offset === undefined || generation === undefined || !(used || parser.take("f"))) {
          throw parser.damage("a cross-reference entry is malformed");
        }
        // Quartz marks objects that it left out as in use at offset 0.
        if (used && offset > 0) this.enter(number, { offset: this.origin + offset, generation });
        else freed.push(number);
      }
    }
    const trailer = parser.take("trailer") ? parser.object() : undefined;
    if (!(trailer instanceof PDFDict)) throw parser.damage("the trailer is missing");
    // 7.5.8.4: a hybrid file lists as free the objects that its /XRefStm holds.
    const hidden = getNumber(trailer, "XRefStm");
    if (hidden !== undefined && !this.seen.has(hidden)) {
      this.seen.add(hidden);
      this.stream(new Parser(this.bytes, this.origin + hidden, this.context, this.budget));
    }
    for (const number of freed) this.enter(number, null);
    return trailer;
  }

  private stream(parser: Parser): PDFDict {
    const missing = parser.damage("there is no cross-reference section");
    const stream = parser.objectHeader() === undefined ? undefined : parser.body();
    if (!(stream instanceof PDFRawStream) || getName(stream, "Type") !== "XRef") throw missing;
    const widths = getNumbers(stream, "W") ?? [];
    const ranges = getNumbers(stream, "Index") ?? [0, getNumber(stream, "Size") ?? 0];
    if (widths.length !== 3 || ![...widths, ...ranges].every(isCount) || widths.some((width) => width > 8)) {
      throw new Damage("a cross-reference stream has an impossible /W or /Index");
    }
    const data = decodeStream(stream);
    this.counted(Math.floor(data.length / 32));
    let at = 0;
    const field = (width: number): number => {
      let value = 0;
      for (const end = at + width; at < end; at++) value = value * 256 + data[at];
      return value;
    };
    for (let range = 0; range + 1 < ranges.length; range += 2) {
      const end = ranges[range] + this.counted(ranges[range + 1]);
      for (let number = ranges[range]; number < end; number++) {
        const type = widths[0] === 0 ? 1 : field(widths[0]);
        const second = field(widths[1]);
        const third = field(widths[2]);
        if (at > data.length) throw new Damage("a cross-reference stream is cut short");
        if (type === 1 && second > 0) this.enter(number, { offset: this.origin + second, generation: third });
        else this.enter(number, type === 2 ? { container: second, index: third } : null);
      }
    }
    return stream.dict;
  }

  private counted(rows: number): number {
    this.rows += rows;
    if (this.rows > MAX_OBJECTS) throw tooManyObjects();
    this.budget.spend(rows);
    return rows;
  }

  private enter(number: number, entry: XrefEntry): void {
    if (number > MAX_OBJECTS) throw tooManyObjects();
    if (!this.entries.has(number)) this.entries.set(number, entry);
  }
}

export function tooManyObjects(): Failure {
  return new Failure(`the PDF lists more than the limit of ${MAX_OBJECTS} objects`);
}

function isCount(value: number): boolean {
  return Number.isSafeInteger(value) && value >= 0;
}
