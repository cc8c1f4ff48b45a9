// Where a document repeats the words of its pages.
import { getDict, getName, getText, listFields, PDFDict, put, textString } from "../../pdf/mod.ts";
import { readDescription, writeDescription } from "../document/description.ts";
import { drawFields, settleXfa } from "../forms/fill_form.ts";
import { currentTexts, setValue } from "../forms/set_value.ts";
import { annotationsOf } from "../objects/annotations.ts";
import { reachableSlots } from "../objects/reachable.ts";
import type { Editor } from "../operations/editor.ts";

export type Reword = (text: string) => string;

export function rewordEntry(dict: PDFDict, key: string, reword: Reword): boolean {
  const text = getText(dict, key), changed = text && reword(text);
  if (changed !== text) put(dict, key, textString(changed!));
  return changed !== text;
}

/** For the structure elements of text that has changed. */
export function rewordElements(elements: Iterable<PDFDict>, reword: Reword): void {
  for (const element of elements) {
    if (!rewordEntry(element, "ActualText", reword)) put(element, "ActualText", undefined);
    for (const key of ["Alt", "T", "E"]) rewordEntry(element, key, reword);
  }
}

/** In bookmarks, the descriptions of links, and the document's title, subject and keywords. */
export function rewordDocument({ file, claims }: Editor, reword: Reword): void {
  for (const { value, key } of reachableSlots(file)) {
    if (!(value instanceof PDFDict)) continue;
    if (key === "First" || key === "Next") rewordEntry(value, "Title", reword);
    if (key === "Annots" && getName(value, "Subtype") === "Link") rewordEntry(value, "Contents", reword);
  }
  const { title, subject, keywords } = readDescription(file);
  const changed = Object.entries({ title, subject, keywords }).filter(([, text]) => text && reword(text) !== text);
  if (changed.length > 0) {
    writeDescription(file, claims, Object.fromEntries(changed.map(([name, text]) => [name, reword(text!)])));
  }
}

/** Changes the values of the text fields on some pages. Gives each old value, with the first page that showed it. */
export async function rewordFields(
  { job, file, pages, means: { fontPaths } }: Editor,
  indexes: readonly number[],
  reword: Reword,
): Promise<[pageIndex: number, value: string][]> {
  const pageOf = new Map(
    indexes.toReversed().flatMap((index) => annotationsOf(pages[index]).map((each) => [each, index])),
  );
  const changed = listFields(file).filter(({ type }) => type === "Tx").flatMap((field) => {
    const [value = ""] = currentTexts(field), shown = field.widgets.find(({ dict }) => pageOf.has(dict));
    return shown && reword(value) !== value ? [{ field, value, pageIndex: pageOf.get(shown.dict)! }] : [];
  });
  if (changed.length === 0) return [];
  for (const { field, value } of changed) setValue([field], reword(value));
  await drawFields(job, file, changed.map(({ field }) => field), { isFinal: false, fontPaths });
  settleXfa(job, getDict(file.catalog, "AcroForm")!, false);
  return changed.map(({ pageIndex, value }) => [pageIndex, value]);
}
