import { Failure, quote } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import { escapeXml } from "../../base/xml.ts";
import { type FieldValues, textsOf } from "../../model/field_values.ts";

interface Node {
  values: string[];
  children: Map<string, Node>;
}

function fieldTree(fields: FieldValues): Node {
  const root: Node = { values: [], children: new Map() };
  for (const [name, value] of fields) {
    const parts = name.split(".");
    if (parts.length > LIMITS.nesting) {
      throw new Failure(`the field name ${quote(name)} nests deeper than the limit of ${LIMITS.nesting}`);
    }
    let node = root;
    for (const part of parts) {
      if (!node.children.has(part)) node.children.set(part, { values: [], children: new Map() });
      node = node.children.get(part)!;
    }
    node.values = typeof value === "boolean" ? [value ? "Yes" : "Off"] : textsOf(value);
  }
  return root;
}

function fieldLines({ children }: Node, indent: string): string[] {
  return [...children].flatMap(([name, node]) => [
    `${indent}<field name="${escapeXml(name)}">`,
    ...node.values.map((value) => `${indent}  <value>${escapeXml(value)}</value>`),
    ...fieldLines(node, `${indent}  `),
    `${indent}</field>`,
  ]);
}

/** ISO 19444-1: a dotted name becomes nested fields, and a list becomes several values. */
export function writeXfdf(fields: FieldValues, pdfFilename?: string): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<xfdf xmlns="http://ns.adobe.com/xfdf/" xml:space="preserve">',
    ...(pdfFilename ? [`  <f href="${escapeXml(pdfFilename)}"/>`] : []),
    "  <fields>",
    ...fieldLines(fieldTree(fields), "    "),
    "  </fields>",
    "</xfdf>",
    "",
  ].join("\n");
}
