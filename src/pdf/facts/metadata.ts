import { type Document, DOMParser, onErrorStopParsing } from "@xmldom/xmldom";
import { isoDate } from "../../base/pdf_date.ts";
import { decodeStream } from "../decode_stream.ts";
import { getDict, getStream, getText } from "../entries.ts";
import type { PdfFile } from "../pdf_file.ts";
import { decodeXmp } from "../xmp_packet.ts";

const DC = "http://purl.org/dc/elements/1.1/";
const XMP = "http://ns.adobe.com/xap/1.0/";
const PDF = "http://ns.adobe.com/pdf/1.3/";

/** Our name, the key in the Info dictionary, and the XMP property (ISO 32000-2, 14.3.3). */
const PROPERTIES = [
  ["title", "Title", DC, "title"],
  ["author", "Author", DC, "creator"],
  ["subject", "Subject", DC, "description"],
  ["keywords", "Keywords", PDF, "Keywords"],
  ["creator", "Creator", XMP, "CreatorTool"],
  ["producer", "Producer", PDF, "Producer"],
  ["created", "CreationDate", XMP, "CreateDate"],
  ["modified", "ModDate", XMP, "ModifyDate"],
] as const;

export type Metadata = Partial<Record<typeof PROPERTIES[number][0] | "language", string>>;

/** Damaged XMP counts as none: the Info dictionary may still tell. */
export function readXmp(file: PdfFile): Document | undefined {
  const stream = getStream(file.catalog, "Metadata");
  try {
    const xml = stream && decodeXmp(decodeStream(stream)).trim();
    return xml ? new DOMParser({ onError() {} }).parseFromString(xml, "text/xml") : undefined;
  } catch {
    return undefined;
  }
}

export function isWellFormedXmp(file: PdfFile): boolean {
  try {
    const xml = decodeXmp(decodeStream(getStream(file.catalog, "Metadata")!)).replace(/^\s+|[\s\0]+$/g, "");
    new DOMParser({ onError: onErrorStopParsing }).parseFromString(xml, "text/xml");
    return true;
  } catch {
    return false;
  }
}

/** RDF writes a property as an element, perhaps holding a list, or as an attribute. */
export function xmpValue(xmp: Document | undefined, namespace: string, name: string): string | undefined {
  const element = xmp?.getElementsByTagNameNS(namespace, name)[0];
  if (!element) {
    const owners = [...xmp?.getElementsByTagNameNS("*", "Description") ?? []];
    return owners.map((owner) => owner.getAttributeNS(namespace, name)).find(Boolean) ?? undefined;
  }
  const items = [...element.getElementsByTagNameNS("*", "li")].map((item) => item.textContent ?? "");
  return (name === "creator" ? items.join(", ") : items[0]) || element.textContent?.trim();
}

/** What the Info dictionary says, and what the XMP does. */
export function readMetadataApart(file: PdfFile): { info: Metadata; xmp: Metadata } {
  const info = getDict(file.trailer, "Info"), xmp = readXmp(file);
  const by = (read: (property: typeof PROPERTIES[number]) => string | undefined): Metadata =>
    Object.fromEntries(PROPERTIES.flatMap((property) => {
      const [[name, key], value] = [property, read(property)];
      return value ? [[name, key.endsWith("Date") ? isoDate(value) : value]] : [];
    }));
  return {
    info: by(([, key]) => getText(info, key)?.trim()),
    xmp: by(([, , namespace, name]) => xmpValue(xmp, namespace, name)),
  };
}

export function readMetadata(file: PdfFile): Metadata {
  const { info, xmp } = readMetadataApart(file);
  const entries = PROPERTIES.map(([name]) => [name, info[name] ?? xmp[name]]);
  return Object.fromEntries(
    [...entries, ["language", getText(file.catalog, "Lang")?.trim()]].filter(([, value]) => value),
  );
}

/** The standards that the file claims to meet, such as PDF/A-2b. */
export function claimedStandards(file: PdfFile): string[] {
  const xmp = readXmp(file);
  return [["PDF/A", "pdfa"], ["PDF/UA", "pdfua"]].flatMap(([standard, schema]) => {
    const namespace = `http://www.aiim.org/${schema}/ns/id/`, part = xmpValue(xmp, namespace, "part");
    return part ? `${standard}-${part}${xmpValue(xmp, namespace, "conformance")?.toLowerCase() ?? ""}` : [];
  });
}
