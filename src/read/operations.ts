import { Failure, messageOf } from "../base/failure.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import { OutOfTime, withTimeLimit } from "../host/time_limit.ts";
import { invert } from "../model/box.ts";
import { readAnnotationGlyphs } from "./annotation_glyphs.ts";
import { readComments } from "./comments.ts";
import { type Document, openDocument, type PdfInput } from "./document.ts";
import { Guards, OutOfRoom } from "./guards.ts";
import { markHidden } from "./hidden/find_hidden.ts";
import { type PackedPage, packPage } from "./packed_page.ts";
import { withPage } from "./page.ts";
import { readGlyphs } from "./page_glyphs.ts";
import { readPageObjects } from "./page_objects.ts";
import { Pdfium } from "./pdfium.ts";
import { imageFiles, likenesses } from "./pictures.ts";
import { rawCharacters } from "./raw_characters.ts";
import { render } from "./render.ts";
import { renderScan } from "./render_area.ts";

/** What can be asked of an open document. Arguments and results are plain data, fit to cross threads. */
const QUESTIONS = {
  summary: ({ pdfium, handle, pageCount }: Document) => ({
    pageCount,
    encrypted: pdfium.api.FPDF_GetSecurityHandlerRevision(handle) >= 0,
  }),
  page: (document: Document, index: number): PackedPage =>
    withPage(document, index, (page) => {
      const { replacements, ...objects } = readPageObjects(page);
      const { glyphs, owners, ...counts } = readGlyphs(page, replacements);
      markHidden(page, glyphs, owners, document.hasLayeredForms());
      const frame = { index, width: page.width, height: page.height, toUserSpace: invert(page.toShown) };
      return packPage({
        ...frame,
        label: page.pdfium.wideText((...into) => page.pdfium.api.FPDF_GetPageLabel(document.handle, index, ...into)) ||
          undefined,
        comments: readComments(page),
        ...objects,
        glyphs: glyphs.concat(readAnnotationGlyphs(document, page)),
        ...counts,
      });
    }),
  useUnits: (document: Document, units: number[]): void => void (document.userUnits = units),
  rawCharacters,
  render,
  imageFiles,
  likenesses,
  renderScan,
};

export type Question = keyof typeof QUESTIONS;
export type ArgumentsOf<Q extends Question> = Parameters<typeof QUESTIONS[Q]> extends [Document, ...infer A] ? A
  : never;
export type AnswerTo<Q extends Question> = ReturnType<typeof QUESTIONS[Q]>;

export type Request =
  | { kind: "open"; document: number; input: PdfInput }
  | { kind: "close"; document: number }
  | { kind: "ask"; document: number; question: Question; args: unknown[] };

/** A wasm heap never shrinks, so an engine that has grown past this is dropped once it is idle. */
const LARGEST_KEPT_HEAP = 256 * 1024 * 1024;

export const guards: Guards = new Guards();
const documents = new Map<number, Document>();
let engine: Promise<Pdfium> | undefined;

export function loadEngine(): Promise<Pdfium> {
  return engine ??= Pdfium.load(guards);
}

export function isEngineLoaded(): boolean {
  return engine !== undefined;
}

function perform(pdfium: Pdfium, request: Request): unknown {
  if (request.kind === "open") return void documents.set(request.document, openDocument(pdfium, request.input));
  const document = documents.get(request.document);
  if (request.kind === "close") {
    documents.delete(request.document);
    if (documents.size === 0 && pdfium.memory.buffer.byteLength > LARGEST_KEPT_HEAP) engine = undefined;
    return document?.close();
  }
  if (!document) throw new Failure("the reading engine was restarted while this PDF was open");
  return (QUESTIONS[request.question] as (document: Document, ...args: unknown[]) => unknown)(
    document,
    ...request.args,
  );
}

function whyStopped(error: unknown, seconds: number): Failure {
  const hint = "the file is damaged or too complex; other pages of it may still be read";
  if (error instanceof OutOfTime) {
    return new Failure(`one step of reading this PDF ran past the limit of ${seconds} s`, hint);
  }
  if (error instanceof OutOfRoom) {
    return new Failure(
      `a stream or page of this PDF expands past the limit of ${mebibytes(LIMITS.inflatedBytes)}`,
      hint,
    );
  }
  return new Failure(`the reading engine crashed on this PDF (${messageOf(error)})`, hint);
}

export async function answer(request: Request, seconds: number = LIMITS.engineCallSeconds): Promise<unknown> {
  const pdfium = await loadEngine();
  try {
    return withTimeLimit(seconds, () => perform(pdfium, request));
  } catch (error) {
    if (error instanceof Failure) throw error;
    // PDFium was left halfway through something, so its heap cannot be trusted.
    documents.clear();
    engine = undefined;
    throw whyStopped(error, seconds);
  }
}
