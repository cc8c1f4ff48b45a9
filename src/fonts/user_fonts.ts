import { Failure } from "../base/failure.ts";
import { fileInfo, listFiles, readParts } from "../host/files.ts";
import { facesIn, nameOf, type Tables } from "./sfnt.ts";

export interface FaceFile {
  family: string;
  weight: number;
  italic: boolean;
  /** How far from the normal width: 0 for neither condensed nor expanded. */
  narrowness?: number;
  /** An asset's name where `bundled`. */
  path: string;
  /** Within a collection. */
  index: number;
  bundled?: boolean;
}

const NAME_IDS = { family: 1, typographicFamily: 16 };
const OUTLINE_TABLES = ["loca", "CFF "];

const scanned = new Map<string, FaceFile[]>();

/** The faces in the given files and folders. Only their headers are read, and only once. */
export function userFaces(paths: string[]): FaceFile[] {
  return paths.flatMap((path) => {
    if (!scanned.has(path)) scanned.set(path, scan(path));
    return scanned.get(path)!;
  });
}

function scan(path: string): FaceFile[] {
  // A folder of system fonts holds bitmap fonts and worse; only a file that was named has to be usable.
  if (fileInfo(path)?.isDirectory) {
    return listFiles(path).filter((file) => /\.(ttf|otf|ttc|otc)$/i.test(file)).flatMap(facesOfFile);
  }
  const faces = facesOfFile(path);
  if (faces.length) return faces;
  throw new Failure(`${path} is not a usable font`, "use a TTF, OTF or TTC file with outlines; convert WOFF first");
}

function facesOfFile(path: string): FaceFile[] {
  try {
    return readParts(path, (read) => facesIn(read).flatMap((tables, index) => describe(tables, path, index) ?? []));
  } catch (error) {
    if (error instanceof RangeError) return [];
    throw error;
  }
}

function describe(tables: Tables, path: string, index: number): FaceFile | undefined {
  const family = nameOf(tables, NAME_IDS.typographicFamily) ?? nameOf(tables, NAME_IDS.family);
  const [head, os2] = [tables("head"), tables("OS/2")];
  if (!family || !head || !OUTLINE_TABLES.some(tables)) return undefined;
  const macStyle = head.getUint16(44);
  return {
    family,
    weight: os2?.getUint16(4) ?? (macStyle & 1 ? 700 : 400),
    italic: (macStyle & 2) !== 0,
    narrowness: Math.abs((os2?.getUint16(6) ?? 5) - 5),
    path,
    index,
  };
}
