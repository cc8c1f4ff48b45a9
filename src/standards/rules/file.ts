// The file's frame, its metadata and its attachments.
import { latin1Text } from "../../base/bytes.ts";
import { Failure, quote } from "../../base/failure.ts";
import {
  claimedStandards,
  fileNameOf,
  isWellFormedXmp,
  listAttachments,
  nameTree,
  showsTitle,
} from "../../pdf/facts/mod.ts";
import {
  canDecode,
  decodeStream,
  get,
  getDict,
  getList,
  getName,
  getNumber,
  getStream,
  getText,
  openPdf,
  type PDFObject,
  PDFRawStream,
  textOf,
} from "../../pdf/mod.ts";
import { onPage, type Rule, type Subject } from "../rule.ts";

const REWRITE = "save it again with a program that writes this standard";
const FILTERS = [
  "ASCIIHexDecode",
  "ASCII85Decode",
  "FlateDecode",
  "RunLengthDecode",
  "CCITTFaxDecode",
  "JBIG2Decode",
  "DCTDecode",
  "JPXDecode",
  "Crypt",
];
const DUBLIN_CORE = "http://purl.org/dc/elements/1.1/";

function claimFaults({ standard: { family, part, level, year }, property }: Subject): string[] {
  const stated = (name: string): string | undefined => property(`http://www.aiim.org/${family}/ns/id/`, name);
  // Levels U and A ask for all that B does.
  const levels = level === "B" ? ["B", "U", "A"] : [level];
  if (stated("part") === undefined) return ["the XMP makes no claim"];
  return [
    stated("part") !== String(part) && `it claims part ${quote(stated("part"))}`,
    family === "pdfa" && !levels.includes(stated("conformance")) &&
    `it claims level ${quote(stated("conformance") ?? "none")}`,
    year !== undefined && stated("rev") !== String(year) && `it claims revision ${quote(stated("rev") ?? "none")}`,
  ].filter((fault) => fault !== false);
}

function attached({ objects }: Subject, fails: (specification: PDFObject) => unknown): string[] {
  return objects().filter((each) => getDict(each, "EF") && fails(each)).map((each) =>
    `the attachment ${quote(fileNameOf(each) ?? "")}`
  );
}

function claimsArchival(stream: PDFRawStream, parts: number[]): boolean {
  try {
    return claimedStandards(openPdf(decodeStream(stream))).some((claim) =>
      parts.some((part) => claim.startsWith(`PDF/A-${part}`))
    );
  } catch (error) {
    if (error instanceof Failure) return false;
    throw error;
  }
}

