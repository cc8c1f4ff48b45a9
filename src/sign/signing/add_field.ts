import {
  type Field,
  get,
  getDict,
  getNumber,
  getRawList,
  isSigned,
  type Page,
  type PDFDict,
  type PdfFile,
  type PDFRef,
  pushTo,
  put,
  type Rectangle,
  StructureTree,
  textString,
} from "../../pdf/mod.ts";
import { hasArea } from "../signature_fields.ts";

/** Annotation flags: PDF/A demands the first, and the second keeps the widget from being moved. */
const PRINT_AND_LOCKED = 4 | 128;
const SIGNATURES_EXIST_AND_APPEND_ONLY = 3;

/** Adds an empty signature field, which is its own widget. `label` is what a screen reader says for it. */
export function addField(
  file: PdfFile,
  fields: Field[],
  { page, rectangle }: { page: Page; rectangle: Rectangle },
  label: string,
  stem = "Signature",
): Pick<Field, "name" | "dict" | "widgets"> {
  const taken = new Set(fields.map((field) => field.name.split(".")[0]));
  let number = 1;
  while (taken.has(`${stem}${number}`)) number++;
  const name = `${stem}${number}`;
  const dict = file.makeDict({
    Type: "Annot",
    Subtype: "Widget",
    FT: "Sig",
    T: textString(name),
    TU: textString(label),
    Contents: textString(label),
    F: PRINT_AND_LOCKED,
    P: page.ref,
    Rect: rectangle,
    MK: page.rotate === 0 ? undefined : { R: page.rotate },
  });
  const ref = file.add(dict);

  // Validators take any of these as tampering with an earlier signature, so only the first signature does them.
  if (!fields.some(isSigned)) {
    // Pages may share one array of annotations.
    put(page.dict, "Annots", getRawList(page.dict, "Annots"));
    if (getDict(file.catalog, "StructTreeRoot") && !get(page.dict, "Tabs")) put(page.dict, "Tabs", "S");
    if (hasArea(dict)) StructureTree.of(file)?.addAnnotation(page, ref, "Form", textString(label));
  }
  pushTo(page.dict, "Annots", ref);
  pushTo(formOf(file), "Fields", ref);
  return { name, dict, widgets: [{ ref, dict }] };
}

export function setValue(file: PdfFile, field: PDFDict, signature: PDFRef): void {
  put(field, "V", signature);
  const form = formOf(file);
  put(form, "SigFlags", (getNumber(form, "SigFlags") ?? 0) | SIGNATURES_EXIST_AND_APPEND_ONLY);
}

function formOf(file: PdfFile): PDFDict {
  if (!getDict(file.catalog, "AcroForm")) put(file.catalog, "AcroForm", file.add({ Fields: [] }));
  return getDict(file.catalog, "AcroForm")!;
}
