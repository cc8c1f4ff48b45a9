import { type Box, enclose, type Matrix, multiply, transformBox } from "../model/box.ts";
import type { PageContent } from "../model/page_content.ts";
import type { Page } from "./page.ts";
import { type Shape, traceShapes } from "./path_rules.ts";
import type { Pdfium } from "./pdfium.ts";
import { visibleRules } from "./visible_rules.ts";

/** Marked content whose /ActualText stands for the glyphs in it (ISO 32000-2, 14.9.4). */
export interface Replacement {
  text: string;
  box: Box;
  /** Its first text object, and that object's matrix to the page as shown. */
  object: number;
  matrix: Matrix;
}

export interface PageObjects extends Pick<PageContent, "images" | "rules" | "drawings" | "hasUntaggedContent"> {
  /** By text object; the objects of one marked sequence share one. */
  replacements: Map<number, Replacement>;
}

// FPDF_PAGEOBJ_* in fpdf_edit.h.
export const [TEXT, PATH, IMAGE, FORM] = [1, 2, 3, 5];

export function objectMatrix(pdfium: Pdfium, object: number, outer: Matrix): Matrix {
  pdfium.api.FPDFPageObj_GetMatrix(object, pdfium.out);
  return multiply(pdfium.outMatrix(), outer);
}

export function boundsOf(pdfium: Pdfium, object: number, matrix: Matrix): Box {
  const { out } = pdfium;
  pdfium.api.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12);
  return transformBox(pdfium.outRect(), matrix);
}

export function marksOf({ api }: Pdfium, object: number): number[] {
  const marks = [];
  for (let i = 0, count = api.FPDFPageObj_CountMarks(object); i < count; i++) {
    marks.push(api.FPDFPageObj_GetMark(object, i));
  }
  return marks;
}

export function nameOfMark(pdfium: Pdfium, mark: number): string {
  return pdfium.wideText(pdfium.sized((...into) => pdfium.api.FPDFPageObjMark_GetName(mark, ...into)));
}

function actualText(pdfium: Pdfium, mark: number): string {
  const { api } = pdfium, key = pdfium.name("ActualText");
  const bytes = pdfium.bytes(pdfium.sized((...into) => api.FPDFPageObjMark_GetParamBlobValue(mark, key, ...into)));
  const encoding = { 0xfe: "utf-16be", 0xff: "utf-16le", 0xef: "utf-8" }[bytes[0]];
  return new TextDecoder(encoding ?? "latin1").decode(bytes);
}

function isTaggedOrArtifact(pdfium: Pdfium, object: number, marks: number[]): boolean {
  const { api } = pdfium;
  return marks.length > 0 && (api.FPDFPageObj_GetMarkedContentID(object) >= 0 ||
    marks.some((mark) => nameOfMark(pdfium, mark) === "Artifact"));
}

/** Everything about a page that its text does not give. */
export function readPageObjects({ pdfium, handle, toShown }: Page): PageObjects {
  const { api } = pdfium;
  const found: PageObjects = {
    images: [],
    rules: [],
    drawings: [],
    hasUntaggedContent: false,
    replacements: new Map(),
  };
  const byMark = new Map<number, Replacement>(), shapes: Shape[] = [];

  function noteReplacement(object: number, marks: number[], matrix: Matrix): void {
    const mark = marks.find((mark) => api.FPDFPageObjMark_GetParamValueType(mark, pdfium.name("ActualText")));
    if (!mark) return;
    const box = boundsOf(pdfium, object, matrix);
    const replacement = byMark.get(mark) ??
      { text: actualText(pdfium, mark), box, object, matrix: objectMatrix(pdfium, object, matrix) };
    replacement.box = enclose([replacement.box, box]);
    byMark.set(mark, replacement);
    found.replacements.set(object, replacement);
  }

  function visit(object: number, matrix: Matrix, insideTag: boolean): void {
    const type = api.FPDFPageObj_GetType(object);
    const marks = marksOf(pdfium, object);
    const accounted = insideTag || found.hasUntaggedContent || isTaggedOrArtifact(pdfium, object, marks);
    if (type === FORM) {
      const inner = objectMatrix(pdfium, object, matrix), count = api.FPDFFormObj_CountObjects(object);
      for (let i = 0; i < count; i++) visit(api.FPDFFormObj_GetObject(object, i), inner, accounted);
      return;
    }
    if (!accounted && (type === TEXT || type === IMAGE)) found.hasUntaggedContent = true;
    if (type === TEXT) return noteReplacement(object, marks, matrix);
    const traced = type === PATH && traceShapes(pdfium, object, objectMatrix(pdfium, object, matrix));
    if (traced) traced.forEach((shape) => shapes.push(shape));
    else (type === IMAGE ? found.images : found.drawings).push(boundsOf(pdfium, object, matrix));
  }

  const count = api.FPDFPage_CountObjects(handle);
  for (let i = 0; i < count; i++) visit(api.FPDFPage_GetObject(handle, i), toShown, false);
  return { ...found, rules: visibleRules(shapes) };
}
