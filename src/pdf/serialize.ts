import { Buffer } from "node:buffer";
import { latin1Bytes } from "../base/bytes.ts";
import { PDFArray, PDFDict, PDFName, PDFNumber, type PDFObject, PDFRawStream, PDFRef } from "./objects.ts";

type WriteRef = (ref: PDFRef) => string;

/** An object in PDF syntax, one byte a character. Of a stream it gives the dictionary, with the true /Length. */
export function serialize(object: PDFObject, writeRef: WriteRef = String): string {
  if (object instanceof PDFRef) return writeRef(object);
  if (object instanceof PDFArray) return `[${object.asArray().map((item) => serialize(item, writeRef)).join(" ")}]`;
  if (object instanceof PDFDict) return `<<${serializeEntries(object.entries(), writeRef)}>>`;
  if (object instanceof PDFRawStream) {
    const entries = object.dict.entries().filter(([key]) => key !== PDFName.Length);
    return `<<${serializeEntries(entries, writeRef)}/Length ${object.contents.length}>>`;
  }
  if (object instanceof PDFNumber) return serializeNumber(object.asNumber());
  return object.toString();
}

function serializeEntries(entries: [PDFName, PDFObject][], writeRef: WriteRef): string {
  return entries.map(([key, value]) => `${key} ${serialize(value, writeRef)}`).join("");
}

/** PDF has no exponents, infinities or NaN. */
function serializeNumber(value: number): string {
  if (!Number.isFinite(value)) throw new RangeError(`${value} cannot be written in a PDF`);
  const text = String(value);
  if (!text.includes("e")) return text;
  return Math.abs(value) < 1 ? value.toFixed(20).replace(/\.?0+$/, "") : `${BigInt(value)}.0`;
}

/** The bytes of `ref`'s definition, from `obj` to `endobj`. */
export function serializeIndirect(ref: PDFRef, object: PDFObject, writeRef?: WriteRef): Uint8Array[] {
  const head = `${ref.objectNumber} ${ref.generationNumber} obj\n${serialize(object, writeRef)}\n`;
  if (!(object instanceof PDFRawStream)) return [latin1Bytes(`${head}endobj\n`)];
  return [latin1Bytes(`${head}stream\n`), object.contents, latin1Bytes("\nendstream\nendobj\n")];
}

/** Whether two objects are written alike, references unfollowed. */
export function sameObject(a: PDFObject | undefined, b: PDFObject | undefined): boolean {
  if (!a || !b) return a === b;
  if (serialize(a) !== serialize(b)) return false;
  if (!(a instanceof PDFRawStream) || !(b instanceof PDFRawStream)) return a.constructor === b.constructor;
  return Buffer.compare(a.contents, b.contents) === 0;
}
