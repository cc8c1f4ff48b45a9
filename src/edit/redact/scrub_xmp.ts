import { DOMParser, type Element, type Node, onErrorStopParsing, XMLSerializer } from "@xmldom/xmldom";
import { LIMITS } from "../../base/limits.ts";
import type { Masker } from "./masker.ts";

const WHERE = "XMP metadata";
/** What declares the standards that the file follows. */
const FIXED = /^(xmlns$|xmlns:|xml:|rdf:parseType|pdfaid:|pdfuaid:|pdfa(Schema|Property):|pdf:PDFVersion)/;
/** Pictures of the pages, and editors' copies of their text, in base64 or otherwise out of reach. */
const OPAQUE = /^(Thumbnails|PageInfo)$/;
/** Adobe's namespace for the custom entries of /Info, whose names are the author's. */
const CUSTOM = "http://ns.adobe.com/pdfx/1.3/";

function isElement(node: Node): node is Element {
  return node.nodeType === node.ELEMENT_NODE;
}

/** Whether anything changed. */
function scrubElement(element: Element, masker: Masker, depth: number): boolean {
  let changed = false;
  const mustGo = (node: Node, value: string): boolean =>
    OPAQUE.test(node.localName ?? "") ||
    (node.namespaceURI === CUSTOM && masker.condemns(WHERE, node.localName!)) ||
    // A masked date would no longer be one.
    (/Date$|:when$/.test(node.nodeName) && masker.condemns(WHERE, value));
  const maskValue = (node: Node): void => {
    const masked = masker.mask(node.nodeValue ?? "", WHERE);
    if (masked !== node.nodeValue) [node.textContent, changed] = [masked, true];
  };
  for (const attribute of [...element.attributes].filter(({ name }) => !FIXED.test(name))) {
    if (mustGo(attribute, attribute.value)) changed = Boolean(element.removeAttributeNode(attribute));
    else maskValue(attribute);
  }
  for (const child of [...element.childNodes].filter(({ nodeName }) => !FIXED.test(nodeName))) {
    if (!isElement(child)) maskValue(child);
    else if (depth > LIMITS.nesting || mustGo(child, child.firstChild?.nodeValue ?? "")) {
      changed = Boolean(element.removeChild(child));
    } else changed = scrubElement(child, masker, depth + 1) || changed;
  }
  return changed;
}

/** The packet without its targets: itself if it has none, undefined if it cannot be read and so must go. */
export function scrubXmp(packet: string, masker: Masker): string | undefined {
  const xml = packet.slice(packet.indexOf("<"), packet.lastIndexOf(">") + 1);
  let document;
  try {
    document = new DOMParser({ onError: onErrorStopParsing }).parseFromString(xml, "text/xml");
  } catch {
    return undefined;
  }
  const root = document.documentElement!;
  const outside = [...document.childNodes].filter((node) => node !== root && node.nodeName !== "xpacket");
  const changed = scrubElement(root, masker, 0);
  if (!masker.condemns(WHERE, ...outside.map((node) => node.nodeValue ?? "")) && !changed) return packet;
  const body = new XMLSerializer().serializeToString(root);
  return `<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>\n${body}\n<?xpacket end="w"?>`;
}
