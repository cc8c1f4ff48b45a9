import type { PDFContext, PDFObject } from "pdf-lib";

export {
  decodePDFRawStream,
  PDFArray,
  PDFBool,
  PDFContext,
  PDFDict,
  pdfDocEncodingDecode,
  PDFHexString,
  PDFName,
  PDFNull,
  PDFNumber,
  PDFObject,
  PDFRawStream,
  PDFRef,
  PDFString,
} from "pdf-lib";

/** An object written as plain data. A string stands for an ASCII name; text goes through `textString`. */
export type Literal = PDFObject | string | number | boolean | null | undefined | Literal[] | LiteralDict;
export interface LiteralDict {
  [key: string]: Literal;
}

export function fromLiteral(context: PDFContext, literal: Literal): PDFObject {
  // pdf-lib takes any literal, but declares one overload for each kind.
  return context.obj(literal as LiteralDict);
}
