// WOFF and WOFF2 files. They are unpacked here because a font is first read during layout, which cannot wait for a promise.
import { dataView, latin1Text } from "../base/bytes.ts";
import { lazy } from "../base/lazy.ts";
import { inflate } from "../base/zlib.ts";
import { unpackBrotli } from "./brotli.ts";
import { Cursor } from "./cursor.ts";
import { facesIn, LARGEST_TABLE, type ReadPart, type Tables, tablesFrom, tagAt } from "./sfnt.ts";
import { restoreGlyphs, restoreMetrics } from "./woff2_glyphs.ts";

const WOFF_HEADER = 44;
const WOFF2_HEADER = 48;
const WOFF_ENTRY = 20;
/** WOFF2, 4.1: a table's tag is given by its place here, or in full after the last place. */
const KNOWN_TAGS = (
  "cmap,head,hhea,hmtx,maxp,name,OS/2,post,cvt ,fpgm,glyf,loca,prep,CFF ,VORG,EBDT,EBLC,gasp,hdmx,kern,LTSH,PCLT,VDMX," +
  "vhea,vmtx,BASE,GDEF,GPOS,GSUB,EBSC,JSTF,MATH,CBDT,CBLC,COLR,CPAL,SVG ,sbix,acnt,avar,bdat,bloc,bsln,cvar,fdsc,feat," +
  "fmtx,fvar,gvar,hsty,just,lcar,mort,morx,opbd,prop,trak,Zapf,Silf,Glat,Gloc,Feat,Sill"
).split(",");

/** The faces of a font file in any of its wrappings. A damaged file throws a RangeError. */
export function facesOfFile(read: ReadPart): Tables[] {
  const signature = latin1Text(read(0, 4));
  if (signature === "wOFF") return [woffTables(read)];
  if (signature === "wOF2") return woff2Faces(read(0, Math.min(dataView(read(8, 4)).getUint32(0), LARGEST_TABLE)));
  return facesIn(read);
}

function unpacked(unpack: () => Uint8Array, size: number): Uint8Array {
  let bytes: Uint8Array | undefined;
  try {
    if (size <= LARGEST_TABLE) bytes = unpack();
  } catch (cause) {
    throw new RangeError("damaged compression", { cause });
  }
  if (bytes?.length !== size) throw new RangeError("a table is not of its stated size");
  return bytes;
}

function woffTables(read: ReadPart): Tables {
  const length = dataView(read(12, 2)).getUint16(0);
  const directory = dataView(read(WOFF_HEADER, WOFF_ENTRY * length));
  return tablesFrom(Array.from({ length }, (_, table) => {
    const [offset, stored, size] = [4, 8, 12].map((field) => directory.getUint32(WOFF_ENTRY * table + field));
    const unpack = (): Uint8Array => stored < size ? inflate(read(offset, stored), size) : read(offset, size);
    return [tagAt(directory, WOFF_ENTRY * table), size, lazy(() => unpacked(unpack, size))];
  }));
}

interface Entry {
  tag: string;
  size: number;
  isTransformed: boolean;
  /** Its place in the decompressed stream. */
  start: number;
  end: number;
}

function woff2Faces(file: Uint8Array): Tables[] {
  const [header, cursor] = [dataView(file), new Cursor(file.subarray(WOFF2_HEADER))];
  let end = 0;
  const entries = Array.from({ length: header.getUint16(12) }, (): Entry => {
    const flags = cursor.byte();
    const tag = KNOWN_TAGS[flags & 0x3f] ?? latin1Text(cursor.take(4));
    const size = cursor.base128();
    const isTransformed = flags >> 6 !== (tag === "glyf" || tag === "loca" ? 3 : 0);
    return { tag, size, isTransformed, start: end, end: end += isTransformed ? cursor.base128() : size };
  });
  const faces = tagAt(header, 4) === "ttcf" ? collectionOf(entries, cursor) : [entries];
  const packed = cursor.take(header.getUint32(20));
  const stream = unpacked(() => unpackBrotli(packed, end + 1), end);
  return faces.map((own) => woff2Tables(own, stream));
}

function collectionOf(entries: Entry[], cursor: Cursor): Entry[][] {
  cursor.take(4);
  return Array.from({ length: cursor.packedWord() }, () => {
    const length = cursor.packedWord();
    cursor.take(4);
    return Array.from({ length }, () => entries[cursor.packedWord()]).filter(Boolean);
  });
}

function woff2Tables(entries: Entry[], stream: Uint8Array): Tables {
  const stored = (tag: string): Uint8Array => {
    const entry = entries.find((each) => each.tag === tag);
    if (!entry) throw new RangeError(`no ${tag} table`);
    return stream.subarray(entry.start, entry.end);
  };
  const glyphs = lazy(() => restoreGlyphs(stored("glyf")));
  const hasNewOffsets = entries.some(({ tag, isTransformed }) => tag === "glyf" && isTransformed);
  const restore = ({ tag, isTransformed }: Entry): Uint8Array => {
    // The restored `loca` always has long offsets.
    if (tag === "head" && hasNewOffsets) return Uint8Array.from(stored(tag)).fill(1, 51, 52);
    if (!isTransformed) return stored(tag);
    if (tag === "glyf" || tag === "loca") return glyphs()[tag];
    if (tag !== "hmtx") throw new RangeError(`an unknown transform of ${tag}`);
    return restoreMetrics(stored(tag), dataView(stored("hhea")).getUint16(34), glyphs().leftEdges);
  };
  return tablesFrom(entries.map((entry) => [entry.tag, entry.size, () => restore(entry)]));
}
