import { latin1Bytes } from "../../base/bytes.ts";
import { getRawList, type Page, type PDFDict, type PdfFile, PDFRawStream, type PDFRef, put } from "../../pdf/mod.ts";
import { addResource, ownScope, pageContent } from "./resources.ts";
import { isolated, writeContent } from "./write_content.ts";

export interface Layering {
  /** Beneath what the page shows. */
  under?: boolean;
  /** The operator that opens marked content around the forms. */
  marked?: string;
}

/** The pages whose content leaves the graphics state as it found it. */
const enclosed = new WeakSet<PDFDict>();
const snippets = new WeakMap<PdfFile, Map<string, PDFRef>>();

function snippet(file: PdfFile, text: string): PDFRef {
  if (!snippets.has(file)) snippets.set(file, new Map());
  const known = snippets.get(file)!;
  if (!known.has(text)) known.set(text, file.add(PDFRawStream.of(file.makeDict(), latin1Bytes(`\n${text}\n`))));
  return known.get(text)!;
}

/** Content that closes all that it opens keeps its own streams. */
function enclose(file: PdfFile, page: Page): void {
  const { operations, hasLitter } = pageContent(page), closed = isolated(operations);
  const isBalanced = !hasLitter && closed.length === operations.length + 2 &&
    operations.every((step, at) => step === closed[at + 1]);
  put(
    page.dict,
    "Contents",
    isBalanced
      ? [snippet(file, "q"), ...getRawList(page.dict, "Contents"), snippet(file, "Q")]
      : file.add(file.makeStream({}, latin1Bytes(writeContent(closed)))),
  );
  enclosed.add(page.dict);
}

/** Draws form XObjects on a page, in its user space, whatever state its own content leaves behind. */
export function appendForms(
  file: PdfFile,
  page: Page,
  forms: readonly PDFRef[],
  { under, marked }: Layering = {},
): void {
  if (!under && !enclosed.has(page.dict)) enclose(file, page);
  const draws = forms.map((form) => `/${addResource(ownScope(page), "XObject", form)} Do`).join("\n");
  const added = snippet(file, marked ? `${marked} ${draws} EMC` : draws), own = getRawList(page.dict, "Contents");
  put(page.dict, "Contents", under ? [added, ...own] : [...own, added]);
}
