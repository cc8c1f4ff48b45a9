import { Failure, quote } from "../../base/failure.ts";
import { codePointOf } from "../../base/printable.ts";
import {
  decodeStream,
  decodeText,
  type Field,
  get,
  getList,
  getNumber,
  getNumbers,
  ownerOf,
  PDFRawStream,
  put,
  textOf,
  textString,
} from "../../pdf/mod.ts";
import { hasFlag, isPassword } from "./field_flags.ts";
import { type FieldValue, textsOf } from "../../model/field_values.ts";
import { findOption, notAnOption, optionsOf } from "./options.ts";
import { setButton, valueHolder } from "./set_button.ts";

/** What a text or choice field holds now. */
export function currentTexts({ lineage }: Field): string[] {
  return getList(ownerOf(lineage, "V"), "V")
    .map((value) => value instanceof PDFRawStream ? decodeText(decodeStream(value)) : textOf(value) ?? "")
    .filter((text) => text !== "");
}

export function maxLengthOf({ lineage }: Field): number | undefined {
  const length = getNumber(ownerOf(lineage, "MaxLen"), "MaxLen") ?? 0;
  return length >= 1 ? Math.floor(length) : undefined;
}

function onlyValue(name: string, value: FieldValue): string | boolean {
  if (!Array.isArray(value)) return value;
  if (value.length > 1) throw new Failure(`the field ${quote(name)} takes one value, not a list of ${value.length}`);
  return value[0] ?? "";
}

const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, "\n");

/** A control character shows as an empty box, and is never meant: it is padding or a terminal's colour code. */
function checkPrintable(name: string, text: string): void {
  const control = /(?![\t\n\r])\p{Cc}/u.exec(text)?.[0];
  if (control) {
    throw new Failure(
      `the value for field ${quote(name)} holds the control character ${codePointOf(control)}`,
      "remove it",
    );
  }
}

function setText(field: Field, given: string): boolean {
  if (withLineFeeds(given) === withLineFeeds(currentTexts(field)[0] ?? "")) return false;
  checkPrintable(field.name, given);
  const multiline = hasFlag(field, "multiline");
  // A YAML block ends in a line break that nobody means.
  const text = multiline ? withLineFeeds(given) : given.replace(/\r?\n$/, "");
  if (!multiline && /[\r\n]/.test(text)) {
    throw new Failure(
      `the field ${quote(field.name)} has one line, but its value has a line break`,
      "put the value on one line",
    );
  }
  const [length, most] = [[...text].length, maxLengthOf(field)];
  if (most !== undefined && length > most) {
    const shown = isPassword(field) ? "the password" : quote(text);
    throw new Failure(
      `the field ${quote(field.name)} holds ${most} characters, but ${shown} has ${length}`,
      "shorten the value",
    );
  }
  put(valueHolder(field), "V", textString(text));
  put(valueHolder(field), "RV", undefined);
  return true;
}

function setChoice(field: Field, given: FieldValue): boolean {
  const texts = hasFlag(field, "multiSelect") ? textsOf(given) : [String(onlyValue(field.name, given))];
  const [options, current] = [optionsOf(field), currentTexts(field)];
  const isFree = hasFlag(field, "combo") && hasFlag(field, "editable");
  const values = [
    ...new Set(
      texts.filter((text) => text !== "").map((text) => {
        const option = findOption(options, text);
        if (!option && !isFree && !current.includes(text)) throw notAnOption(field.name, text, options);
        if (!option && !current.includes(text)) checkPrintable(field.name, text);
        return option?.value ?? text;
      }),
    ),
  ];
  const holder = valueHolder(field);
  const isShown = (getNumbers(holder, "I") ?? []).every((index) =>
    !options[index] || values.includes(options[index].value)
  );
  if (isShown && values.length === current.length && values.every((value) => current.includes(value))) return false;
  const indexes = values.map((text) => options.findIndex(({ value }) => value === text)).filter((index) => index >= 0);
  put(holder, "V", values.length > 1 ? values.map(textString) : textString(values[0] ?? ""));
  // Some viewers trust /I over /V, but signature validators object to a new one.
  if (get(holder, "I")) put(holder, "I", indexes.sort((a, b) => a - b));
  return true;
}

/** Sets the fields of one name, and tells whether that changed them. */
export function setValue(fields: readonly Field[], value: FieldValue): boolean {
  const [first] = fields;
  if (first.type === "Btn" && !hasFlag(first, "pushButton")) return setButton(fields, onlyValue(first.name, value));
  if (first.type === "Tx") {
    return fields.map((field) => setText(field, String(onlyValue(field.name, value)))).includes(true);
  }
  if (first.type === "Ch") return fields.map((field) => setChoice(field, value)).includes(true);
  // A list of a form's values has these too, and must be fit to fill it again.
  if (
    textsOf(value).every((text) => ["", "Off", textOf(first.value)].includes(text)) ||
    (first.type === "Sig" && first.value)
  ) return false;
  if (first.type === "Sig") {
    throw new Failure(`${quote(first.name)} is a signature field`, "sign it with sign_pdf or nextpdf sign");
  }
  throw new Failure(
    `${quote(first.name)} is a ${first.type === "Btn" ? "push button" : "field of no known type"}, and holds no value`,
    "leave it out",
  );
}
