import { type Attr, type Document, DOMParser, type Element, onErrorStopParsing, XMLSerializer } from "@xmldom/xmldom";
import { utf8 } from "../../base/bytes.ts";
import { canDecode, decodeStream, decodeXmp, getStream, type PdfFile, PDFRawStream, put } from "../../pdf/mod.ts";

const NAMESPACES = {
  rdf: "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
  dc: "http://purl.org/dc/elements/1.1/",
  xmp: "http://ns.adobe.com/xap/1.0/",
  pdf: "http://ns.adobe.com/pdf/1.3/",
  pdfaid: "http://www.aiim.org/pdfa/ns/id/",
  pdfuaid: "http://www.aiim.org/pdfua/ns/id/",
  pdfaExtension: "http://www.aiim.org/pdfa/ns/extension/",
};
const XMLNS = "http://www.w3.org/2000/xmlns/";

export type Prefix = keyof typeof NAMESPACES;
export type Property = `${Prefix}:${string}`;

/** The properties whose value is a list. */
const LISTS: Record<string, string> = {
  "dc:title": "Alt",
  "dc:description": "Alt",
  "dc:creator": "Seq",
  "dc:language": "Bag",
};

function partsOf(property: Property): [namespace: string, name: string] {
  const [prefix, name] = property.split(":");
  return [NAMESPACES[prefix as Prefix], name];
}

/** The metadata packet of a document (ISO 16684-1). Each change is stored in the file at once. */
export class Xmp {
  private constructor(
    private readonly file: PdfFile,
    private readonly document: Document,
    private readonly rdf: Element,
  ) {}

  /** Undefined where there is none, or none that can be read. */
  static of(file: PdfFile): Xmp | undefined {
    const stream = getStream(file.catalog, "Metadata");
    if (!stream || !canDecode(stream)) return undefined;
    try {
      const packet = decodeXmp(decodeStream(stream));
      const xml = packet.slice(packet.indexOf("<"), packet.lastIndexOf(">") + 1);
      const document = new DOMParser({ onError: onErrorStopParsing }).parseFromString(xml, "text/xml");
      const [rdf] = document.getElementsByTagNameNS(NAMESPACES.rdf, "RDF");
      return rdf && new Xmp(file, document, rdf);
    } catch {
      return undefined;
    }
  }

  get(property: Property): string | undefined {
    const [namespace, name] = partsOf(property);
    const node = this.properties().find((each) => each.namespaceURI === namespace && each.localName === name);
    const [first] = node && "getElementsByTagNameNS" in node ? node.getElementsByTagNameNS(NAMESPACES.rdf, "li") : [];
    return (first ?? node)?.textContent?.trim();
  }

  /** Nothing, or empty text, removes it. */
  set(property: Property, value: string | undefined): void {
    const [namespace, name] = partsOf(property), { document } = this;
    this.remove((node) => node.namespaceURI === namespace && node.localName === name);
    if (!value) return;
    const add = (parent: Element, uri: string, tag: string): Element =>
      parent.appendChild(document.createElementNS(uri, tag)) as Element;
    const about = this.descriptions()[0]?.getAttributeNS(NAMESPACES.rdf, "about") ?? "";
    const description = add(this.rdf, NAMESPACES.rdf, "rdf:Description");
    description.setAttributeNS(NAMESPACES.rdf, "rdf:about", about);
    description.setAttributeNS(XMLNS, `xmlns:${property.split(":")[0]}`, namespace);
    let holder = add(description, namespace, property);
    if (LISTS[property]) holder = add(add(holder, NAMESPACES.rdf, `rdf:${LISTS[property]}`), NAMESPACES.rdf, "rdf:li");
    if (LISTS[property] === "Alt") holder.setAttribute("xml:lang", "x-default");
    holder.textContent = value;
    this.store();
  }

  removeAll(prefix: Prefix): void {
    this.remove(({ namespaceURI }) => namespaceURI === NAMESPACES[prefix]);
  }

  keepOnly(prefixes: readonly Prefix[]): void {
    for (const { name } of [...this.document.documentElement!.attributes]) {
      if (name.endsWith(":xmptk")) this.document.documentElement!.removeAttribute(name);
    }
    this.remove(({ namespaceURI }) => !prefixes.some((prefix) => NAMESPACES[prefix] === namespaceURI));
    for (const description of this.descriptions()) description.setAttributeNS(NAMESPACES.rdf, "rdf:about", "");
    this.store();
  }

  private descriptions(): Element[] {
    return [...this.rdf.childNodes].filter((node) => node.localName === "Description") as Element[];
  }

  /** A simple one may be written as an attribute. */
  private properties(descriptions = this.descriptions()): (Element | Attr)[] {
    return descriptions.flatMap((description) => [
      ...[...description.attributes].filter(({ namespaceURI }) =>
        ![XMLNS, NAMESPACES.rdf].includes(namespaceURI ?? XMLNS)
      ),
      ...[...description.childNodes].filter((node) => node.nodeType === node.ELEMENT_NODE) as Element[],
    ]);
  }

  private remove(matches: (node: Element | Attr) => boolean): void {
    for (const description of this.descriptions()) {
      const doomed = this.properties([description]).filter(matches);
      for (const node of doomed) {
        if ("ownerElement" in node) description.removeAttributeNode(node);
        else description.removeChild(node);
      }
      if (doomed.length > 0 && this.properties([description]).length === 0) this.rdf.removeChild(description);
    }
    this.store();
  }

  private store(): void {
    const { file } = this, body = new XMLSerializer().serializeToString(this.document.documentElement!);
    const packet = `<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>\n${body}\n<?xpacket end="w"?>`;
    const stream = PDFRawStream.of(file.makeDict({ Type: "Metadata", Subtype: "XML" }), utf8(packet));
    put(file.catalog, "Metadata", file.add(stream));
  }
}
