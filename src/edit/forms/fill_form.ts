import { Failure, quote } from "../../base/failure.ts";
import { nearest } from "../../base/nearest.ts";
import type { Output } from "../../base/output.ts";
import {
  appendRevision,
  type Field,
  get,
  getDict,
  getList,
  getText,
  isSigned,
  listFields,
  PDFBool,
  type PDFDict,
  type PdfFile,
  put,
  restrictionsIn,
  rewriteInParts,
} from "../../pdf/mod.ts";
import { canAppend, type EditInput, type Job, openDecrypted, Pacer } from "../job.ts";
import { normalAppearance, removeSignatures } from "../objects/annotations.ts";
import { drawButton, type Drawing, drawTextFields } from "./draw_fields.ts";
import { hasFlag, isPassword } from "./field_flags.ts";
import type { FieldValues } from "../../model/field_values.ts";
import { flattenForm } from "./flatten_form.ts";
import { folded } from "./options.ts";
import { valueHolder } from "./set_button.ts";
import { currentTexts, setValue } from "./set_value.ts";

/** The name as the form spells it. Another case or spacing will do, if it leaves no doubt. */
function fieldName(given: string, byName: Map<string, Field[]>, byFolded: Map<string, string[]>): string {
  if (byName.has(given)) return given;
  const similar = byFolded.get(folded(given)) ?? [];
  if (similar.length === 1) return similar[0];
  const described = [...byName].find(([, [{ dict }]]) => folded(getText(dict, "TU") ?? "") === folded(given))?.[0];
  throw new Failure(
    `the form has no field ${quote(given)}`,
    `did you mean ${
      quote(described ?? nearest(given, byName.keys()))
    }? extract_form_data and nextpdf fields list them all`,
  );
}

/** Gives the fields that changed. */
function setValues(job: Job, fields: readonly Field[], values: FieldValues): Set<Field> {
  const byName = Map.groupBy(fields, ({ name }) => name);
  const byFolded = Map.groupBy(byName.keys(), folded);
  const done = new Set<string>();
  const changed = new Set<Field>();
  for (const [given, value] of values) {
    const name = fieldName(given, byName, byFolded);
    if (done.has(name)) throw new Failure(`the field ${quote(name)} is given twice`, "keep one of its values");
    done.add(name);
    const group = byName.get(name)!;
    if (!setValue(group, value)) continue;
    if (hasFlag(group[0], "readOnly")) {
      job.warn(`the field ${quote(name)} is marked read-only, and was filled all the same`);
    }
    for (const field of group) changed.add(field);
  }
  return changed;
}

/** ISO 32000-2, table 231: viewers never store such a field's value, and so its asterisks promise a secrecy. */
function warnOfPasswords(job: Job, changed: Set<Field>, flatten: boolean): void {
  const filled = [...changed].filter((field) => isPassword(field) && currentTexts(field).length > 0);
  for (const name of new Set(filled.map(({ name }) => name))) {
    job.warn(
      `the field ${quote(name)} is a password field: ${
        flatten
          ? "the page shows only asterisks, and the value is not kept"
          : "it shows asterisks, but its value is now stored in the PDF, where anyone can read it"
      }`,
    );
  }
}

function checkSignaturesAllow(file: PdfFile, changed: Set<Field>): void {
  const restrictions = restrictionsIn(file);
  for (const { name } of changed) {
    if (!restrictions.some(({ forbidsChanges, locks }) => forbidsChanges || locks(name))) continue;
    throw new Failure(
      `a signature locks the field ${quote(name)}, and filling it would break that signature`,
      "leave it out, or flatten the form, which drops the signatures",
    );
  }
}

/**
 * The standard allows these changes after signing, but pyHanko does not: it passes over widgets that are apart from
 * their field, and takes /I for no part of a value. Leaving either as it was would show the old value.
 */
