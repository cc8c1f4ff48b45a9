import { quote } from "../../base/failure.ts";
import {
  dictOf,
  get,
  getArray,
  getDict,
  getText,
  PDFBool,
  type PDFDict,
  type PdfFile,
  pushTo,
  put,
  textString,
} from "../../pdf/mod.ts";
import type { Job } from "../job.ts";
import { getSimple } from "../objects/object_copier.ts";
import type { Excerpt } from "./excerpt.ts";

/** Fields of one name share one value, so a name that an earlier excerpt uses gets a number. */
function renameClashes(fields: readonly PDFDict[], taken: Map<string, number>): string[] {
  const renamed = new Map<string, string>();
  const names = new Set(fields.flatMap((field) => getText(field, "T") ?? []));
  for (const name of [...names].filter((each) => taken.has(each))) {
    let fresh;
    do fresh = `${name}_${taken.set(name, taken.get(name)! + 1).get(name)}`; while (
      taken.has(fresh) || names.has(fresh)
    );
    renamed.set(name, fresh);
  }
  for (const field of fields) {
    const fresh = renamed.get(getText(field, "T") ?? "");
    if (fresh) put(field, "T", textString(fresh));
  }
  for (const name of [...names, ...renamed.values()]) if (!taken.has(name)) taken.set(name, 1);
  return [...renamed].map(([name, fresh]) => `${quote(name)} to ${quote(fresh)}`);
}

/** After the pages are copied: lists the fields that came with them in one form. */
export function mergeForms(job: Job, target: PdfFile, excerpts: readonly Excerpt[]): void {
  const merged = target.makeDict({ Fields: [], DR: { Font: {} } });
  const fonts = getDict(getDict(merged, "DR"), "Font")!;
  const taken = new Map<string, number>();
  for (const { file, copier, name } of excerpts) {
    const form = getDict(file.catalog, "AcroForm");
    if (get(form, "XFA")) job.warn(`the XFA form in ${name} does not carry over; its ordinary fields do`);
    const refs = (getArray(form, "Fields")?.asArray() ?? []).filter((field) => dictOf(file.resolve(field))).map((
      field,
    ) => copier.copy(field));
    const fields = refs.flatMap((ref) => dictOf(target.resolve(ref)) ?? []);
    if (fields.length === 0) continue;
    const renamed = renameClashes(fields, taken);
    if (renamed.length > 0) {
      job.warn(
        `form fields of ${name} were renamed to keep their own values: ${renamed.slice(0, 3).join(", ")}${
          renamed.length > 3 ? ` and ${renamed.length - 3} more` : ""
        }`,
      );
    }
    // The form's defaults differ from source to source, so each field takes its own along.
    for (const field of fields) {
      for (const key of ["DA", "Q"]) put(field, key, getSimple(field, key) ?? getSimple(form, key));
    }
    for (const ref of refs) pushTo(merged, "Fields", ref);
    for (const field of getArray(form, "CO")?.asArray() ?? []) pushTo(merged, "CO", copier.copy(field));
    for (const [key, font] of getDict(getDict(form, "DR"), "Font")?.entries() ?? []) {
      if (!fonts.has(key)) fonts.set(key, copier.copy(font));
    }
    if (get(form, "NeedAppearances") === PDFBool.True) put(merged, "NeedAppearances", true);
    put(merged, "DA", get(merged, "DA") ?? getSimple(form, "DA"));
  }
  if (getArray(merged, "Fields")!.size() > 0) put(target.catalog, "AcroForm", target.add(merged));
}
