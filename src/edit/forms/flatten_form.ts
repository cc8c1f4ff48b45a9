import { latin1Bytes } from "../../base/bytes.ts";
import {
  type Field,
  get,
  getDict,
  getName,
  getNumber,
  getRaw,
  getRawList,
  listFields,
  type Page,
  type PDFDict,
  type PdfFile,
  type PDFObject,
  type PDFRef,
  put,
} from "../../pdf/mod.ts";
import { appendForms } from "../content/append_forms.ts";
import { operation } from "../content/operation.ts";
import { writeContent } from "../content/write_content.ts";
import type { OpenFile, Pacer } from "../job.ts";
import {
  annotationsOf,
  appearancePlacement,
  normalAppearance,
  removeAnnotations,
  subtypeOf,
} from "../objects/annotations.ts";
import { reachableSlots } from "../objects/reachable.ts";
import { hasFlag } from "./field_flags.ts";

// ISO 32000-2, table 167.
const HIDDEN_OR_NO_VIEW = 0x02 | 0x20;

/** A form XObject that draws what the widget shows, in its place on the page, and takes over its tag and its layer. */
function stillOf(file: PdfFile, widget: PDFDict, page: Page): PDFRef {
  const appearance = (getNumber(widget, "F") ?? 0) & HIDDEN_OR_NO_VIEW ? undefined : normalAppearance(widget);
  const placement = appearance && appearancePlacement(widget, appearance);
  if (placement) {
    put(appearance.dict, "Subtype", "Form");
    // Viewers let an appearance use the form's fonts, and the form is about to go.
    if (!get(appearance, "Resources")) {
      put(appearance.dict, "Resources", getRaw(getDict(file.catalog, "AcroForm"), "DR"));
    }
  }
  const entries = {
    Type: "XObject",
    Subtype: "Form",
    BBox: page.mediaBox,
    Resources: placement ? { XObject: { Look: file.add(appearance) } } : {},
    StructParent: getNumber(widget, "StructParent"),
    OC: getRaw(widget, "OC"),
  };
  const steps = placement ? [operation("cm", ...placement), operation("Do", { name: "Look" })] : [];
  return file.add(file.makeStream(entries, latin1Bytes(writeContent(steps))));
}

/** ISO 32000-1, 14.8.5.6: a Form element that has no widget says what kind of field it was. */
function markPrinted(element: PDFDict, field: Field): void {
  const button = hasFlag(field, "radio") ? "rb" : hasFlag(field, "pushButton") ? "pb" : "cb";
  put(element, "A", [...getRawList(element, "A"), { O: "PrintField", Role: field.type === "Btn" ? button : "tv" }]);
}

/** Makes what some annotations show part of their pages, and removes them. */
export async function flattenAnnotations(
  { file, pages }: OpenFile,
  pacer: Pacer,
  isChosen: (annotation: PDFDict) => boolean,
): Promise<number> {
  const stills = new Map<PDFObject, PDFRef>();
  const fields = new Map(listFields(file).flatMap((field) => field.widgets.map(({ dict }) => [dict, field])));
  for (const page of pages) {
    await pacer.pause();
    const chosen = annotationsOf(page).filter(isChosen);
    for (const annotation of chosen) stills.set(annotation, stillOf(file, annotation, page));
    if (chosen.length > 0) appendForms(file, page, chosen.map((annotation) => stills.get(annotation)!));
  }
  for (const { key, value, owner, replace } of reachableSlots(file)) {
    if (key === "Obj" && stills.has(value)) replace(stills.get(value));
    const widget = key === "K" && getName(owner, "S") === "Form" && getDict(value, "Obj");
    if (widget && stills.has(widget) && fields.has(widget)) markPrinted(owner, fields.get(widget)!);
  }
  removeAnnotations(file, pages, [...stills.keys() as Iterable<PDFDict>]);
  return stills.size;
}

/** Makes what the fields show part of the pages, and removes the form. */
export async function flattenForm(source: OpenFile, pacer: Pacer): Promise<void> {
  const { file, pages } = source;
  const listed = new Set(listFields(file).flatMap(({ widgets }) => widgets.map(({ dict }) => dict)));
  await flattenAnnotations(source, pacer, (annotation) => subtypeOf(annotation) === "Widget" || listed.has(annotation));
  removeAnnotations(file, pages, [...listed]);
  put(file.catalog, "AcroForm", undefined);
}
