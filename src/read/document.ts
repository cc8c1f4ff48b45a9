import { Buffer } from "node:buffer";
import { concatBytes, latin1Text } from "../base/bytes.ts";
import { Failure, LockedPdf, quote } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import { passwordForms } from "../base/password_forms.ts";
import type { Pdfium } from "./pdfium.ts";

export interface PdfInput {
  bytes: Uint8Array;
  password?: string;
  /** What messages call it. */
  name?: string;
}

export interface Document {
  pdfium: Pdfium;
  handle: number;
  pageCount: number;
  /** By page; empty until the caller, who can parse objects, says otherwise. */
  userUnits: number[];
  /** The form-filling environment, made on first use; 0 when there is no form. */
  form(): number;
  /** Whether a form XObject may be optional content, which PDFium does not tell. */
  hasLayeredForms(): boolean;
  close(): void;
}

// FPDF_GetLastError in fpdfview.h.
const WRONG_PASSWORD = 4;
const UNKNOWN_SECURITY = 5;
/** How far from either end of a file readers look for the header and the end marker. */
const MARKER_REACH = 1024;

/** PDFium would show what is left of such a file, or an earlier revision of it, without a word. */
function isCutShort({ buffer, byteOffset, length }: Uint8Array): boolean {
  const file = Buffer.from(buffer, byteOffset, length);
  const rest = file.subarray(Math.max(0, file.lastIndexOf(" obj")));
  return !["%%EOF", "startxref", "trailer"].some((marker) => rest.includes(marker));
}

/** The dictionary of a stream is never compressed or encrypted, so its /OC shows in the file's bytes. */
function namesLayer({ buffer, byteOffset, length }: Uint8Array): boolean {
  const file = Buffer.from(buffer, byteOffset, length);
  for (let at = -1; (at = file.indexOf("/OC", at + 1, "latin1")) >= 0;) {
    if (/^\/OC(\s+\d+\s+\d+\s+R|\s*<<)/.test(file.toString("latin1", at, at + 32))) return true;
  }
  return false;
}

function whyUnreadable({ bytes, password, name = "the file" }: PdfInput, code?: number): Failure {
  if (bytes.length === 0) return new Failure(`${name} is empty`, "check that it was saved or downloaded in full");
  if (code === WRONG_PASSWORD) return new LockedPdf(name, password);
  if (code === UNKNOWN_SECURITY) {
    return new Failure(
      `${name} is encrypted with a certificate or another unsupported scheme`,
      "save a copy without encryption from a program that opens it",
    );
  }
  const start = latin1Text(bytes.subarray(0, MARKER_REACH));
  if (!start.includes("%PDF-")) {
    const shown = start.slice(0, 20).replace(/[^ -~]/g, ".");
    return new Failure(`${name} is not a PDF: it starts with ${quote(shown)}, not "%PDF-"`, "give a PDF file");
  }
  return latin1Text(bytes.subarray(-MARKER_REACH)).includes("%%EOF")
    ? new Failure(`${name} is damaged: its pages cannot be found`, "get a fresh copy of the file")
    : new Failure(`${name} is truncated: it ends after ${bytes.length} bytes with no %%EOF`, "get a complete copy");
}

function load(pdfium: Pdfium, data: number, input: PdfInput): number {
  const { api } = pdfium;
  for (const password of [...input.password ? passwordForms(input.password) : [], new Uint8Array()]) {
    const secret = pdfium.copyIn(concatBytes([password, Uint8Array.of(0)]));
    const handle = api.FPDF_LoadMemDocument(data, input.bytes.length, secret);
    api.free(secret);
    if (handle) return handle;
  }
  return 0;
}

export function openDocument(pdfium: Pdfium, input: PdfInput): Document {
  const { api } = pdfium;
  if (isCutShort(input.bytes)) throw whyUnreadable(input);
  // The file, and a stream of it as read and as decrypted.
  pdfium.guards.allow(3 * input.bytes.length);
  const data = pdfium.copyIn(input.bytes);
  const handle = load(pdfium, data, input);
  if (!handle) {
    api.free(data);
    throw whyUnreadable(input, api.FPDF_GetLastError());
  }
  let formInfo = 0, form = 0;
  return {
    pdfium,
    handle,
    pageCount: api.FPDF_GetPageCount(handle),
    userUnits: [],
    form() {
      if (!formInfo && api.FPDF_GetFormType(handle)) {
        formInfo = api.PDFiumExt_OpenFormFillInfo();
        form = api.PDFiumExt_InitFormFillEnvironment(handle, formInfo);
      }
      return form;
    },
    hasLayeredForms: lazy(() => namesLayer(input.bytes)),
    close() {
      if (form) api.PDFiumExt_ExitFormFillEnvironment(form);
      if (formInfo) api.PDFiumExt_CloseFormFillInfo(formInfo);
      api.FPDF_CloseDocument(handle);
      api.free(data);
    },
  };
}
