import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { type ObjectStream, readObjectStream } from "./object_stream.ts";
import { type PDFContext, type PDFObject, PDFRawStream, PDFRef } from "./objects.ts";
import { ParseBudget } from "./parse_budget.ts";
import { Parser } from "./parser.ts";
import type { Xref } from "./read_xref.ts";
import { Damage } from "./scanner.ts";

export type Decrypt = (ref: PDFRef, object: PDFObject) => PDFObject;

/** The objects as the file's bytes have them. Every read parses afresh. */
export class StoredObjects {
  private readonly containers = new Map<number, ObjectStream>();
  private readonly reading = new Set<number>();
  private readonly counted = new Set<number>();
  private readonly budget: ParseBudget;
  private inflated = 0;
  private parsed = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly xref: Xref,
    private readonly context: PDFContext,
    private readonly decrypt?: Decrypt,
  ) {
    this.budget = new ParseBudget(bytes.length);
  }

  /** The reference to the object in use under a number. */
  refOf(number: number): PDFRef | undefined {
    const entry = this.xref.entries.get(number);
    return entry ? PDFRef.of(number, "offset" in entry ? entry.generation : 0) : undefined;
  }

  read(ref: PDFRef): PDFObject | undefined {
    const number = ref.objectNumber;
    // A stream's /Length or container may lead back to the stream.
    if (this.refOf(number) !== ref || this.reading.has(number)) return undefined;
    if (this.reading.size > LIMITS.nesting) throw new Damage("its streams depend on each other without end");
    this.reading.add(number);
    try {
      return this.parse(ref);
    } finally {
      this.reading.delete(number);
    }
  }

  private parse(ref: PDFRef): PDFObject | undefined {
    const number = ref.objectNumber;
    const entry = this.xref.entries.get(number)!;
    const container = "container" in entry ? this.container(entry.container) : undefined;
    const start = "offset" in entry ? entry.offset : container!.offsets.get(number);
    if (start === undefined) return undefined;
    // Objects that overlap could make the work quadratic in the size of the file.
    if (this.parsed > 4 * (this.bytes.length + this.inflated)) throw new Damage("its objects overlap");
    const first = !this.counted.has(number);
    const parser = new Parser(container?.data ?? this.bytes, start, this.context, first ? this.budget : undefined);
    try {
      if (!container) parser.objectHeader();
      const object = container ? parser.object() : parser.body();
      this.counted.add(number);
      // What an object stream holds was decrypted with it.
      return this.decrypt && !container ? this.decrypt(ref, object) : object;
    } catch (error) {
      throw error instanceof Damage ? new Damage(`in object ${number}, ${error.problem}`) : error;
    } finally {
      if (first) this.parsed += parser.position - start;
    }
  }

  private container(number: number): ObjectStream {
    let container = this.containers.get(number);
    if (container) return container;
    const stream = this.read(PDFRef.of(number));
    if (!(stream instanceof PDFRawStream)) throw new Damage(`object stream ${number} is missing`);
    container = readObjectStream(stream, LIMITS.inflatedBytes, this.budget);
    this.inflated += container.data.length;
    if (this.inflated > LIMITS.inflatedBytes) throw new Failure("the PDF's object streams inflate past the limit");
    this.containers.set(number, container);
    return container;
  }
}
