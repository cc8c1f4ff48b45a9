export { appendRevision, placeRevision } from "./append_revision.ts";
export { checkStructure, type StructureProblem } from "./check_structure.ts";
export { claimsOf, readPacket, type Standard, withoutClaims, writePacket } from "./claims.ts";
export { canDecode, decodeStream } from "./decode_stream.ts";
export * from "./entries.ts";
export { type Field, type FieldNode, isSigned, listFields, ownerOf } from "./fields.ts";
export type { ObjectSink } from "./object_sink.ts";
export {
  type Literal,
  type LiteralDict,
  PDFArray,
  PDFBool,
  PDFDict,
  PDFHexString,
  PDFName,
  PDFNull,
  PDFNumber,
  PDFObject,
  PDFRawStream,
  PDFRef,
  PDFString,
} from "./objects.ts";
export { listPages, type Page, walkPages } from "./pages.ts";
export { Parser } from "./parser.ts";
export { emptyPdf, openPdf, PdfFile, unlock } from "./pdf_file.ts";
export { type Restrictions, restrictionsIn, restrictionsOfField } from "./restrictions.ts";
export { rewrite, rewriteInParts, type RewriteOptions } from "./rewrite.ts";
export { Damage, hexDigits, leadingNumber, Scanner, unescapeLiteral } from "./scanner.ts";
export { newSecurity, type Protection } from "./security/new_security.ts";
export type { Credential } from "./security/open_security.ts";
export type { Security } from "./security/security.ts";
export { Frozen, sameObject, serialize, streamEntries } from "./serialize.ts";
export { StructureTree } from "./structure_tree.ts";
export * from "./text_strings.ts";
export { keyOf, treeEntries, type TreeEntry, writeNameTree } from "./trees.ts";
export { containersOf, findTwins } from "./twins.ts";
export { decodeXmp } from "./xmp_packet.ts";
