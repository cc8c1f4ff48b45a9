import { Failure, quote } from "../../base/failure.ts";
import { nearest } from "../../base/nearest.ts";
import { plural } from "../../base/printable.ts";
import {
  type Credential,
  type Field,
  getDict,
  getNumber,
  getText,
  isSigned,
  listFields,
  type Page,
  type PdfFile,
  type Rectangle,
  restrictionsIn,
} from "../../pdf/mod.ts";
import { openSigned } from "../open_signed.ts";
import { isEmptySignature } from "../signature_fields.ts";
import { findPage, type Placement, rectangleOn } from "./placement.ts";

export interface Where {
  /** An existing, empty signature field. */
  field?: string;
  /** A new, visible field. With neither, the signature is invisible. */
  placement?: Placement;
  /** What a certification allows after it (ISO 32000-2, table 257). */
  certify?: number;
}

/** A document that may be signed, and the field to fill or the place for a new one. */
export interface Plan {
  file: PdfFile;
  fields: Field[];
  certify?: number;
  target: Field | { page: Page; rectangle: Rectangle };
}

/** Makes every refusal that depends on the document, and changes nothing. */
export function planSignature(
  pdf: Uint8Array,
  { field, placement, certify }: Where,
  credential: Credential = {},
): Plan {
  const file = openSigned(pdf, credential);
  const fields = listFields(file);
  const restrictions = restrictionsIn(file, fields);
  if (restrictions.some(({ forbidsChanges }) => forbidsChanges)) {
    throw new Failure(
      "the PDF is certified or locked by a signature that forbids any change, even another signature",
      "ask its author for a copy that allows signing",
    );
  }
  if (certify && fields.some(isSigned)) {
    throw new Failure(
      "the PDF is already signed, and only a first signature can certify it",
      "sign it without certifying",
    );
  }
  if (field !== undefined) {
    if (placement) throw new Failure("an existing field has its own place", "give the field or a position, not both");
    const target = emptyField(fields, field);
    if (restrictions.some(({ locks }) => locks(field))) {
      throw new Failure(`the field ${quote(field)} is locked by an earlier signature`);
    }
    return { file, fields, certify, target };
  }
  if (placement && restrictions.some(({ certifies }) => certifies)) {
    throw new Failure(
      "the PDF is certified, and a new visible signature would break the certification",
      "fill one of its signature fields, or sign invisibly",
    );
  }
  const page = findPage(file, placement ? placement.page : 1);
  return {
    file,
    fields,
    certify,
    target: { page, rectangle: placement ? rectangleOn(page, placement) : [0, 0, 0, 0] },
  };
}

/** Enough for a person to know the document by, even when it has no file name. */
export function describePlan({ file, fields, target }: Plan): string {
  const title = getText(getDict(file.trailer, "Info"), "Title");
  const signed = fields.filter(isSigned).length;
  return [
    title && `titled ${quote(title)}`,
    plural(getNumber(getDict(file.catalog, "Pages"), "Count") ?? 0, "page"),
    signed > 0 && plural(signed, "earlier signature"),
    "name" in target && `in the field ${quote(target.name)}`,
  ].filter(Boolean).join(", ");
}

function emptyField(fields: Field[], name: string): Field {
  const empty = fields.filter(isEmptySignature);
  const found = empty.find((field) => field.name === name);
  if (found) return found;
  const other = fields.find((field) => field.name === name);
  const problem = !other ? "does not exist" : isSigned(other) ? "is already signed" : "is not a signature field";
  const closest = nearest(name, empty.map((field) => field.name));
  throw new Failure(
    `the field ${quote(name)} ${problem}`,
    closest === undefined
      ? "the PDF has no empty signature field; leave the field out to add one"
      : `the nearest empty signature field is ${quote(closest)}`,
  );
}
