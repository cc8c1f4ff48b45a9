import { Failure, quote } from "../../base/failure.ts";
import { type Field, get, getDict, nameText, ownerOf, type PDFDict, PDFName, put } from "../../pdf/mod.ts";
import { hasFlag } from "./field_flags.ts";
import { findOption, folded, notAnOption, type Option, optionsOf } from "./options.ts";

const OFF = PDFName.of("Off");
const TICKED = new Set(["true", "yes", "y", "on", "x", "1", "checked"]);
const UNTICKED = new Set(["false", "no", "n", "off", "", "0", "unchecked"]);

/** The name of a widget's appearance when it is on (ISO 32000-2, 12.7.5.2.3). */
export function onStateOf(field: Field, index: number): PDFName {
  const widget = field.widgets[index].dict;
  const states = ["N", "D"].flatMap((key) => getDict(getDict(widget, "AP"), key)?.keys() ?? []);
  return [...states, get(widget, "AS")].find((state): state is PDFName => state instanceof PDFName && state !== OFF) ??
    PDFName.of(hasFlag(field, "radio") ? String(index) : "Yes");
}

interface Button extends Option {
  widget: PDFDict;
  state: PDFName;
}

function buttonsOf(field: Field): Button[] {
  // With /Opt, a state's name only stands for the export value at its widget's place.
  const exported = optionsOf(field);
  return field.widgets.map(({ dict: widget }, index) => {
    const state = onStateOf(field, index);
    return { widget, state, value: exported[index]?.value || nameText(state), label: nameText(state) };
  });
}

function choose(name: string, buttons: Button[], given: string | boolean): PDFName {
  const text = String(given);
  const named = findOption(buttons, text);
  const isCheckbox = buttons.length > 0 && buttons.every(({ state }) => state === buttons[0].state);
  // A box may be named "No" or "0", and false must still untick it.
  if (named && (typeof given === "string" || !isCheckbox)) return named.state;
  if (!isCheckbox && typeof given === "boolean") {
    const answer = findOption(buttons, given ? "yes" : "no");
    if (answer) return answer.state;
  }
  if (isCheckbox && TICKED.has(folded(text))) return buttons[0].state;
  if (given === false || (isCheckbox ? UNTICKED.has(folded(text)) : ["", "off"].includes(folded(text)))) return OFF;
  if (!isCheckbox) throw notAnOption(name, text, buttons.map(({ value }) => ({ value, label: value })));
  throw new Failure(
    `${quote(text)} neither ticks nor unticks the box ${quote(name)}`,
    `give true, false or ${quote(buttons[0].value)}`,
  );
}

/** Sets a check box or a radio group, which some forms make of several fields of one name. Tells if that changed it. */
export function setButton(fields: readonly Field[], given: string | boolean): boolean {
  const buttons = fields.flatMap(buttonsOf);
  const chosen = choose(fields[0].name, buttons, given);
  const stateOf = ({ state }: Button): PDFName => state === chosen ? state : OFF;
  const unchanged = fields.every(({ value }) => (value ?? OFF) === chosen) &&
    buttons.every((button) => (get(button.widget, "AS") ?? OFF) === stateOf(button));
  if (unchanged) return false;
  for (const field of fields) put(valueHolder(field), "V", chosen);
  for (const button of buttons) put(button.widget, "AS", stateOf(button));
  return true;
}

/** The dictionary that a field's value belongs in: the nearest that has a name. */
export function valueHolder({ lineage, dict }: Field): PDFDict {
  return ownerOf(lineage, "T") ?? dict;
}
