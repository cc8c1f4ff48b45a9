import { DOMParser, type Element, onErrorStopParsing } from "@xmldom/xmldom";
import { Failure, messageOf } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";

function childrenNamed(parent: Element, name: string): Element[] {
  return [...parent.children].filter((child) => child.localName === name);
}

function rootOf(xml: string): Element {
  let root;
  try {
    const parser = new DOMParser({
      onError: onErrorStopParsing,
      normalizeLineEndings: (text) => text.replace(/\r\n?/g, "\n"),
    });
    root = parser.parseFromString(xml.trimStart(), "text/xml").documentElement;
  } catch (error) {
    throw new Failure(`the XFDF is not well-formed XML: ${messageOf(error).split("\n")[0].slice(0, 200)}`);
  }
  if (root?.localName !== "xfdf") throw new Failure(`the XML is not XFDF: its root is <${root?.tagName}>, not <xfdf>`);
  return root;
}

/** The field values of an XFDF document (ISO 19444-1) by full name; a field with several values gives a list. */
export function parseXfdf(xml: string): Map<string, string | string[]> {
  const fields = new Map<string, string | string[]>();

  function visit(parent: Element, path: string[]): void {
    if (path.length > LIMITS.nesting) throw new Failure(`the XFDF nests its fields more than ${LIMITS.nesting} deep`);
    for (const field of childrenNamed(parent, "field")) {
      const name = field.getAttribute("name");
      if (name === null) throw new Failure(`the XFDF has a <field> with no name on line ${field.lineNumber}`);
      const plain = childrenNamed(field, "value");
      const values = (plain.length > 0 ? plain : childrenNamed(field, "value-richtext")).map((value) =>
        value.textContent ?? ""
      );
      if (values.length > 0) fields.set([...path, name].join("."), values.length > 1 ? values : values[0]);
      visit(field, [...path, name]);
    }
  }

  for (const list of childrenNamed(rootOf(xml), "fields")) visit(list, []);
  return fields;
}
