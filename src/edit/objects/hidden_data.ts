// Where a file keeps data that its pages do not show.
import { decodeStream, getList, PDFRawStream, put, textOf } from "../../pdf/mod.ts";
import { withoutJpegMetadata, withoutJpxMetadata } from "./image_metadata.ts";
import { overwrite } from "./reachable.ts";

/** Annotations that carry a file. */
export const CARRIERS: ReadonlySet<string> = new Set(["FileAttachment", "Sound", "Movie", "Screen", "RichMedia", "3D"]);
/** Thumbnails, other versions of an image, and the private data in which editors keep a copy of the document. */
export const COPIES: ReadonlySet<string> = new Set(["Thumb", "Alternates", "OPI", "PieceInfo", "SpiderInfo"]);
export const FILE_HOLDERS: ReadonlySet<string> = new Set([
  "EmbeddedFiles",
  "AF",
  "EF",
  "RF",
  "Collection",
  "Renditions",
  "AlternatePresentations",
]);
/** Dictionaries whose keys are chosen freely, and so mean nothing. */
export const FREE_KEYS: ReadonlySet<string> = new Set([
  "Font",
  "XObject",
  "ExtGState",
  "Pattern",
  "Shading",
  "ColorSpace",
  "Properties",
  "CharProcs",
  "Dests",
  "RoleMap",
  "ClassMap",
  "N",
  "D",
]);

/** Takes the camera's and the editor's notes out of a picture. */
export function stripImage(image: PDFRawStream): void {
  const filters = getList(image, "Filter");
  const codec = textOf(filters.at(-1));
  const strip = codec === "DCTDecode" ? withoutJpegMetadata : codec === "JPXDecode" ? withoutJpxMetadata : undefined;
  if (!strip) return;
  const dict = image.dict.clone();
  put(dict, "Filter", filters.slice(0, -1));
  const bytes = decodeStream(PDFRawStream.of(dict, image.contents));
  const stripped = strip(bytes);
  if (stripped.length === bytes.length) return;
  put(dict, "Filter", codec);
  put(dict, "DecodeParms", getList(image, "DecodeParms")[filters.length - 1]);
  overwrite(image, PDFRawStream.of(dict, stripped));
}
