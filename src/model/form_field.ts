// The fields of a new document's form (ISO 32000-2, 12.7).
import { Failure, quote } from "../base/failure.ts";
import type { Align, Color } from "./style.ts";

/** Bit positions, from 1, in ISO 32000-2, tables 227, 229, 231 and 233. */
export const FIELD_BITS = {
  readOnly: 1,
  required: 2,
  multiline: 13,
  password: 14,
  radio: 16,
  pushButton: 17,
  combo: 18,
  editable: 19,
  multiSelect: 22,
  noScroll: 24,
  comb: 25,
};

/** One place of a field on a page. Widgets of one name are one field. */
export interface Widget {
  /** Dots part it into groups. */
  name: string;
  type: "text" | "checkbox" | "radio" | "choice" | "signature";
  /** What a screen reader calls it, and the whole field where that is a group of radio buttons. */
  label: string;
  groupLabel?: string;
  flags: (keyof typeof FIELD_BITS)[];
  /** Of a button, its state where it is on. */
  values: string[];
  /** The value that a button stands for. */
  state?: string;
  options?: { value: string; label: string }[];
  maxLength?: number;
  /** For what is typed later. */
  look: { family: "helvetica" | "times" | "courier"; size: number; color: Color; align: Align };
}

/** The name of a button's state when it is off. */
export const OFF = "Off";

/** The widgets of a form, by their fields. It refuses one that cannot stand beside the others. */
export class FieldNames {
  #fields = new Map<string, Widget[]>();
  #groups = new Set<string>();

  has(name: string): boolean {
    return this.#fields.has(name) || this.#groups.has(name);
  }

  add(widget: Widget): void {
    const { name } = widget;
    const steps = name.split(".");
    if (steps.includes("")) throw new Failure(`the field name ${quote(name)} has a dot with nothing on one side`);
    const groups = steps.slice(1).map((_, at) => steps.slice(0, at + 1).join("."));
    const both = this.#groups.has(name) ? name : groups.find((group) => this.#fields.has(group));
    if (both) {
      throw new Failure(`${quote(both)} names both a field and a group of fields`, "in a PDF a dot parts a name");
    }
    const others = this.#fields.get(name) ?? [];
    for (const other of widget.type === "radio" ? others : others.slice(0, 1)) checkShared(other, widget);
    for (const group of groups) this.#groups.add(group);
    others.push(widget);
    this.#fields.set(name, others);
  }
}

function checkShared(one: Widget, other: Widget): void {
  const name = quote(one.name);
  if (one.type === "radio" && other.type === "radio") {
    if (one.state !== other.state) return;
    throw new Failure(`two radio buttons named ${name} have the value ${quote(one.state)}`, "give each its own value");
  }
  const essence = ({ type, flags, values, state, options }: Widget): string =>
    JSON.stringify([type, flags, values, state, options]);
  if (one.type === "signature" || essence(one) !== essence(other)) {
    throw new Failure(
      `two different fields are named ${name}`,
      "rename one; in a PDF, fields of one name are one field with one value",
    );
  }
}
