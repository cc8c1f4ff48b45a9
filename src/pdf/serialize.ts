import { Buffer } from "node:buffer";
import { PDFArray, PDFDict, PDFName, PDFNumber, PDFObject, PDFRawStream, PDFRef } from "./objects.ts";
import { OutOfRange } from "./syntax.ts";

export type WriteRef = (ref: PDFRef) => string;

const AROUND_NUMBER = "\0";

/** An object that will only be written, kept as its syntax in a fraction of the memory. */
export class Frozen extends PDFObject {
  private constructor(private readonly syntax: string) {
    super();
  }

  /** Its references are of generation 0. One with our mark in a string stays as it is. */
  static of(object: PDFObject): PDFObject {
    let marks = 0;
    const syntax = serialize(object, ({ objectNumber }) => {
      marks += 2;
      return AROUND_NUMBER + objectNumber + AROUND_NUMBER;
    });
    return syntax.split(AROUND_NUMBER).length === marks + 1 ? new Frozen(syntax) : object;
  }

  write(writeRef: WriteRef): string {
    return this.syntax.split(AROUND_NUMBER).map((part, at) => at % 2 ? writeRef(PDFRef.of(Number(part))) : part).join(
      "",
    );
  }
}

/** An object in PDF syntax, one byte a character. Of a stream it gives the dictionary, with the true /Length. */
export function serialize(object: PDFObject, writeRef: WriteRef = String): string {
  if (object instanceof PDFRef) return writeRef(object);
  if (object instanceof Frozen) return object.write(writeRef);
  if (object instanceof PDFArray) return `[${object.asArray().map((item) => serialize(item, writeRef)).join(" ")}]`;
  if (object instanceof PDFDict) return `<<${serializeEntries(object.entries(), writeRef)}>>`;
  if (object instanceof PDFRawStream) return `<<${streamEntries(object, writeRef)}/Length ${object.contents.length}>>`;
  if (object instanceof PDFNumber) return serializeNumber(object.asNumber());
  return object.toString();
}

/** The inside of a stream's dictionary, without /Length. */
export function streamEntries({ dict }: PDFRawStream, writeRef: WriteRef = String): string {
  return serializeEntries(dict.entries().filter(([key]) => key !== PDFName.Length), writeRef);
}

function serializeEntries(entries: [PDFName, PDFObject][], writeRef: WriteRef): string {
  return entries.map(([key, value]) => `${key} ${serialize(value, writeRef)}`).join("");
}

/** PDF has no exponents, infinities or NaN. */
function serializeNumber(value: number): string {
  if (!Number.isFinite(value)) throw new OutOfRange();
  const text = String(value);
  if (!text.includes("e")) return text;
  return Math.abs(value) < 1 ? value.toFixed(20).replace(/\.?0+$/, "") : `${BigInt(value)}.0`;
}

/** Whether two objects are written alike, references unfollowed. */
export function sameObject(a: PDFObject | undefined, b: PDFObject | undefined): boolean {
  if (!a || !b) return a === b;
  if (serialize(a) !== serialize(b)) return false;
  if (!(a instanceof PDFRawStream) || !(b instanceof PDFRawStream)) return a.constructor === b.constructor;
  return Buffer.compare(a.contents, b.contents) === 0;
}
