import { Failure } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import { get, getDict, listFields, PDFBool, type PDFDict, put } from "../../pdf/mod.ts";
import { drawStaleFields } from "../forms/fill_form.ts";
import { flattenAnnotations } from "../forms/flatten_form.ts";
import { annotationsOf, normalAppearance, subtypeOf } from "../objects/annotations.ts";
import { defineOperation, type Operation, pages } from "./operation.ts";

/** These do something when they are clicked, or have yet to be applied, and a picture of them would mislead. */
const LIVE = new Set([
  "Link",
  "Popup",
  "Text",
  "FileAttachment",
  "Redact",
  "Sound",
  "Movie",
  "Screen",
  "RichMedia",
  "3D",
]);

export const flatten: Operation = defineOperation({
  input: { pages },
  async run(args, editor) {
    const { file, job, means: { fontPaths } } = editor, form = getDict(file.catalog, "AcroForm");
    if (get(file.catalog, "NeedsRendering") === PDFBool.True) {
      throw new Failure("this is a dynamic XFA form, whose content is not in its pages", "print it to a PDF");
    }
    if (form) await drawStaleFields(job, file, { isFinal: true, fontPaths });
    const candidates = editor.indexesOf(args.pages).flatMap((index) => annotationsOf(editor.pages[index]))
      .filter((annotation) => !LIVE.has(subtypeOf(annotation)));
    const isDrawn = (annotation: PDFDict): boolean =>
      subtypeOf(annotation) === "Widget" || !!normalAppearance(annotation);
    const chosen = new Set(candidates.filter(isDrawn)), left = candidates.length - chosen.size;
    if (left > 0) job.warn(`${plural(left, "annotation")} had no appearance to draw, and stayed unflattened`);
    const count = await flattenAnnotations(editor, editor.pacer, (annotation) => chosen.has(annotation));
    if (form) put(form, "XFA", undefined);
    if (listFields(file).length === 0) put(file.catalog, "AcroForm", undefined);
    editor.noteMove();
    return { count };
  },
});
