// Reads PDFs through the source, in this process.
import { plainText, readingOrder, segmentPages } from "../../src/analyze/mod.ts";
import { readPdf } from "../../src/read/mod.ts";
import { drawnPdf } from "./drawn_pdf.ts";

export const IN_PROCESS = { isolated: false, signal: new AbortController().signal, progress() {} };

export function pagesOf(bytes) {
  return readPdf(IN_PROCESS, { bytes }, (pdf) => Array.fromAsync(pdf.pages()));
}

/** The plain text of one drawn page. */
export async function textOf(page, options = {}) {
  return plainText(readingOrder((await pagesOf(drawnPdf([page], options)))[0]));
}

/** The segments of each of some drawn pages. */
export function segmentsOf(pages, indexes = [...pages.keys()]) {
  return readPdf(
    IN_PROCESS,
    { bytes: drawnPdf(pages) },
    (pdf) => Array.fromAsync(segmentPages(pdf, indexes), (page) => page.segments),
  );
}
