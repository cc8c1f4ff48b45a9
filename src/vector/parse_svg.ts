import { gunzipSync } from "node:zlib";
import { DOMParser, type Element as XmlElement, type Node as XmlNode } from "@xmldom/xmldom";
import { latin1Text } from "../base/bytes.ts";
import { decodeText } from "../base/decode_text.ts";
import { Failure, messageOf } from "../base/failure.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import { type Element, SVG } from "../model/element.ts";

const XLINK = "http://www.w3.org/1999/xlink";
const NODE_TYPES = { element: 1, text: 3, cdata: 4 };
const DOCTYPE = /<!DOCTYPE[^[>]*\[([^]*?)\]\s*>/;
const ENTITY = /<!ENTITY\s+([\w.:-]+)\s+(?:"([^"]*)"|'([^']*)')/g;

/** The `svg` element of a file, in the shape that an inline one has. */
export function parseSvg(bytes: Uint8Array, name: string): Element {
  const xml = withEntities(textOf(bytes, name), name);
  let root: XmlElement | null;
  let problem: string | undefined;
  try {
    root = new DOMParser({
      onError(level, message, { locator }): void {
        if (level === "warning") return;
        problem ??= `line ${locator.lineNumber}: ${message}`;
        throw new Error(problem);
      },
      normalizeLineEndings: (text) => text.replace(/\r\n?/g, "\n"),
      xmlns: { xlink: XLINK },
      // A drawing that was copied out of a page may have HTML's unclosed line breaks.
    }).parseFromString(xml.trimStart().replaceAll("<br>", "<br/>"), "text/xml").documentElement;
  } catch (error) {
    throw new Failure(`${name} is not well-formed SVG: ${(problem ?? messageOf(error)).split("\n")[0].slice(0, 200)}`);
  }
  if (root?.localName !== "svg") throw new Failure(`${name} is not SVG: its root is <${root?.tagName}>`);
  return convert(root, null, 0, name);
}

function tooLarge(name: string): Failure {
  return new Failure(`${name} is past the limit of ${mebibytes(LIMITS.svgBytes)} for SVG`, "export it as PNG");
}

function textOf(stored: Uint8Array, name: string): string {
  let bytes = stored;
  try {
    if (stored[0] === 0x1f) bytes = gunzipSync(stored, { maxOutputLength: LIMITS.svgBytes });
  } catch (error) {
    throw error instanceof RangeError ? tooLarge(name) : new Failure(`${name} is a damaged gzip file`);
  }
  if (bytes.length > LIMITS.svgBytes) throw tooLarge(name);
  const declared = latin1Text(bytes.subarray(0, 100)).match(/^<\?xml[^>]*encoding=["'](?!utf-16)([\w-]+)/i)?.[1];
  return decodeText(bytes, name, bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : declared);
}

/** Illustrator names its namespaces and styles with entities. They are replaced once, and never fetched. */
function withEntities(xml: string, name: string): string {
  const entities = new Map([["nbsp", "\xa0"]]);
  const [doctype, declarations = ""] = xml.slice(0, 100_000).match(DOCTYPE) ?? [];
  for (const [, entity, double, single] of declarations.matchAll(ENTITY)) entities.set(entity, double ?? single);
  let length = xml.length;
  return (doctype ? xml.replace(doctype, doctype.replace(/[^\n]/g, "")) : xml).replace(
    /&([\w.:-]+);/g,
    (all, entity) => {
      if ((length += entities.get(entity)?.length ?? 0) > LIMITS.svgBytes) throw tooLarge(name);
      return entities.get(entity) ?? all;
    },
  );
}

function convert(source: XmlElement, parentNode: Element | null, depth: number, name: string): Element {
  if (depth > LIMITS.nesting) throw new Failure(`${name} is nested past the limit of ${LIMITS.nesting} levels`);
  const element: Element = {
    tagName: source.localName!,
    namespaceURI: source.namespaceURI ?? SVG,
    attrs: Array.from(
      source.attributes,
      ({ name, localName, prefix, namespaceURI, value }) =>
        namespaceURI === XLINK || prefix === "xml"
          ? { name: localName!, value, prefix: prefix === "xml" ? prefix : "xlink" }
          : { name, value },
    ),
    childNodes: [],
    parentNode,
    line: source.lineNumber ?? 0,
  };
  for (let child: XmlNode | null = source.firstChild; child; child = child.nextSibling) {
    if (child.nodeType === NODE_TYPES.element) {
      element.childNodes.push(convert(child as XmlElement, element, depth + 1, name));
    } else if (child.nodeType === NODE_TYPES.text || child.nodeType === NODE_TYPES.cdata) {
      element.childNodes.push({ value: child.nodeValue! });
    }
  }
  return element;
}
