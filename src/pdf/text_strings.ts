import { Buffer, isUtf8 } from "node:buffer";
import { latin1Bytes, latin1Text, toHex, utf8 } from "../base/bytes.ts";
import { pdfDocEncodingDecode, PDFHexString, PDFName, type PDFObject, PDFString } from "./objects.ts";
import { unescapeLiteral } from "./scanner.ts";

/** The bytes of a string of either form; undefined for any other object. */
export function stringBytes(object: PDFObject | undefined): Uint8Array | undefined {
  if (object instanceof PDFHexString) return Buffer.from(`${object.asString()}0`, "hex");
  return object instanceof PDFString ? latin1Bytes(unescapeLiteral(object.asString())) : undefined;
}

/** ISO 32000-2, 7.9.2.2: a byte order mark means UTF-16 or UTF-8, and its absence PDFDocEncoding. */
export function decodeText(bytes: Uint8Array): string {
  const mark = toHex(bytes.subarray(0, 3));
  const encoding = mark.startsWith("feff") ? "utf-16be" : mark.startsWith("fffe") ? "utf-16le" : undefined;
  if (!encoding && mark !== "efbbbf") return pdfDocEncodingDecode(bytes);
  // deno-lint-ignore no-control-regex -- ESC brackets a language code, which is no part of the text
  return new TextDecoder(encoding).decode(bytes).replace(/\x1b[^\x1b]{1,4}\x1b/g, "");
}

export function byteString(bytes: Uint8Array): PDFHexString {
  return PDFHexString.of(toHex(bytes));
}

/** Any text as a PDF text string. pdf-lib's own `PDFString.of` does not escape. */
export function textString(text: string): PDFString | PDFHexString {
  if (/^[ -~]*$/.test(text)) return PDFString.of(text.replace(/[\\()]/g, "\\$&"));
  return byteString(Buffer.from(`\ufeff${text.toWellFormed()}`, "utf16le").swap16());
}

/** Any text as a name, in UTF-8. pdf-lib's own `PDFName.of` takes one byte a character. */
export function textName(text: string): PDFName {
  return PDFName.of(latin1Text(utf8(text)).replaceAll("#", "#23"));
}

/** A name without its slash. Older files hold names that are not UTF-8; keep the PDFName to write one back. */
export function nameText(name: PDFName): string {
  const written = name.asString();
  if (!written.includes("#")) return written.slice(1);
  const bytes = name.asBytes();
  return isUtf8(bytes) ? new TextDecoder().decode(bytes) : pdfDocEncodingDecode(bytes);
}
