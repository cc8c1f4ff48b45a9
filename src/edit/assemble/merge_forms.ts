import { quote } from "../../base/failure.ts";
import {
  dictOf,
  get,
  getArray,
  getDict,
  getList,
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

/** Lists the fields that come with the pages in one form. */
export class FormMerger {
  private readonly merged: PDFDict;
  private readonly taken = new Map<string, number>();

  constructor(private readonly job: Job, private readonly target: PdfFile) {
    this.merged = target.makeDict({ Fields: [], DR: { Font: {} } });
  }

  add({ source: { file, name }, copier, fields: { tops } }: Excerpt): void {
    const { job, target, merged } = this;
    const form = getDict(file.catalog, "AcroForm");
    if (get(form, "XFA")) job.warn(`the XFA form in ${name} does not carry over; its ordinary fields do`);
    const refs = tops.map((field) => copier.copy(field)).filter((ref) => dictOf(target.resolve(ref)));
    const fields = refs.map((ref) => dictOf(target.resolve(ref))!);
    if (fields.length === 0) return;
    const renamed = renameClashes(fields, this.taken);
    if (renamed.length > 0) {
      const more = renamed.length > 3 ? ` and ${renamed.length - 3} more` : "";
      job.warn(
        `form fields of ${name} were renamed to keep their own values: ${renamed.slice(0, 3).join(", ")}${more}`,
      );
    }
    // The form's defaults differ from source to source, so each field takes its own along.
    for (const field of fields) {
      for (const key of ["DA", "Q"]) put(field, key, getSimple(field, key) ?? getSimple(form, key));
    }
    for (const ref of refs) pushTo(merged, "Fields", ref);
    for (const field of getList(form, "CO")) if (copier.has(field)) pushTo(merged, "CO", copier.copy(field));
    const fonts = getDict(getDict(merged, "DR"), "Font")!;
    for (const [key, font] of getDict(getDict(form, "DR"), "Font")?.entries() ?? []) {
      if (!fonts.has(key)) fonts.set(key, copier.copy(font));
    }
    if (get(form, "NeedAppearances") === PDFBool.True) put(merged, "NeedAppearances", true);
    put(merged, "DA", get(merged, "DA") ?? getSimple(form, "DA"));
  }

  finish(): void {
    if (getArray(this.merged, "Fields")!.size() > 0) put(this.target.catalog, "AcroForm", this.target.add(this.merged));
  }
}
