import { quote } from "../../base/failure.ts";
import { fieldValue } from "../../pdf/facts/form_data.ts";
import type { Field } from "../../pdf/mod.ts";

export interface ChangedField {
  field: string;
  /** As extract_form_data gives them, except that a password is starred. */
  old_value: string | string[];
  new_value: string | string[];
}

const PASSWORD = 1 << 13;
/** How much of what two values have in common is quoted before they part. */
const LEAD_IN = 30;

function valueOf(field: Field): string | string[] {
  const value = fieldValue(field);
  return field.type === "Tx" && field.flags & PASSWORD && value ? "***" : value;
}

export function changedField(before: Field, after: Field): ChangedField {
  return { field: after.name, old_value: valueOf(before), new_value: valueOf(after) };
}

/** A quotation is cut short, so long values are quoted from near where they differ. */
export function describeChange({ field, old_value, new_value }: ChangedField): string {
  const [from, to] = [old_value, new_value].map((value) => [value].flat().join(", "));
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  const shown = (value: string): string =>
    quote(shared > 2 * LEAD_IN ? `...${value.slice(shared - LEAD_IN).toWellFormed()}` : value);
  return `the value of field ${quote(field)} was changed from ${shown(from)} to ${shown(to)}`;
}
