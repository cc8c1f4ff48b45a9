import { type Field, get, getDict, getList, getName, getNumber, type PDFObject, textOf } from "../pdf/mod.ts";

/** What a signature allows to be done after it (ISO 32000-2, 12.8.2). */
export interface Restrictions {
  /** Whether it is the author's signature, which certifies the document. */
  certifies: boolean;
  /** Permission level 1: only timestamps and validation data may follow. */
  forbidsChanges: boolean;
  locks(fieldName: string): boolean;
}

export function restrictionsOf(signature: PDFObject | undefined, lock?: PDFObject): Restrictions {
  const transforms = (method: string): (PDFObject | undefined)[] =>
    getList(signature, "Reference")
      .filter((reference) => getName(reference, "TransformMethod") === method)
      .map((reference) => get(reference, "TransformParams"));
  const certification = transforms("DocMDP");
  const locks = [...transforms("FieldMDP"), lock];
  return {
    certifies: certification.length > 0,
    forbidsChanges: [...certification, ...locks].some((parameters) => getNumber(parameters, "P") === 1),
    locks: (name) => locks.some((parameters) => isLocked(parameters, name)),
  };
}

export function restrictionsOfField(field: Field): Restrictions {
  return restrictionsOf(field.value, getDict(field.dict, "Lock"));
}

function isLocked(lock: PDFObject | undefined, name: string): boolean {
  const listed = getList(lock, "Fields").map(textOf).some((each) => each === name || name.startsWith(`${each}.`));
  const action = getName(lock, "Action");
  return action === "All" || action === (listed ? "Include" : "Exclude");
}
