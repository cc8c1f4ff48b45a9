import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { get, getDict, getName, getText, PDFBool, type PDFObject, PDFRawStream, put } from "../../pdf/mod.ts";
import { Xmp } from "../document/xmp.ts";
import { annotationsOf, removeAnnotations, subtypeOf } from "../objects/annotations.ts";
import { CARRIERS, COPIES, FILE_HOLDERS, FREE_KEYS, stripImage } from "../objects/hidden_data.ts";
import { reachableSlots, type Slot } from "../objects/reachable.ts";
import type { Editor } from "./editor.ts";
import { defineOperation, type Operation } from "./operation.ts";

const KINDS = ["scripts", "attachments", "metadata"] as const;
type Kind = typeof KINDS[number];

/** The actions that run something, open another file or send data (ISO 32000-2, table 201). */
const ACTIVE = /^(JavaScript|Launch|SubmitForm|ImportData|GoToR|GoToE|Rendition|RichMediaExecute|Sound|Movie)$/;

function isActive(action: PDFObject): boolean {
  return ACTIVE.test(getName(action, "S") ?? "") || !!get(action, "JS") ||
    (getName(action, "S") === "URI" && /^\s*(javascript|file|data|vbscript):/i.test(getText(action, "URI") ?? ""));
}

function kindOf({ key, ownerKey, value }: Slot): Kind | undefined {
  if (/^(A|OpenAction|Next|PA|NA)$/.test(key) && isActive(value)) return "scripts";
  if (FREE_KEYS.has(ownerKey)) return undefined;
  if (key === "AA" || key === "XFA" || key === "JavaScript") return "scripts";
  if (FILE_HOLDERS.has(key)) return "attachments";
  return key === "Metadata" || key === "Info" && ownerKey === "" || COPIES.has(key) ? "metadata" : undefined;
}

/** A claim to a standard stays, as it tells nothing of anyone. */
function keepClaims({ file, claims }: Editor): PDFObject | undefined {
  if (!claims.any) return undefined;
  Xmp.of(file)?.keepOnly(["pdfaid", "pdfuaid", "pdfaExtension"]);
  return get(file.catalog, "Metadata");
}

export const sanitize: Operation = defineOperation({
  input: { keep: z.array(z.enum(KINDS)).default([]) },
  run({ keep }, editor) {
    const { file, pages } = editor, goes = (kind: Kind): boolean => !keep.includes(kind);
    if (goes("scripts") && get(file.catalog, "NeedsRendering") === PDFBool.True) {
      throw new Failure("this is a dynamic XFA form, which is nothing without its scripts", "print it to a PDF");
    }
    const removed = { scripts: 0, attachments: 0, metadata: 0 }, claim = goes("metadata") && keepClaims(editor);
    if (goes("attachments")) {
      removed.attachments = new Set(
        reachableSlots(file).filter(({ key }) => key === "EF").map(({ owner }) => owner),
      ).size;
      removeAnnotations(file, pages, pages.flatMap(annotationsOf).filter((each) => CARRIERS.has(subtypeOf(each))));
      // PDF/A-4f must have attachments.
      if (Xmp.of(file)?.get("pdfaid:conformance") === "F") Xmp.of(file)!.set("pdfaid:conformance", undefined);
    }
    for (const slot of reachableSlots(file)) {
      const kind = claim && slot.owner === file.catalog && slot.key === "Metadata" ? undefined : kindOf(slot);
      if (kind && goes(kind)) {
        slot.replace(undefined);
        if (kind !== "attachments") removed[kind]++;
      } else if (goes("metadata") && slot.value instanceof PDFRawStream) stripImage(slot.value);
    }
    if (goes("metadata")) {
      // In a widget, /T is the field's name.
      for (const annotation of pages.flatMap(annotationsOf).filter((each) => subtypeOf(each) !== "Widget")) {
        for (const key of ["T", "M", "CreationDate"]) put(annotation, key, undefined);
      }
    }
    const form = getDict(file.catalog, "AcroForm");
    if (form && goes("scripts")) put(form, "CO", undefined);
    return { count: removed.scripts + removed.attachments + removed.metadata, ...removed };
  },
});
