import { latin1Text, sameBytes } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import { readAsset } from "../host/assets.ts";
import { readParts } from "../host/files.ts";
import type { FontSource, Range } from "./face.ts";
import { ShapingFace } from "./harfbuzz.ts";
import {
  assembleFont,
  axesOf,
  bytesOf,
  featuresOf,
  nameOf,
  partsOf,
  type ReadPart,
  styleOf,
  tablesOf,
} from "./sfnt.ts";
import { facesOfFile } from "./woff.ts";

const POSTSCRIPT_NAME = 6;
const RESTRICTED_LICENCE = 2;
/** Bitmaps, colour, hints and signatures, which neither shaping nor a PDF uses. */
const UNUSED_TABLES = ["EBDT", "EBLC", "EBSC", "CBDT", "CBLC", "bdat", "bloc", "sbix", "SVG ", "hdmx", "LTSH", "DSIG"];
const REMEMBERED_FILES = 64;

/** One face, checked and handed to HarfBuzz. */
export interface FontFile {
  path: string;
  /** The PostScript name. */
  name: string;
  face: ShapingFace;
  weight: number;
  italic: boolean;
  isCff: boolean;
  glyphCount: number;
  /** In font units. */
  box: number[];
  axes: Map<string, Range>;
  features: Set<string>;
}

const installed = new Map<FontSource, FontFile>();
/** By content, so that documents that bring the same font share it. */
const recent = new Map<string, { bytes: Uint8Array; file: FontFile }>();

export function fontFile(source: FontSource): FontFile {
  const { bytes } = source;
  if (!bytes) return installed.get(source) ?? installed.set(source, load(source)).get(source)!;
  // A file opens with the sizes and checksums of its tables.
  const key = `${bytes.length} ${latin1Text(bytes.subarray(0, 512))}`;
  const known = recent.get(key);
  if (known && sameBytes(known.bytes, bytes)) return known.file;
  if (recent.size >= REMEMBERED_FILES) recent.delete(recent.keys().next().value!);
  return recent.set(key, { bytes, file: load(source) }).get(key)!.file;
}

function load({ path, index, bundled, bytes }: FontSource): FontFile {
  try {
    if (bundled) return describe(readAsset(path), path);
    const extract = (read: ReadPart): Uint8Array => faceAlone(read, index, path);
    return describe(bytes ? extract(partsOf(bytes)) : readParts(path, extract), path);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new Failure(`the font ${path} is damaged, or is not TTF, OTF, WOFF or WOFF2`, "use another copy of it");
  }
}

/** The subsetter's memory is fixed at 65 MB, which a CJK collection exceeds though each of its faces fits. */
function faceAlone(read: ReadPart, index: number, path: string): Uint8Array {
  const tables = facesOfFile(read)[index];
  if (!tables) throw new RangeError("no such face");
  const kept = [...tables.sizes].filter(([tag]) => !UNUSED_TABLES.includes(tag));
  const size = kept.reduce((sum, [, bytes]) => sum + bytes, 0);
  if (size > LIMITS.fontFaceBytes) {
    throw new Failure(
      `a face of ${path} takes ${mebibytes(size)}, past the limit of ${mebibytes(LIMITS.fontFaceBytes)}`,
      "use the font's edition for one language, or cut it down with fontTools' pyftsubset",
    );
  }
  const entries = kept.map(([tag, length]) => {
    const table = bytesOf(tables(tag)!);
    if (table.length < length && tag !== "glyf") throw new RangeError("cut short");
    return [tag, table];
  });
  return assembleFont(Object.fromEntries(entries), { checksums: false });
}

function describe(bytes: Uint8Array, path: string): FontFile {
  const tables = tablesOf(bytes);
  if (!["head", "hhea", "hmtx", "maxp", "cmap"].every(tables.has)) throw new RangeError("a table is missing");
  const isCff = tables.has("CFF ") || tables.has("CFF2");
  if (!isCff && !tables.has("glyf")) throw new Failure(`the font ${path} has no outlines`, "use another font");
  if (((tables("OS/2")?.getUint16(8) ?? 0) & 0xf) === RESTRICTED_LICENCE) {
    throw new Failure(`the licence of ${path} forbids embedding it`, "use another font");
  }
  return {
    path,
    name: nameOf(tables, POSTSCRIPT_NAME)?.replace(/[^\w-]/g, "") || "Font",
    ...styleOf(tables),
    isCff,
    glyphCount: tables("maxp")!.getUint16(4),
    box: [36, 38, 40, 42].map((at) => tables("head")!.getInt16(at)),
    axes: axesOf(tables),
    features: featuresOf(tables),
    face: new ShapingFace(bytes),
  };
}
