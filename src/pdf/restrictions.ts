import { get, getDict, getList, getName, getNumber, textOf } from "./entries.ts";
import { type Field, isSigned, listFields } from "./fields.ts";
import type { PDFObject } from "./objects.ts";
import type { PdfFile } from "./pdf_file.ts";

/** What a signature allows to be done after it (ISO 32000-2, 12.8.2). */
export interface Restrictions {
  /** Whether it is the author's signature, which certifies the document. */
  certifies: boolean;
  /** Permission level 1: only timestamps and validation data may follow. */
  forbidsChanges: boolean;
  /** Below level 3, which a certification must ask for. */
  forbidsComments: boolean;
  locks(fieldName: string): boolean;
}

/** Those of the certification and of every signed field. */
export function restrictionsIn(file: PdfFile, fields: Field[] = listFields(file)): Restrictions[] {
  const certification = getDict(getDict(file.catalog, "Perms"), "DocMDP");
  return [restrictionsOf(certification), ...fields.filter(isSigned).map(restrictionsOfField)];
}

export function restrictionsOfField(field: Field): Restrictions {
  return restrictionsOf(field.value, getDict(field.dict, "Lock"));
}

function restrictionsOf(signature: PDFObject | undefined, fieldLock?: PDFObject): Restrictions {
  const transforms = (method: string): (PDFObject | undefined)[] =>
    getList(signature, "Reference")
      .filter((reference) => getName(reference, "TransformMethod") === method)
      .map((reference) => get(reference, "TransformParams"));
  const certification = transforms("DocMDP");
  const locks = [...new Set([...transforms("FieldMDP"), fieldLock])];
  const tests = locks.map(lockTest);
  return {
    certifies: certification.length > 0,
    forbidsChanges: [...certification, ...locks].some((parameters) => getNumber(parameters, "P") === 1),
    forbidsComments: certification.some((parameters) => getNumber(parameters, "P") !== 3) ||
      locks.some((parameters) => (getNumber(parameters, "P") ?? 3) < 3),
    locks: (name) => tests.some((isLocked) => isLocked(name)),
  };
}

function lockTest(lock: PDFObject | undefined): (name: string) => boolean {
  const action = getName(lock, "Action");
  const names = new Set(getList(lock, "Fields").map(textOf));
  return (name) => {
    // Naming a field names those beneath it too.
    const listed = names.has(name) || [...name.matchAll(/\./g)].some(({ index }) => names.has(name.slice(0, index)));
    return action === "All" || action === (listed ? "Include" : "Exclude");
  };
}
