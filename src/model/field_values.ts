import { Failure, quote } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";

export type FieldValue = string | boolean | string[];
/** By full, dotted field name. */
export type FieldValues = Map<string, FieldValue>;

export function textsOf(value: FieldValue): string[] {
  return Array.isArray(value) ? value : [String(value)];
}

function scalarText(name: string, value: unknown): string {
  if (typeof value === "object" && value !== null) {
    throw new Failure(`the list for field ${quote(name)} holds ${quote(value)}`, "list the options as plain strings");
  }
  return String(value ?? "");
}

/** Reads values as people write them: nested objects stand for dotted names, and null clears a field. */
export function fieldValues(given: object): FieldValues {
  const values: FieldValues = new Map();
  const collect = (group: object, prefix: string, depth: number): void => {
    if (depth > LIMITS.nesting) throw new Failure(`the fields nest deeper than the limit of ${LIMITS.nesting}`);
    for (const [key, value] of Object.entries(group)) {
      const name = prefix + key;
      if (name === "") throw new Failure("a field has an empty name", "give each value the name of its field");
      if (values.has(name)) throw new Failure(`the field ${quote(name)} is given twice`, "keep one of its values");
      if (Array.isArray(value)) values.set(name, value.map((item) => scalarText(name, item)));
      else if (typeof value === "object" && value !== null) collect(value, `${name}.`, depth + 1);
      else values.set(name, typeof value === "boolean" ? value : scalarText(name, value));
    }
  };
  collect(given, "", 0);
  return values;
}
