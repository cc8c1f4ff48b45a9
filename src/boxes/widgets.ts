// What a form control is as a field of the PDF: its name, its label and its value.
import { Failure, quote } from "../base/failure.ts";
import type { Style } from "../model/computed_style.ts";
import {
  attribute,
  childElements,
  type Element,
  forEachElement,
  isElement,
  isText,
  parentOf,
} from "../model/element.ts";
import { type FieldNames, OFF, type Widget } from "../model/form_field.ts";
import { integerIn } from "./counters.ts";

export interface FormOptions {
  /** With the fields of earlier calls. */
  names: FieldNames;
  /** Throws where a standard forbids a field without a label. */
  checkUnlabelled(name: string): void;
}

/** What a control says of its value, which the page shows too. */
export type Contents = Pick<Widget, "values" | "options">;

export type WidgetMaker = (control: Element, type: string, style: Style, contents: Contents) => Widget;

const TYPES: Record<string, Widget["type"]> = {
  checkbox: "checkbox",
  radio: "radio",
  select: "choice",
  signature: "signature",
};
const LABELLED = ["input", "select", "textarea"];

export function widgetMaker(root: Element, form: FormOptions, warn: (message: string) => void): WidgetMaker {
  const { labelOf, isOneOfMany } = survey(root);
  const freeName = (): string => {
    let number = 1;
    while (form.names.has(`field${number}`)) number++;
    warn("a control with neither a name nor an id is named field1, field2 and so on");
    return `field${number}`;
  };
  return (control, kind, style, contents) => {
    const type = Object.hasOwn(TYPES, kind) ? TYPES[kind] : "text";
    const own = (name: string): string | undefined => attribute(control, name)?.trim() || undefined;
    const label = labelOf(control) ?? own("title") ?? own("placeholder");
    const state = type === "radio" ? own("value") ?? label ?? own("id") ?? "on" : own("value") ?? "Yes";
    let name = own("name") ?? own("id") ?? freeName();
    // Boxes of one name would untick each other.
    if (type === "checkbox" && isOneOfMany(control)) {
      name = `${name.replace(/\[\]$/, "")}.${state.replaceAll(".", "_")}`;
    }
    if (!label) form.checkUnlabelled(name);
    const widget: Widget = {
      name,
      type,
      label: label ?? name,
      flags: flagsOf(control, kind),
      maxLength: type === "text" && integerIn(control, "maxlength")! > 0 ? integerIn(control, "maxlength") : undefined,
      look: lookOf(style),
      ...contents,
    };
    if (type === "checkbox" || type === "radio") {
      if (state === OFF) throw new Failure(`${quote(name)} cannot have the value Off, which a PDF reads as unticked`);
      widget.state = state;
      widget.values = attribute(control, "checked") === undefined ? [] : [state];
    }
    if (type === "radio") widget.groupLabel = groupLabelOf(control, labelOf) ?? name;
    form.names.add(widget);
    return widget;
  };
}

/** What only the whole document can tell of a control. Labels are found in the order of HTML-AAM, 4.1.1. */
function survey(root: Element): {
  labelOf(element: Element): string | undefined;
  isOneOfMany(checkbox: Element): boolean;
} {
  const byId = new Map<string, Element>();
  const labels: Element[] = [];
  const boxValues = new Map<string, Set<string | undefined>>();
  forEachElement(root, (element) => {
    const [id, name] = [attribute(element, "id"), attribute(element, "name")];
    if (id && !byId.has(id)) byId.set(id, element);
    if (element.tagName === "label") labels.push(element);
    if (name && attribute(element, "type")?.toLowerCase() === "checkbox") {
      boxValues.set(name, (boxValues.get(name) ?? new Set()).add(attribute(element, "value")));
    }
  });
  const labelsOf = Map.groupBy(labels, (label) => {
    const id = attribute(label, "for");
    return id === undefined ? controlIn(label) : byId.get(id);
  });
  return {
    labelOf: (element) =>
      wordsOf(attribute(element, "aria-labelledby")?.split(/\s+/).flatMap((id) => byId.get(id) ?? [])) ??
        (attribute(element, "aria-label")?.trim() || wordsOf(labelsOf.get(element))),
    isOneOfMany: (checkbox) => (boxValues.get(attribute(checkbox, "name") ?? "")?.size ?? 0) > 1,
  };
}

function controlIn(element: Element): Element | undefined {
  if (LABELLED.includes(element.tagName) && attribute(element, "type") !== "hidden") return element;
  return childElements(element).values().map(controlIn).find(Boolean);
}

/** Their text on one line, without that of the controls within. */
function wordsOf(elements: Element[] = []): string | undefined {
  const textOf = (element: Element): string =>
    LABELLED.includes(element.tagName) || element.tagName === "br" ? " " : attribute(element, "alt") ??
      element.childNodes.map((node) => isElement(node) ? textOf(node) : isText(node) ? node.value : "").join("");
  return elements.map(textOf).join(" ").replace(/\s+/g, " ").trim() || undefined;
}

function groupLabelOf(element: Element, labelOf: (element: Element) => string | undefined): string | undefined {
  const parent = parentOf(element);
  if (!parent) return undefined;
  const isGroup = parent.tagName === "fieldset" || /^(radio)?group$/.test(attribute(parent, "role") ?? "");
  return (isGroup ? labelOf(parent) ?? wordsOf(childElements(parent, "legend")) : undefined) ??
    groupLabelOf(parent, labelOf);
}

function flagsOf(control: Element, type: string): Widget["flags"] {
  const has = (name: string): boolean => attribute(control, name) !== undefined;
  const flags = {
    readOnly: has("readonly") || isDisabled(control),
    required: has("required"),
    multiline: type === "textarea",
    password: type === "password",
    radio: type === "radio",
    combo: type === "select" && !listRows(control),
    multiSelect: type === "select" && has("multiple"),
  };
  return (Object.keys(flags) as (keyof typeof flags)[]).filter((flag) => flags[flag]);
}

function isDisabled(element: Element): boolean {
  const parent = parentOf(element);
  return attribute(element, "disabled") !== undefined || (!!parent && isDisabled(parent));
}

/** How many rows a `select` shows; 0 where it drops down. */
export function listRows(select: Element): number {
  const isMultiple = attribute(select, "multiple") !== undefined;
  const rows = Math.max(integerIn(select, "size") || (isMultiple ? 4 : 1), 1);
  return rows > 1 || isMultiple ? rows : 0;
}

function lookOf({ fontFamily, fontSize, color, textAlign, direction }: Style): Widget["look"] {
  const families = fontFamily.join().toLowerCase();
  const [start, end] = direction === "rtl" ? ["right", "left"] as const : ["left", "right"] as const;
  const side = textAlign === "end" ? end : (["left", "center", "right"] as const).find((each) => each === textAlign);
  return {
    family: /mono|courier/.test(families) ? "courier" : /times|(?<!sans.?)serif/.test(families) ? "times" : "helvetica",
    size: fontSize,
    color,
    align: side ?? start,
  };
}
