import { isoDate } from "../../base/pdf_date.ts";
import { getName, getText } from "../entries.ts";
import { isSigned, listFields } from "../fields.ts";
import type { PdfFile } from "../pdf_file.ts";

/** What a signature field says of itself; none of it is verified. */
export interface SignatureField {
  field: string;
  signed: boolean;
  format?: string;
  name?: string;
  reason?: string;
  time?: string;
}

export function listSignatureFields(file: PdfFile): SignatureField[] {
  return listFields(file).filter(({ type }) => type === "Sig").map((field) => {
    const time = getText(field.value, "M");
    return {
      field: field.name,
      signed: isSigned(field),
      format: getName(field.value, "SubFilter"),
      name: getText(field.value, "Name"),
      reason: getText(field.value, "Reason"),
      time: time && isoDate(time),
    };
  });
}
