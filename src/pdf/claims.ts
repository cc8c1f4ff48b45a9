// The standards that a file's XMP says it conforms to.
import { utf8 } from "../base/bytes.ts";
import { canDecode, decodeStream } from "./decode_stream.ts";
import { getStream, put } from "./entries.ts";
import { PDFRawStream } from "./objects.ts";
import type { PdfFile } from "./pdf_file.ts";
import { decodeXmp } from "./xmp_packet.ts";

const CLAIM = /<(pdf(?:a|ua)id:\w+)[^<>]*>([^<]*)<\/\1>|\s(pdf(?:a|ua)id:\w+)\s*=\s*["']([^"']*)["']/g;
const PREFIXES = { "PDF/A": "pdfaid:", "PDF/UA": "pdfuaid:" };

export type Standard = keyof typeof PREFIXES;

/** The document's XMP; empty if it has none. */
export function readPacket(file: PdfFile): string {
  const stream = getStream(file.catalog, "Metadata");
  return stream && canDecode(stream) ? decodeXmp(decodeStream(stream)) : "";
}

export function writePacket(file: PdfFile, packet: string): void {
  const stream = PDFRawStream.of(file.makeDict({ Type: "Metadata", Subtype: "XML" }), utf8(packet));
  put(file.catalog, "Metadata", file.add(stream));
}

/** Such as `pdfaid:part=2`. */
export function claimsOf(packet: string, standard: Standard): string[] {
  return [...packet.matchAll(CLAIM)]
    .map(([, element, text, attribute, value]) => `${element ?? attribute}=${(text ?? value).trim()}`)
    .filter((claim) => claim.startsWith(PREFIXES[standard]));
}

export function withoutClaims(packet: string, standard: Standard): string {
  return packet.replace(CLAIM, (claim) => claim.includes(PREFIXES[standard]) ? "" : claim);
}
