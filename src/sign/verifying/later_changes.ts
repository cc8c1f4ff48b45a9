import { latin1Text } from "../../base/bytes.ts";
import { quote } from "../../base/failure.ts";
import {
  get,
  getDict,
  getList,
  getName,
  getText,
  isSigned,
  listFields,
  listPages,
  type PDFDict,
  type PdfFile,
  type PDFObject,
  put,
  type Restrictions,
  restrictionsOfField,
} from "../../pdf/mod.ts";
import type { ChangedField } from "./changed_field.ts";
import { compareComments, isComment } from "./comment_changes.ts";
import { type Allowances, Comparison } from "./comparison.ts";
import { compareForms, type FormChanges } from "./form_changes.ts";

export interface LaterChanges {
  kind: "none" | "signatures_or_form_values" | "allowed_comments" | "other";
  details: string[];
  fields: ChangedField[];
}

/** What signing and filling in do to the rest of a file, beside the fields themselves. */
const BOOKKEEPING = {
  trailer: ["ID", "Info"],
  catalog: ["DSS", "Extensions", "Version", "Metadata"],
  form: ["SigFlags"],
  filledForm: ["NeedAppearances", "DA", "DR"],
  structure: ["ParentTree", "ParentTreeNextKey"],
};
const DESCRIPTION = ["Title", "Author", "Subject", "Keywords"];

export function otherChange(detail: string): LaterChanges {
  return { kind: "other", details: [detail], fields: [] };
}

/** How `current` differs from the revision that was signed. Whatever is not known to be harmless is `other`. */
export function judgeLaterChanges(signed: PdfFile, current: PdfFile, restrictions: Restrictions): LaterChanges {
  const { damage, xref, bytes } = current;
  // Readers repair a file each in their own way, so no one can say what they would show.
  if (damage) return otherChange(`what was added after it is damaged: ${damage}`);
  if (xref.start === signed.xref.start || !endsAsRevision(bytes)) {
    return otherChange("bytes that belong to no revision were added to the end of the file");
  }
  const inForce = listFields(signed).filter(isSigned).map(restrictionsOfField);
  const certifier = inForce.findLast(({ certifies }) => certifies);
  const mayComment = !!certifier && !inForce.some(({ forbidsComments }) => forbidsComments);
  const form = compareForms(signed, current, restrictions, certifier);
  const details = [...form.allowed], problems = [...form.forbidden], fields = form.values;
  const comments = mayComment ? compareComments(signed, current) : [];
  for (const { detail, paints } of comments) {
    if (paints) problems.push(`${detail}, which the certifier allowed, but it can hide or mimic the page's content`);
    else details.push(`${detail}, which the certifier allowed`);
  }
  const allowances = allowancesFor(signed, current, form, restrictions, mayComment);
  const path = new Comparison(signed, current, allowances).findDifference(signed.trailer, current.trailer);
  if (path) problems.push(describe(path));
  const [oldInfo, newInfo] = [signed, current].map((file) => getDict(file.trailer, "Info"));
  for (const key of DESCRIPTION) {
    if ((getText(oldInfo, key) ?? "") !== (getText(newInfo, key) ?? "")) {
      problems.push(`the document's ${key.toLowerCase()} was changed`);
    }
  }
  if (problems.length > 0) return { kind: "other", details: [...problems, ...details], fields };

  const differs = (owner: "catalog" | "trailer", key: string): boolean =>
    new Comparison(signed, current).findDifference(get(signed[owner], key), get(current[owner], key)) !== undefined;
  if (differs("catalog", "DSS")) details.push("validation data was added");
  if (details.length === 0) {
    // Bookkeeping is excused only by the signature or the value that called for it.
    return differs("trailer", "Root") || differs("trailer", "Info")
      ? otherChange("the document's metadata or settings were changed")
      : { kind: "none", details: ["a revision was added that changes nothing"], fields };
  }
  if (differs("catalog", "Metadata")) details.push("the XMP metadata was rewritten");
  return { kind: comments.length > 0 ? "allowed_comments" : "signatures_or_form_values", details, fields };
}

function endsAsRevision(pdf: Uint8Array): boolean {
  return /startxref\s+\d+\s+%%EOF[\0\s]*$/.test(latin1Text(pdf.subarray(-1024)));
}

function allowancesFor(
  signed: PdfFile,
  current: PdfFile,
  { free, added, parents }: FormChanges,
  restrictions: Restrictions,
  mayComment: boolean,
): Allowances {
  const { catalog } = signed;
  // An absent form is compared as an empty one, so that a later one is held to the same rules.
  if (!getDict(catalog, "AcroForm") && getDict(current.catalog, "AcroForm")) put(catalog, "AcroForm", {});
  const form = getDict(catalog, "AcroForm");
  const pages = new Set(listPages(signed).map((page) => page.dict));
  const all = new Map(free);
  all.set(signed.trailer, BOOKKEEPING.trailer).set(catalog, BOOKKEEPING.catalog);
  if (form) all.set(form, [...BOOKKEEPING.form, ...restrictions.forbidsChanges ? [] : BOOKKEEPING.filledForm]);
  if (added.size > 0) {
    for (const page of pages) if (!get(page, "Tabs")) all.set(page, ["Tabs"]);
    const structure = getDict(catalog, "StructTreeRoot");
    if (structure) all.set(structure, BOOKKEEPING.structure);
  }

  const isAdded = (item: PDFObject | undefined): boolean => added.has(item as PDFDict);
  function mayAdd(owner: PDFDict, key: string, item: PDFObject | undefined): boolean {
    if (key === "Fields") return owner === form && isAdded(item);
    if (key === "Kids") return parents.has(owner) && !get(owner, "Count") && isAdded(item);
    if (key === "Annots") return pages.has(owner) && isAdded(item) && getName(item, "Subtype") === "Widget";
    // A structure element that holds only new signature widgets.
    const kids = getList(item, "K");
    return kids.length > 0 && kids.every((kid) => isAdded(get(kid, "Obj")));
  }
  const isExempt: Allowances["isExempt"] = (owner, key, item) =>
    mayComment && key === "Annots" && pages.has(owner) && isComment(item);
  return { free: all, mayAdd, isExempt };
}

function describe(path: string[]): string {
  const where = `at ${quote(path.slice(1).map((key) => `/${key}`).join("") || `/${path[0]}`)}`;
  if (path.includes("Annots")) return `an annotation was added, removed or changed, ${where}`;
  if (path.includes("Contents") || path.includes("Resources")) return `the content of a page was changed, ${where}`;
  if (path[1] === "Pages") return `the pages were changed, ${where}`;
  return `${path[1] === "AcroForm" ? "the form" : "the document"} was changed, ${where}`;
}
