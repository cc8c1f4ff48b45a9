import { type Field, getName, getRectangle, isSigned, type PDFDict } from "../pdf/mod.ts";

/** A document timestamp sits in a signature field, but is no one's signature (ISO 32000-2, 12.8.5). */
export function isTimestamp(field: Field): boolean {
  return isSigned(field) &&
    (getName(field.value, "Type") === "DocTimeStamp" || getName(field.value, "SubFilter") === "ETSI.RFC3161");
}

export function isEmptySignature(field: Field): boolean {
  return field.type === "Sig" && !isSigned(field);
}

export function hasArea(widget: PDFDict): boolean {
  const [left, bottom, right, top] = getRectangle(widget, "Rect") ?? [0, 0, 0, 0];
  return right > left && top > bottom;
}
