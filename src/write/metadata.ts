import { utf8 } from "../base/bytes.ts";
import { VERSION } from "../base/version.ts";
import { escapeXml } from "../base/xml.ts";
import { archivalIn, STANDARDS } from "../model/conformance.ts";
import type { Settings } from "../model/draft.ts";
import { type FileWriter, flateStream } from "../pdf/file_writer.ts";
import { dateLiteral, dictionary, ref, stringLiteral } from "../pdf/syntax.ts";
import { srgbProfile } from "./srgb_profile.ts";
import { claimOf, declare, describe, FACTUR_X } from "./xmp_schemas.ts";

const PRODUCER = `nextpdf ${VERSION}`;

const NAMESPACES = {
  dc: "http://purl.org/dc/elements/1.1/",
  xmp: "http://ns.adobe.com/xap/1.0/",
  pdf: "http://ns.adobe.com/pdf/1.3/",
};

/** Returns the number of the XMP stream. It is left uncompressed, for tools that scan for it. */
export function writeXmp(file: FileWriter, settings: Settings, date: Date): number {
  const { title, author, language, conformance, invoice } = settings;
  const time = date.toISOString().replace(/\.\d+/, "");
  const list = (name: string, kind: string, value: string | undefined, attribute = ""): string | undefined =>
    value && `<${name}><rdf:${kind}><rdf:li${attribute}>${escapeXml(value)}</rdf:li></rdf:${kind}></${name}>`;
  const schemas = [...conformance.map((each) => claimOf(STANDARDS[each])), ...invoice ? [FACTUR_X] : []];
  const declares = archivalIn(conformance)?.version === "1.7";
  const lines = [
    '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>',
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">',
    `<rdf:Description rdf:about=""${
      Object.entries(NAMESPACES).map(([prefix, uri]) => ` xmlns:${prefix}="${uri}"`).join("")
    }>`,
    "<dc:format>application/pdf</dc:format>",
    list("dc:title", "Alt", title, ' xml:lang="x-default"'),
    list("dc:creator", "Seq", author),
    list("dc:language", "Bag", language),
    `<xmp:CreateDate>${time}</xmp:CreateDate><xmp:ModifyDate>${time}</xmp:ModifyDate>`,
    `<pdf:Producer>${PRODUCER}</pdf:Producer>`,
    "</rdf:Description>",
    ...schemas.map(describe),
    declares && declare(schemas.filter(({ prefix }) => prefix !== "pdfaid")),
    "</rdf:RDF></x:xmpmeta>",
    '<?xpacket end="w"?>',
  ];
  const number = file.reserve();
  file.stream(number, "/Type/Metadata/Subtype/XML", utf8(lines.filter(Boolean).join("\n")));
  return number;
}

/** PDF 2.0 deprecates this dictionary and PDF/A-4 forbids it, but many readers look nowhere else. */
export function writeInfo(file: FileWriter, { title, author }: Settings, date: Date): number {
  const number = file.reserve();
  const time = dateLiteral(date);
  file.object(
    number,
    dictionary({
      Title: title ? stringLiteral(title) : undefined,
      Author: author ? stringLiteral(author) : undefined,
      Producer: stringLiteral(PRODUCER),
      CreationDate: time,
      ModDate: time,
    }),
  );
  return number;
}

/** The value of /OutputIntents. */
export function writeOutputIntent(file: FileWriter): string {
  const profile = file.reserve();
  flateStream(file, profile, "/N 3", srgbProfile());
  return `[<</Type/OutputIntent/S/GTS_PDFA1/OutputConditionIdentifier(sRGB)/DestOutputProfile ${ref(profile)}>>]`;
}
