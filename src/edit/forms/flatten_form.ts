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

/** Makes what the fields show part of the pages, and removes the form. */
export async function flattenForm({ file, pages }: OpenFile, pacer: Pacer): Promise<void> {
  const listed = new Map(listFields(file).flatMap((field) => field.widgets.map(({ dict }) => [dict, field])));
  const stills = new Map<PDFObject, PDFRef>();
  for (const page of pages) {
    await pacer.pause();
    const widgets = annotationsOf(page).filter((annotation) =>
      subtypeOf(annotation) === "Widget" || listed.has(annotation)
    );
    for (const widget of widgets) stills.set(widget, stillOf(file, widget, page));
    if (widgets.length > 0) appendForms(file, page, widgets.map((widget) => stills.get(widget)!));
  }
  for (const { key, value, owner, replace } of reachableSlots(file)) {
    const field = key === "K" && getName(owner, "S") === "Form" && listed.get(getDict(value, "Obj")!);
    if (field) markPrinted(owner, field);
    if (key === "Obj" && stills.has(value)) replace(stills.get(value));
  }
  removeAnnotations(file, pages, [...stills.keys() as Iterable<PDFDict>, ...listed.keys()]);
  put(file.catalog, "AcroForm", undefined);
}
