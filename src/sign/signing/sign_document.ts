import { quote } from "../../base/failure.ts";
import type { Output } from "../../base/output.ts";
import {
  get,
  getDict,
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
import { type Stamp, TOKEN_ROOM } from "../timestamping/protocol.ts";
import { addField, setValue } from "./add_field.ts";
import { type DrawSignature, setAppearance } from "./appearance.ts";
import { placeholders, withByteRange } from "./byte_range.ts";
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
  pdf: Output;
  field: string;
  signatureCount: number;
  emptyFields: string[];
  warnings: string[];
}

/** Appends a revision with a PAdES signature: B-B or, with `stamp`, B-T. The plan's file is used up. */
export async function signDocument(
  { file, fields, target, certify }: Plan,
  credentials: Credentials,
  claims: Claims,
  draw: DrawSignature,
  stamp?: Stamp,
): Promise<Signed> {
  const label = `Digital signature of ${claims.name ?? credentials.certificate.subject.short}`;
  const field = "page" in target ? addField(file, fields, target, label) : target;
  if (!fields.some(isSigned)) makeIndirect(file, fields, "page" in target ? target.page : undefined);
  for (const widget of field.widgets) await setAppearance(file, widget.dict, draw);
  const text = (value?: string): Literal => value ? textString(value) : undefined;
  const references = [...certify ? [certification(certify)] : [], ...lockReferences(file, field.dict)];
  const signature = file.add({
    ...placeholders(cmsSizeBound(credentials) + (stamp ? TOKEN_ROOM : 0)),
    Type: "Sig",
    Filter: "Adobe.PPKLite",
    SubFilter: "ETSI.CAdES.detached",
    M: text(pdfDate(claims.time)),
    Name: text(claims.name),
    Reason: text(claims.reason),
    Location: text(claims.location),
    Reference: references.length ? references : undefined,
  });
  setValue(file, field.dict, signature);
  if (certify) {
    const permissions = getDict(file.catalog, "Perms")?.clone() ?? file.makeDict();
    put(permissions, "DocMDP", signature);
    put(file.catalog, "Perms", permissions);
  }
  declareExtensions(file, credentials.mechanism);

  const { update, offsets } = placeRevision(file);
  const { content, embed } = withByteRange(file.bytes, update, offsets.get(signature)!);
  const pdf = embed(await writeCms(credentials, content, stamp));

  const warnings = [...credentials.warnings];
  if (file.damage) warnings.push(`the PDF was damaged (${file.damage}); the signed revision lists its objects afresh`);
  if (get(field.dict, "SV")) {
    warnings.push(
      `the field ${quote(field.name)} sets conditions for its signature (seed values); they were not checked`,
    );
  }
  return {
    pdf,
    field: field.name,
    signatureCount: fields.filter((each) => isSigned(each) && !isTimestamp(each)).length + 1,
    emptyFields: fields.filter((each) => isEmptySignature(each) && each !== target).map(({ name }) => name),
    warnings,
  };
}

/** ISO 32000-2, 12.8.2.2. */
function certification(level: number): Literal {
  return {
    Type: "SigRef",
    TransformMethod: "DocMDP",
    TransformParams: { Type: "TransformParams", V: "1.2", P: level },
  };
}

/** A field's /Lock takes effect by being copied into its signature (ISO 32000-2, 12.8.2.4). */
function lockReferences(file: PdfFile, field: PDFDict): Literal[] {
  const lock = getDict(field, "Lock");
  if (!lock) return [];
  return [{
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