export const FILE_RULES: Rule[] = [{
  id: "version",
  clauses: { a2: "6.1.2", a4: "6.1.2", ua1: "6.1" },
  requires: "The header names a version of PDF that the standard is based on",
  fix: REWRITE,
  faults({ file: { bytes, xref }, standard }): string[] {
    const header = latin1Text(bytes.subarray(xref.origin, xref.origin + 8));
    if (xref.origin > 0 && standard.family === "pdfa") return ["other bytes come before the header"];
    return (standard.version === "2.0" ? /^%PDF-2\.\d$/ : /^%PDF-1\.[0-7]$/).test(header)
      ? []
      : [`the header is ${quote(header)}`];
  },
}, {
  id: "binary_comment",
  clauses: { a2: "6.1.2", a4: "6.1.2" },
  requires: "A comment of four bytes above 127 follows the header",
  fix: REWRITE,
  faults: ({ file: { bytes, xref } }) =>
    !/^[^\r\n]*[\r\n]+%[\x80-\xff]{4}/.test(latin1Text(bytes.subarray(xref.origin, xref.origin + 64))),
}, {
  id: "identifier",
  clauses: { a2: "6.1.3", a4: "6.1.3" },
  requires: "The trailer has an ID",
  fix: REWRITE,
  faults: ({ file }) => !get(file.trailer, "ID"),
}, {
  id: "not_encrypted",
  clauses: { a2: "6.1.3", a4: "6.1.3" },
  requires: "The file is not encrypted",
  fix: "decrypt it",
  faults: ({ file }) => file.encrypted,
}, {
  id: "assistive_access",
  clauses: { ua1: "7.16" },
  requires: "Encryption lets assistive technology read the text",
  fix: "allow extraction for accessibility, or decrypt it",
  faults: ({ file }) => ((getNumber(getDict(file.trailer, "Encrypt"), "P") ?? 512) & 512) === 0,
}, {
  id: "end_marker",
  clauses: { a2: "6.1.3", a4: "6.1.3" },
  requires: "Nothing but one line end follows the last %%EOF",
  fix: "remove what was appended",
  faults: ({ file }) => !/%%EOF(\r\n|\r|\n)?$/.test(latin1Text(file.bytes.subarray(-8))),
}, {
  id: "cross_references",
  clauses: { a2: "6.1.4", a4: "6.1.4" },
  requires: "The cross-references lead to the objects",
  fix: "get an undamaged copy",
  faults: ({ file: { damage } }) => damage ? [damage] : [],
}, {
  id: "no_info",
  clauses: { a4: "6.1.3" },
  requires: "There is no Info dictionary, but for a ModDate beside PieceInfo",
  fix: "keep the document's properties in its XMP alone",
  faults({ file }): boolean {
    const info = getDict(file.trailer, "Info");
    return !!info && !(get(file.catalog, "PieceInfo") && info.keys().length === 1 && get(info, "ModDate"));
  },
}, {
  id: "filters",
  clauses: { a2: "6.1.7", a4: "6.1.6" },
  requires: "Streams lie within the file, under standard filters other than LZW",
  fix: "compress them with Flate",
  faults: ({ objects }) =>
    objects().filter((each) => each instanceof PDFRawStream).flatMap((stream) => [
      ...get(stream, "F") ? ["a stream is in another file"] : [],
      ...getList(stream, "Filter").map(textOf).filter((name) => name && !FILTERS.includes(name)).map((name) =>
        `a stream uses ${name}`
      ),
    ]),
}, {
  id: "page_size",
  clauses: { a2: "6.1.13" },
  requires: "A page's sides are from 3 to 14,400 units long",
  fix: "change the page's size",
  faults: ({ pages }) =>
    pages.flatMap(({ mediaBox: [left, bottom, right, top] }, at) =>
      [right - left, top - bottom].some((side) => side < 3 || side > 14_400) ? onPage(at + 1) : []
    ),
}, {
  id: "metadata",
  clauses: { a2: "6.6.2.1", a4: "6.7.2.1", ua1: "7.1", ua2: "8.11.1" },
  requires: "The document has XMP metadata, which is well formed",
  fix: REWRITE,
  faults: ({ file }) =>
    !getStream(file.catalog, "Metadata")
      ? ["there is none"]
      : isWellFormedXmp(file)
      ? []
      : ["it is not well-formed XML"],
}, {
  id: "claim",
  clauses: { a2: "6.6.4", a4: "6.7.3", ua1: "5", ua2: "5" },
  requires: "The XMP claims this part and level of the standard",
  fix: "create it with that conformance; a claim alone does not make it true",
  faults: claimFaults,
}, {
  id: "title",
  clauses: { ua1: "7.1", ua2: "8.11.1" },
  requires: "The XMP gives a title",
  fix: "set the document's title",
  faults: ({ property }) => property(DUBLIN_CORE, "title") === undefined,
}, {
  id: "title_shown",
  clauses: { ua1: "7.1", ua2: "8.11.2" },
  requires: "Viewers are told to show the title, not the file's name",
  fix: "set DisplayDocTitle in the viewer preferences",
  faults: ({ file }) => !showsTitle(file),
}, {
  id: "attachment_names",
  clauses: { a2: "6.8", a4: "6.9", ua1: "7.11" },
  requires: "An attachment has its name in both F and UF",
  fix: "attach it again",
  faults: (subject) => attached(subject, (each) => !get(each, "F") || !get(each, "UF")),
}, {
  id: "attachment_relations",
  clauses: { a2: "6.8", a4: "6.9" },
  applies: ({ part }) => part !== 2,
  requires: "An attachment states its media type, and its relation to the document",
  fix: "attach it again, with a type and an AFRelationship",
  faults: (subject) =>
    attached(
      subject,
      (each) =>
        !get(each, "AFRelationship") ||
        !/^[-\w+.]+\/[-\w+.]+$/.test(getName(get(getDict(each, "EF"), "F"), "Subtype") ?? ""),
    ),
}, {
  id: "attachments_archival",
  clauses: { a2: "6.8", a4: "6.9" },
  applies: ({ attaches }) => attaches !== undefined,
  requires: "Only PDF/A files are attached",
  fix: "remove the others, or use PDF/A-3b or PDF/A-4f",
  faults: ({ file, pages, standard }) =>
    listAttachments(file, pages).filter(({ stream }) =>
      canDecode(stream) && !claimsArchival(stream, standard.attaches!.parts)
    ).map(({ name }) => `the attachment ${quote(name)}`),
}, {
  id: "attachment_present",
  clauses: { a4: "6.9" },
  applies: ({ level }) => level === "F",
  requires: "The file has attachments",
  fix: "use plain PDF/A-4",
  faults: ({ file }) => !get(getDict(file.catalog, "Names"), "EmbeddedFiles"),
}, {
  id: "attachment_descriptions",
  clauses: { ua2: "8.14.1" },
  requires: "The document's attachments are described",
  fix: "give each a description",
  faults: ({ file }) =>
    [...nameTree(file, "EmbeddedFiles").values()].filter((each) => !get(each, "Desc")).map((each) =>
      `the attachment ${quote(fileNameOf(each) ?? "")}`
    ),
}, {
  id: "layers",
  clauses: { a2: "6.9", a4: "6.10", ua1: "7.10" },
  requires: "Each configuration of layers has a name",
  fix: "name it, or flatten the layers",
  faults({ file }): boolean {
    const layers = getDict(file.catalog, "OCProperties");
    return [...getList(layers, "D"), ...getList(layers, "Configs")].some((each) => getText(each, "Name") === undefined);
  },
}];
