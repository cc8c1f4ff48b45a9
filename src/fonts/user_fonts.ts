import { Failure } from "../base/failure.ts";
import { fileInfo, listFiles, readParts } from "../host/files.ts";
import type { InstalledFace } from "./face.ts";
import { axesOf, bytesOf, nameOf, styleOf, type Tables } from "./sfnt.ts";
import { facesOfFile } from "./woff.ts";

const NAME_IDS = { family: 1, full: 4, postScript: 6, typographicFamily: 16 };
const OUTLINE_TABLES = ["loca", "CFF ", "CFF2"];

const scanned = new Map<string, InstalledFace[]>();

/** The faces in the given files and folders. Only their headers are read, and only once. */
export function userFaces(paths: string[]): InstalledFace[] {
  return paths.flatMap((path) => {
    if (!scanned.has(path)) scanned.set(path, scan(path));
    return scanned.get(path)!;
  });
}

function scan(path: string): InstalledFace[] {
  // A folder of system fonts holds bitmap fonts and worse; only a file that was named has to be usable.
  if (fileInfo(path)?.isDirectory) {
    return listFiles(path).filter((file) => /\.(ttf|otf|ttc|otc|woff2?)$/i.test(file)).flatMap(facesAt);
  }
  const faces = facesAt(path);
  if (faces.length) return faces;
  throw new Failure(`${path} is not a usable font`, "use a TTF, OTF, TTC, WOFF or WOFF2 file with outlines");
}

function facesAt(path: string): InstalledFace[] {
  return unlessDamaged(path, (faces) => faces.flatMap((tables, index) => describe(tables, path, index) ?? [])) ?? [];
}

export function characterMapOf({ path, index }: InstalledFace): Uint8Array {
  const table = unlessDamaged(path, (faces) => faces[index]("cmap"));
  return table ? bytesOf(table) : new Uint8Array();
}

function unlessDamaged<T>(path: string, use: (faces: Tables[]) => T): T | undefined {
  try {
    return readParts(path, (read) => use(facesOfFile(read)));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function describe(tables: Tables, path: string, index: number): InstalledFace | undefined {
  const family = nameOf(tables, NAME_IDS.typographicFamily) ?? nameOf(tables, NAME_IDS.family);
  if (!family || !tables.has("head") || !OUTLINE_TABLES.some(tables.has)) return undefined;
  const { weight, stretch, italic } = styleOf(tables);
  const axes = axesOf(tables);
  return {
    family,
    weight: axes.get("wght") ?? [weight, weight],
    stretch: axes.get("wdth") ?? [stretch, stretch],
    italic,
    names: [NAME_IDS.full, NAME_IDS.postScript].flatMap((id) => nameOf(tables, id) ?? []),
    path,
    index,
  };
}
