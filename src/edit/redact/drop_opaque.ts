import { Failure, quote } from "../../base/failure.ts";
import { get, getDict, getName, getText, PDFBool, PDFDict, type PDFObject, PDFRawStream, put } from "../../pdf/mod.ts";
import type { Job, OpenFile } from "../job.ts";
import { annotationsOf, removeAnnotations, removeSignatures, subtypeOf } from "../objects/annotations.ts";
import { CARRIERS, COPIES, FILE_HOLDERS, FREE_KEYS, stripImage } from "../objects/hidden_data.ts";
import { reachableSlots, wipe } from "../objects/reachable.ts";

function dropXfa(job: Job, { file }: OpenFile): void {
  const form = getDict(file.catalog, "AcroForm");
  if (!form || !get(form, "XFA")) return;
  if (get(file.catalog, "NeedsRendering") === PDFBool.True) {
    throw new Failure(
      "this is a dynamic XFA form, whose content is not in its pages",
      "print it to a PDF, and redact that",
    );
  }
  put(form, "XFA", undefined);
  job.warn("the form's XFA copy was dropped; its ordinary fields stay");
}

/** Drops what could hold a copy of a target and cannot be searched. */
export function dropOpaque(job: Job, source: OpenFile): void {
  const { file, pages } = source;
  if (get(file.catalog, "Collection")) job.warn("this is a portfolio: only its cover sheet is left");
  dropXfa(job, source);
  if (removeSignatures(file, pages) > 0) {
    job.warn("the input is signed; its signatures do not carry over to the redacted PDF");
  }

  const attachments = new Map<PDFObject, string>();
  const inTree = new Set<PDFObject>(pages.map(({ dict }) => dict));
  const slots = [...reachableSlots(file)];
  for (const { key, owner } of slots) {
    if (key === "EF") attachments.set(owner, getText(owner, "UF") ?? getText(owner, "F") ?? "unnamed");
  }
  for (const { value, key, ownerKey, replace } of slots) {
    if ((COPIES.has(key) || FILE_HOLDERS.has(key)) && !FREE_KEYS.has(ownerKey)) replace(undefined);
    else if (value instanceof PDFRawStream) stripImage(value);
    else if (!(value instanceof PDFDict)) continue;
    // Each page has resources of its own by now.
    else if (getName(value, "Type") === "Pages") put(value, "Resources", undefined);
    // A deleted page that a link or a tag still leads to, or a hidden template.
    else if (/^(Page|Template)$/.test(getName(value, "Type") ?? "") && !inTree.has(value)) wipe(value);
  }
  const carriers = pages.flatMap(annotationsOf).filter((annotation) => CARRIERS.has(subtypeOf(annotation)));
  const media = carriers.filter((annotation) => subtypeOf(annotation) !== "FileAttachment").length;
  removeAnnotations(file, pages, carriers);

  const names = [...attachments.values()];
  if (names.length > 0) {
    job.warn(
      `attachments cannot be checked, so they were dropped: ${names.slice(0, 10).map(quote).join(", ")}${
        names.length > 10 ? ` and ${names.length - 10} more` : ""
      }`,
    );
  }
  if (media > 0) job.warn("sound, video and 3D annotations cannot be checked, so they were dropped");
}
