import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { get, getArray, getDict, getName, getNumber, getText } from "./entries.ts";
import { PDFDict, type PDFObject, PDFRef } from "./objects.ts";
import type { PdfFile } from "./pdf_file.ts";

export interface FieldNode {
  /** Undefined where the dictionary is written inside its parent's array. */
  ref?: PDFRef;
  dict: PDFDict;
}

/** A terminal field of the AcroForm (ISO 32000-2, 12.7.4). */
export interface Field extends FieldNode {
  /** Fully qualified: the partial names, joined by dots. */
  name: string;
  /** Tx, Btn, Ch or Sig. */
  type?: string;
  flags: number;
  value?: PDFObject;
  /** The field's own dictionary, then its ancestors'. */
  lineage: PDFDict[];
  /** Its annotations; a field with one is often that annotation itself. */
  widgets: FieldNode[];
}

/** The dictionary that gives a field an inheritable entry, such as /DA, /Q, /Opt or /MaxLen. */
export function ownerOf(lineage: PDFDict[], key: string): PDFDict | undefined {
  return lineage.find((dict) => get(dict, key));
}

export function listFields(file: PdfFile): Field[] {
  const fields: Field[] = [];
  const seen = new Set<PDFDict>();

  function children(owner: PDFDict | undefined, key: string): FieldNode[] {
    return (getArray(owner, key)?.asArray() ?? []).flatMap((item) => {
      const dict = file.resolve(item);
      if (!(dict instanceof PDFDict) || seen.has(dict)) return [];
      seen.add(dict);
      return { ref: item instanceof PDFRef ? item : undefined, dict };
    });
  }

  function visit(node: FieldNode, ancestors: PDFDict[]): void {
    if (ancestors.length >= LIMITS.nesting) {
      throw new Failure(`the PDF's form fields nest deeper than the limit of ${LIMITS.nesting}`);
    }
    const lineage = [node.dict, ...ancestors];
    const kids = children(node.dict, "Kids");
    const isField = ({ dict }: FieldNode): boolean => Boolean(get(dict, "T") ?? get(dict, "Kids"));
    const widgets = kids.filter((kid) => !isField(kid));
    if (kids.length === 0 && get(node.dict, "Rect")) widgets.push(node);
    if (kids.length === 0 || widgets.length > 0) {
      fields.push({
        ...node,
        name: lineage.flatMap((dict) => getText(dict, "T") ?? []).reverse().join("."),
        type: getName(ownerOf(lineage, "FT"), "FT"),
        flags: getNumber(ownerOf(lineage, "Ff"), "Ff") ?? 0,
        value: get(ownerOf(lineage, "V"), "V"),
        lineage,
        widgets,
      });
    }
    for (const kid of kids.filter(isField)) visit(kid, lineage);
  }

  for (const root of children(getDict(file.catalog, "AcroForm"), "Fields")) visit(root, []);
  return fields;
}

/** Whether the field holds a signature or a document timestamp. */
export function isSigned(field: Field): boolean {
  return field.type === "Sig" && field.value instanceof PDFDict;
}
