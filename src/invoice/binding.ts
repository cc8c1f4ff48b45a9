// One description of where data lies in XML, from which the XML is both written and read.
import type { Element } from "@xmldom/xmldom";
import { escapeXml } from "../base/xml.ts";

type Data = Record<string, unknown>;

/** A key of the data, such as `seller.name`, or a constant. */
export type Content = { key: string; isDate?: boolean } | { constant: string };

export interface Binding {
  /** With its prefix. */
  name: string;
  text?: Content;
  attributes?: Record<string, Content>;
  children?: Binding[];
  /** The key of a list. The element stands once for each item, and the keys within it are the item's. */
  each?: string;
  /** The child whose constants set this element apart from others of its name. */
  toldBy?: Binding;
  /** An element without data is left out, unless it has this. */
  always?: boolean;
}

export function writeXml(binding: Binding, data: object): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${written(binding, data as Data, "").xml}`;
}

function valueAt(data: Data, key: string): unknown {
  return key.split(".").reduce<unknown>((inner, step) => (inner as Data | undefined)?.[step], data);
}

function textOf(content: Content, data: Data): string | undefined {
  if ("constant" in content) return content.constant;
  const value = valueAt(data, content.key) as string | undefined;
  return content.isDate ? value?.replaceAll("-", "") : value;
}

/** Constants are written only beside data. */
function written(binding: Binding, data: Data, indent: string): { xml: string; hasData: boolean } {
  const { name, text, attributes = {}, children = [], each, always } = binding;
  if (each) {
    const items = (valueAt(data, each) ?? []) as Data[];
    const xml = items.map((item) => written({ ...binding, each: undefined }, item, indent).xml).join("");
    return { xml, hasData: xml !== "" };
  }
  const start = name + Object.entries(attributes).map(([attribute, content]) => {
    const value = textOf(content, data);
    return value === undefined ? "" : ` ${attribute}="${escapeXml(value)}"`;
  }).join("");
  if (text) {
    const value = textOf(text, data);
    const xml = value === undefined ? "" : `${indent}<${start}>${escapeXml(value)}</${name}>\n`;
    return { xml, hasData: xml !== "" && "key" in text };
  }
  const inner = children.map((child) => written(child, data, `${indent}  `));
  const hasData = always || inner.some((child) => child.hasData);
  const content = inner.map(({ xml }) => xml).join("");
  const xml = content ? `${indent}<${start}>\n${content}${indent}</${name}>\n` : `${indent}<${start}/>\n`;
  return { xml: hasData || children.every(isConstant) ? xml : "", hasData };
}

function isConstant({ text, children = [] }: Binding): boolean {
  return text ? "constant" in text : children.every(isConstant);
}

/** Whatever the binding does not name is passed over. */
export function readXml(binding: Binding, element: Element, data: Data = {}): Data {
  const { text, attributes = {}, children = [] } = binding;
  if (text) store(data, text, element.textContent);
  for (const [name, content] of Object.entries(attributes)) store(data, content, element.getAttribute(name));
  for (const child of children) {
    const found = elementsFor(child, element);
    if (child.each) data[child.each] = found.map((item) => readXml(child, item));
    else if (found.length) readXml(child, found[0], data);
  }
  return data;
}

function store(data: Data, content: Content, found: string | null): void {
  const value = found?.trim();
  if (!value || "constant" in content) return;
  const steps = content.key.split(".");
  const owner = steps.slice(0, -1).reduce((outer, step) => (outer[step] ??= {}) as Data, data);
  owner[steps.at(-1)!] = content.isDate ? value.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3") : value;
}

/** By their local names: a file chooses its own prefixes. */
function elementsFor(binding: Binding, parent: Element): Element[] {
  const localName = binding.name.replace(/.*:/, "");
  const named = [...parent.childNodes].filter((node): node is Element => node.localName === localName);
  const { toldBy } = binding;
  return toldBy ? named.filter((element) => hasConstants({ name: binding.name, children: [toldBy] }, element)) : named;
}

function hasConstants({ text, attributes = {}, children = [] }: Binding, element: Element): boolean {
  const agrees = (content: Content | undefined, found: string | null): boolean =>
    !content || "key" in content || content.constant === found?.trim();
  return agrees(text, element.textContent) &&
    Object.entries(attributes).every(([name, content]) => agrees(content, element.getAttribute(name))) &&
    children.every((child) => elementsFor(child, element).some((inner) => hasConstants(child, inner)));
}
