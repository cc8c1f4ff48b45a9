import { quote } from "../../base/failure.ts";
import {
  get,
  getDict,
  getNumber,
  getRaw,
  isSigned,
  type Literal,
  type PDFDict,
  type PdfFile,
  placeRevision,
  put,
  textString,
} from "../../pdf/mod.ts";
import { cmsSizeBound, writeCms } from "../cms/write_cms.ts";
import { pdfDate } from "../dates.ts";
import type { Credentials } from "../keys/credentials.ts";
import { isEmptySignature, isTimestamp } from "../signature_fields.ts";
import { addField, formOf } from "./add_field.ts";
import { type DrawSignature, setAppearance } from "./appearance.ts";
import { fillPlaceholders, placeholders } from "./byte_range.ts";
import { declareExtensions } from "./declare_extensions.ts";
import { makeIndirect } from "./make_indirect.ts";
import type { Plan } from "./plan.ts";

/** What the signer says of the signature. No one vouches for any of it. */
export interface Claims {
  time: Date;
  name?: string;
  reason?: string;
  location?: string;
}

export interface Signed {
  pdf: Uint8Array;
  field: string;
  signatureCount: number;
  emptyFields: string[];
  warnings: string[];
}

const SIGNATURES_EXIST_AND_APPEND_ONLY = 3;

/** Appends a revision with a PAdES B-B signature. The plan's file is used up. */
export async function signDocument(
  { file, fields, target }: Plan,
  credentials: Credentials,
  claims: Claims,
  draw: DrawSignature,
): Promise<Signed> {
  const label = `Digital signature of ${claims.name ?? credentials.certificate.subject.short}`;
  const field = "page" in target ? addField(file, fields, target, label) : target;
  if (!fields.some(isSigned)) makeIndirect(file, fields, "page" in target ? target.page : undefined);
  for (const widget of field.widgets) await setAppearance(file, widget.dict, draw);
  const text = (value?: string): Literal => value ? textString(value) : undefined;
  const signature = file.add({
    ...placeholders(cmsSizeBound(credentials)),
    Type: "Sig",
    Filter: "Adobe.PPKLite",
    SubFilter: "ETSI.CAdES.detached",
    M: text(pdfDate(claims.time)),
    Name: text(claims.name),
    Reason: text(claims.reason),
    Location: text(claims.location),
    Reference: lockReference(file, field.dict),
  });
  put(field.dict, "V", signature);
  const form = formOf(file);
  put(form, "SigFlags", (getNumber(form, "SigFlags") ?? 0) | SIGNATURES_EXIST_AND_APPEND_ONLY);
  declareExtensions(file, credentials.mechanism);

  const { bytes, offsets } = placeRevision(file);
  fillPlaceholders(bytes, offsets.get(signature)!, (content) => writeCms(credentials, content));

  const warnings = [...credentials.warnings];
  if (file.damage) warnings.push(`the PDF was damaged (${file.damage}); the signed revision lists its objects afresh`);
  if (get(field.dict, "SV")) {
    warnings.push(
      `the field ${quote(field.name)} sets conditions for its signature (seed values); they were not checked`,
    );
  }
  return {
    pdf: bytes,
    field: field.name,
    signatureCount: fields.filter((each) => isSigned(each) && !isTimestamp(each)).length + 1,
    emptyFields: fields.filter((each) => isEmptySignature(each) && each !== target).map(({ name }) => name),
    warnings,
  };
}

/** A field's /Lock takes effect by being copied into its signature (ISO 32000-2, 12.8.2.4). */
function lockReference(file: PdfFile, field: PDFDict): Literal {
  const lock = getDict(field, "Lock");
  return lock && [{
    Type: "SigRef",
    TransformMethod: "FieldMDP",
    Data: getRaw(file.trailer, "Root"),
    TransformParams: {
      Type: "TransformParams",
      V: "1.2",
      Action: get(lock, "Action"),
      Fields: get(lock, "Fields"),
      P: get(lock, "P"),
    },
  }];
}
