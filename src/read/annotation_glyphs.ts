import { type Box, heightOf, IDENTITY, type Matrix, multiply, transformBox, widthOf } from "../model/box.ts";
import type { Glyph } from "../model/page_content.ts";
import type { Document } from "./document.ts";
import { type Page, withPage } from "./page.ts";
import { readGlyphs } from "./page_glyphs.ts";
import { readPageObjects } from "./page_objects.ts";
import { spreadText } from "./spread_text.ts";

// FPDF_ANNOT_* in fpdf_annot.h, and FPDF_FORMFIELD_* in fpdf_formfill.h.
const [FREE_TEXT, STAMP, WIDGET, WATERMARK] = [3, 13, 20, 24];
const [CHECKBOX, RADIO, COMBO, LIST, TEXT] = [2, 3, 4, 5, 6];
// ISO 32000-2, tables 167 and 231.
const HIDDEN_OR_NO_VIEW = 0x02 | 0x20;
const PASSWORD = 1 << 13;
const ASSUMED_SIZE = 10;

function optionLabels(document: Document, annotation: number): string[] {
  const { pdfium } = document, { api } = pdfium, form = document.form();
  return Array.from(
    { length: Math.max(0, api.FPDFAnnot_GetOptionCount(form, annotation)) },
    (_, i) => pdfium.wideText((...into) => api.FPDFAnnot_GetOptionLabel(form, annotation, i, ...into)),
  );
}

/** What the annotation holds, where that is surer than its appearance. */
function valueOf(document: Document, annotation: number, subtype: number): string | undefined {
  const { pdfium } = document, { api } = pdfium;
  if (subtype === FREE_TEXT) {
    return pdfium.wideText((...into) => api.FPDFAnnot_GetStringValue(annotation, pdfium.name("Contents"), ...into));
  }
  const form = subtype === WIDGET ? document.form() : 0;
  const type = form && api.FPDFAnnot_GetFormFieldType(form, annotation);
  if (type === CHECKBOX || type === RADIO) return api.FPDFAnnot_IsChecked(form, annotation) ? "☑" : "";
  if (type === COMBO || type === LIST) {
    const labels = optionLabels(document, annotation).filter((_, i) =>
      api.FPDFAnnot_IsOptionSelected(form, annotation, i)
    );
    if (labels.length > 0) return labels.join("\n");
  } else if (type !== TEXT) return undefined;
  if (api.FPDFAnnot_GetFormFieldFlags(form, annotation) & PASSWORD) return "";
  return pdfium.wideText((...into) => api.FPDFAnnot_GetFormFieldValue(form, annotation, ...into));
}

function appearanceGlyphs({ pdfium, toShown }: Page, annotation: number, rect: Box): Glyph[] {
  const handle = pdfium.api.EPDFAnnot_ExportAppearanceAsDocument(annotation);
  if (!handle) return [];
  try {
    return withPage({ pdfium, handle }, 0, (appearance) => {
      const toRect: Matrix = [
        widthOf(rect) / appearance.width,
        0,
        0,
        heightOf(rect) / appearance.height,
        rect.left,
        rect.top,
      ];
      const placed = { ...appearance, toShown: multiply(toRect, toShown) };
      return readGlyphs(placed, readPageObjects(placed).replacements, true).glyphs;
    });
  } finally {
    pdfium.api.FPDF_CloseDocument(handle);
  }
}

/** Sets a value in its box, roughly as a viewer would. */
function valueGlyphs(value: string, box: Box): Glyph[] {
  const lines = value.trim().split(/\r\n?|\n/);
  const pitch = lines.length === 1 ? heightOf(box) : Math.min(heightOf(box) / lines.length, 1.2 * ASSUMED_SIZE);
  const size = Math.max(0.1, Math.min(ASSUMED_SIZE, pitch));
  const style = { size, angle: 0, bold: false, monospaced: false, annotation: true };
  return lines.flatMap((line, i) => {
    const top = box.top + i * pitch + (pitch - size) / 2;
    const right = Math.min(box.right, box.left + line.length * size / 2);
    return spreadText(
      line,
      { left: box.left, top, right, bottom: top + size },
      { x: box.left, y: top + 0.8 * size },
      style,
    );
  });
}

function letters(text: string): string {
  return [...text.replace(/\s/g, "")].sort().join("");
}

/** Where a choice's /I and /V differ, viewers show what /I selects; PDFium gives what /V does. */
function showsIndexedOption(document: Document, annotation: number, seen: string): boolean {
  const { pdfium } = document;
  return Boolean(pdfium.api.FPDFAnnot_HasKey(annotation, pdfium.name("I"))) &&
    optionLabels(document, annotation).some((label) => letters(label) === seen);
}

function glyphsOf(document: Document, page: Page, annotation: number): Glyph[] {
  const { pdfium } = page, { api } = pdfium;
  const subtype = api.FPDFAnnot_GetSubtype(annotation);
  if (![FREE_TEXT, STAMP, WIDGET, WATERMARK].includes(subtype)) return [];
  if (api.FPDFAnnot_GetFlags(annotation) & HIDDEN_OR_NO_VIEW) return [];
  api.FPDFAnnot_GetRect(annotation, pdfium.out);
  const rect = transformBox(pdfium.outRect(), IDENTITY);
  if (!(widthOf(rect) > 0 && heightOf(rect) > 0)) return [];
  const value = valueOf(document, annotation, subtype);
  if (value === "" && subtype === WIDGET) return [];
  const shown = appearanceGlyphs(page, annotation, rect);
  const seen = letters(shown.map((glyph) => glyph.text).join(""));
  const agrees = !value || letters(value) === seen || showsIndexedOption(document, annotation, seen);
  return agrees ? shown : valueGlyphs(value, transformBox(rect, page.toShown));
}

/** The text that form fields, typed notes and stamps show on a page. */
export function readAnnotationGlyphs(document: Document, page: Page): Glyph[] {
  const { api } = page.pdfium;
  return [...Array(api.FPDFPage_GetAnnotCount(page.handle)).keys()].flatMap((i) => {
    const annotation = api.FPDFPage_GetAnnot(page.handle, i);
    if (!annotation) return [];
    try {
      const glyphs = glyphsOf(document, page, annotation);
      if (glyphs.length > 0) glyphs[0].afterSpace = true;
      return glyphs;
    } finally {
      api.FPDFPage_CloseAnnot(annotation);
    }
  });
}
