import {
  dictOf,
  get,
  getArray,
  getDict,
  getList,
  getName,
  getNumber,
  getNumbers,
  getRectangle,
  isSigned,
  listFields,
  type Page,
  PDFDict,
  type PdfFile,
  type PDFObject,
  PDFRawStream,
  put,
} from "../../pdf/mod.ts";
import { areaOf, IDENTITY, invert, type Matrix, multiply, onto, transformed } from "../content/geometry.ts";
import { removeItems, wipe } from "./reachable.ts";

export function annotationsOf(page: Page): PDFDict[] {
  return getList(page.dict, "Annots").filter((item) => item instanceof PDFDict);
}

export function matrixOf(form: PDFObject): Matrix {
  const numbers = getNumbers(form, "Matrix");
  return numbers?.length === 6 ? numbers : IDENTITY;
}

/** What the annotation shows in its present state. */
export function normalAppearance(annotation: PDFDict): PDFRawStream | undefined {
  const normal = get(getDict(annotation, "AP"), "N");
  const state = get(annotation, "AS");
  const shown = normal instanceof PDFDict ? normal.lookup(state as never) : normal;
  return shown instanceof PDFRawStream ? shown : undefined;
}

/** The matrix under which an appearance is drawn to fill the annotation's rectangle (ISO 32000-2, 12.5.5). */
export function appearancePlacement(annotation: PDFDict, appearance: PDFRawStream): Matrix | undefined {
  const rectangle = getRectangle(annotation, "Rect");
  const box = getRectangle(appearance, "BBox");
  if (!rectangle || !box) return undefined;
  const shown = transformed(box, matrixOf(appearance));
  return areaOf(shown) > 0 && areaOf(rectangle) > 0 ? multiply(invert(onto(shown)), onto(rectangle)) : undefined;
}

/** Takes widgets and fields out of the form, and with them each field that is left with no widget. */
function detachFields(file: PdfFile, leaving: Iterable<PDFDict>): PDFDict[] {
  const form = getDict(file.catalog, "AcroForm");
  const gone = new Set<PDFObject | undefined>(leaving);
  const emptied = new Set<PDFDict>();
  const lineages = listFields(file).map((field) => field.lineage);
  // Level by level from the deepest, so that each array of kids is sifted once.
  for (let depth = lineages.reduce((most, { length }) => Math.max(most, length), 0); depth > 0; depth--) {
    for (const node of new Set(lineages.flatMap((lineage) => lineage.at(-depth) ?? []))) {
      const kids = getArray(node, "Kids");
      if (!kids?.size()) continue;
      removeItems(kids, (kid) => gone.has(kid));
      if (kids.size() > 0) continue;
      gone.add(node);
      emptied.add(node);
    }
  }
  for (const key of ["Fields", "CO"]) removeItems(getArray(form, key), (field) => gone.has(field));
  return [...emptied];
}

/** Removes annotations with their pop-ups, and the fields that only they showed. */
export function removeAnnotations(file: PdfFile, pages: readonly Page[], doomed: readonly PDFDict[]): void {
  if (doomed.length === 0) return;
  const gone = new Set(doomed.flatMap((annotation) => [annotation, getDict(annotation, "Popup") ?? annotation]));
  for (const page of pages) removeItems(getArray(page.dict, "Annots"), (item) => gone.has(item as PDFDict));
  for (const dict of [...detachFields(file, gone), ...gone]) wipe(dict);
}

const FIELD_KEYS = ["FT", "T", "TU", "TM", "Ff", "V", "DV", "DA", "Parent", "Lock", "SV", "MK", "A", "AA", "H"];

/**
 * Removes the signatures that a rewrite would break, and tells how many there were. What a visible one showed stays,
 * as a stamp.
 */
export function removeSignatures(file: PdfFile, pages: readonly Page[]): number {
  const signed = listFields(file).filter(isSigned);
  const widgets = signed.flatMap((field) => field.widgets.map((widget) => widget.dict));
  const isShown = (widget: PDFDict): boolean => {
    const appearance = normalAppearance(widget);
    return Boolean(appearance && appearancePlacement(widget, appearance));
  };
  for (const { value } of signed) wipe(value as PDFDict);
  detachFields(file, [...widgets, ...signed.map((field) => field.dict)]);
  for (const widget of widgets) {
    for (const key of FIELD_KEYS) put(widget, key, undefined);
    put(widget, "Subtype", "Stamp");
  }
  removeAnnotations(file, pages, widgets.filter((widget) => !isShown(widget)));
  for (const key of ["Perms", "DSS", "Legal"]) put(file.catalog, key, undefined);
  const form = getDict(file.catalog, "AcroForm");
  if (form && getNumber(form, "SigFlags")) put(form, "SigFlags", undefined);
  return signed.length;
}

export function subtypeOf(dict: PDFObject | undefined): string {
  return getName(dict, "Subtype") ?? "";
}

/** In every state: pressed, under the pointer, ticked or not. */
export function appearancesOf(annotation: PDFDict): PDFRawStream[] {
  const valuesOf = (object: PDFObject | undefined): (PDFObject | undefined)[] =>
    object instanceof PDFRawStream ? [object] : dictOf(object)?.keys().map((key) => dictOf(object)!.lookup(key)) ?? [];
  return valuesOf(getDict(annotation, "AP")).flatMap(valuesOf).filter((stream) => stream instanceof PDFRawStream);
}