function warnOfStrictValidators(job: Job, changed: Set<Field>): void {
  const names = [...changed]
    .filter((field) => field.widgets.some(({ dict }) => dict !== valueHolder(field)) || get(valueHolder(field), "I"))
    .map(({ name }) => quote(name));
  if (names.length === 0) return;
  job.warn(
    `the signatures hold, but some validators, such as pyHanko, object to a change after signing in fields built like ${
      names.slice(0, 5).join(", ")
    }; if that matters, fill them before signing`,
  );
}

/** Viewers that know XFA show its copy of the values in place of the fields'. */
export function settleXfa(job: Job, form: PDFDict, appending: boolean): void {
  if (!get(form, "XFA")) return;
  if (appending) {
    return job.warn(
      "the form also has XFA data, which was left for the signatures' sake; Acrobat may show its old values",
    );
  }
  put(form, "XFA", undefined);
  job.warn("the form's XFA copy was dropped, so that every viewer shows the new values");
}

function lacksLook({ widgets }: Field): boolean {
  return widgets.some(({ dict }) => !normalAppearance(dict));
}

export async function drawFields(job: Job, file: PdfFile, fields: readonly Field[], drawing: Drawing): Promise<void> {
  const isToggle = (field: Field): boolean => field.type === "Btn" && !hasFlag(field, "pushButton");
  // A push button's own look may have an icon, which cannot be drawn anew.
  const hasText = (field: Field): boolean =>
    field.type === "Btn" ? !isToggle(field) && lacksLook(field) : field.type === "Tx" || field.type === "Ch";
  await drawTextFields(job, file, fields.filter(hasText), drawing);
  for (const field of fields.filter(isToggle)) drawButton(file, field);
}

/** Draws the fields that leave their look to the viewer. */
export function drawStaleFields(job: Job, file: PdfFile, drawing: Drawing): Promise<void> {
  const allStale = get(getDict(file.catalog, "AcroForm"), "NeedAppearances") === PDFBool.True;
  return drawFields(job, file, listFields(file).filter((field) => allStale || lacksLook(field)), drawing);
}

export async function fillForm(
  job: Job,
  input: EditInput,
  values: FieldValues,
  { flatten, fontPaths }: { flatten: boolean; fontPaths: string[] },
): Promise<Output> {
  const source = openDecrypted(job, input);
  const { file, pages } = source;
  const form = getDict(file.catalog, "AcroForm");
  const fields = listFields(file);
  if (get(file.catalog, "NeedsRendering") === PDFBool.True) {
    throw new Failure(
      "this is a dynamic XFA form, which only Adobe's viewers can fill",
      "ask for an ordinary (AcroForm) version",
    );
  }
  if (!form || fields.length === 0) {
    throw new Failure(`${input.name ?? "the PDF"} has no form fields`, "give a PDF with a fillable form");
  }
  const changed = setValues(job, fields, values);
  warnOfPasswords(job, changed, flatten);

  const signed = fields.some(isSigned) || getDict(file.catalog, "Perms") !== undefined;
  const appending = signed && !flatten && canAppend(source);
  if (appending) {
    checkSignaturesAllow(file, changed);
    warnOfStrictValidators(job, changed);
  } else if (signed && removeSignatures(file, pages) > 0) {
    job.warn("the input is signed; its signatures do not carry over");
  }
  settleXfa(job, form, appending);
  if (changed.size > 0 && getList(form, "CO").length > 0) {
    job.warn("the form's scripts were not run, so its calculated fields keep their values unless you fill them");
  }

  const allStale = get(form, "NeedAppearances") === PDFBool.True;
  const isStale = (field: Field): boolean => allStale || lacksLook(field);
  await drawFields(job, file, fields.filter((field) => changed.has(field) || (!appending && isStale(field))), {
    isFinal: flatten,
    fontPaths,
  });
  if (appending && changed.size === 0) return input.bytes;
  // Left set, it has viewers redraw the values in the form's own fonts.
  if (!appending || !fields.some((field) => field.value && field.type !== "Sig" && lacksLook(field))) {
    put(form, "NeedAppearances", undefined);
  }
  if (appending) return appendRevision(file);
  if (flatten) await flattenForm(source, new Pacer(job));
  return rewriteInParts(file, { security: source.security });
}
