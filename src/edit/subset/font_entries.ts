// A font's dictionaries list its characters too: by their widths, their names and their text.
import { Encodings } from "@pdf-lib/standard-fonts";
import { dataView } from "../../base/bytes.ts";
import {
  decodeStream,
  get,
  getDict,
  getList,
  getName,
  getNumber,
  getRaw,
  getStream,
  getText,
  type Literal,
  PDFArray,
  PDFDict,
  type PdfFile,
  PDFName,
  PDFNumber,
  type PDFObject,
  type PDFRawStream,
  type PDFRef,
  put,
  textOf,
  textString,
} from "../../pdf/mod.ts";
import { ResourcePruner } from "../content/resource_pruner.ts";
import { readContent, scopeOf, streamsOf } from "../content/resources.ts";
import { numberOf, toUnicodeOf } from "./to_unicode.ts";

export interface FontUse {
  dict: PDFDict;
  /** The text of each code that it still shows, and of each that it showed only in what was removed. */
  kept: Map<string, string>;
  gone: Map<string, string>;
}

const PROGRAM_KEYS = ["FontFile", "FontFile2", "FontFile3"];

export function descendantOf(font: PDFDict): PDFDict | undefined {
  return getList(font, "DescendantFonts").find((item) => item instanceof PDFDict);
}

function descriptorOf(font: PDFDict): PDFDict | undefined {
  return getDict(descendantOf(font) ?? font, "FontDescriptor");
}

export function programOf(font: PDFDict): PDFRawStream | undefined {
  return PROGRAM_KEYS.map((key) => getStream(descriptorOf(font), key)).find(Boolean);
}

/** A copy of a font whose descendant and descriptor are its own, and may be changed. */
export function copyOf(file: PdfFile, font: PDFDict, program?: PDFRef): PDFDict {
  const copy = font.clone(), descendant = descendantOf(font)?.clone(), descriptor = descriptorOf(font)?.clone();
  if (descendant) put(copy, "DescendantFonts", [file.add(descendant)]);
  if (!descriptor) return copy;
  put(descendant ?? copy, "FontDescriptor", file.add(descriptor));
  for (const key of PROGRAM_KEYS) if (program && get(descriptor, key)) put(descriptor, key, program);
  return copy;
}

function differencesOf(font: PDFDict): Map<number, PDFName> {
  const names = new Map<number, PDFName>();
  let code = 0;
  for (const item of getList(getDict(font, "Encoding"), "Differences")) {
    if (item instanceof PDFNumber) code = item.asNumber();
    else if (item instanceof PDFName) names.set(code++, item);
  }
  return names;
}

function narrowSimpleFont(font: PDFDict, codes: number[]): void {
  const [widths, first] = [getList(font, "Widths"), getNumber(font, "FirstChar") ?? 0];
  if (widths.length > 0) {
    const listed = codes.filter((code) => widths[code - first]);
    const [from, to] = [listed[0] ?? 0, listed.at(-1) ?? 0];
    put(font, "FirstChar", from);
    put(font, "LastChar", to);
    put(
      font,
      "Widths",
      Array.from({ length: to - from + 1 }, (_, n) => listed.includes(from + n) ? widths[from + n - first] : 0),
    );
  }
  const names = differencesOf(font);
  if (names.size === 0) return;
  const encoding = getDict(font, "Encoding")!.clone();
  put(encoding, "Differences", codes.flatMap((code) => names.has(code) ? [code, names.get(code)] : []));
  put(font, "Encoding", encoding);
}

function narrowType3(file: PdfFile, font: PDFDict, { kept, gone }: FontUse): void {
  const names = differencesOf(font), procedures = getDict(font, "CharProcs")!.clone();
  const [needed, dropped] = [kept, gone].map((codes) => new Set(codes.keys().map((code) => names.get(numberOf(code)))));
  // A code that /Differences does not name could be any of the glyphs that it does not name.
  for (const name of procedures.keys()) {
    if (!needed.has(name) && (dropped.has(name) || !needed.has(undefined))) procedures.delete(name);
  }
  put(font, "CharProcs", procedures);
  if (!getDict(font, "Resources")) return;
  put(font, "Resources", new ResourcePruner(file).usedBy(readContent(streamsOf(font)).operations, scopeOf(font, [])));
}

/** /W has one number for each CID, and /W2 three (ISO 32000-2, 9.7.4.3). */
function cidMetrics(items: PDFObject[], size: number, cids: readonly number[]): Literal[] {
  const runs: { first: number; last: number; values(cid: number): PDFObject[] }[] = [];
  const numberAt = (at: number): number => (items[at] as PDFNumber | undefined)?.asNumber?.() ?? NaN;
  for (let at = 0; at + 1 < items.length;) {
    const [first, next, shared] = [numberAt(at), items[at + 1], items.slice(at + 2, at + 2 + size)];
    if (next instanceof PDFArray) {
      const all = next.asArray();
      const values = (cid: number): PDFObject[] => all.slice((cid - first) * size, (cid - first + 1) * size);
      runs.push({ first, last: first + all.length / size - 1, values });
    } else runs.push({ first, last: numberAt(at + 1), values: () => shared });
    at += next instanceof PDFArray ? 2 : 2 + size;
  }
  return cids.flatMap((cid) => {
    const run = runs.find(({ first, last }) => first <= cid && cid <= last);
    return run ? [cid, run.values(cid)] : [];
  });
}

function narrowCidFont(file: PdfFile, font: PDFDict, cids?: number[], glyphs?: ReadonlySet<number>): void {
  for (const [key, size] of [["W", 1], ["W2", 3]] as const) {
    if (cids && get(font, key)) put(font, key, cidMetrics(getList(font, key), size, cids));
  }
  const map = getStream(font, "CIDToGIDMap");
  if (!map || !glyphs) return;
  const bytes = Uint8Array.from(decodeStream(map)), ids = dataView(bytes), shown = cids && new Set(cids);
  for (let at = 0; at + 1 < bytes.length; at += 2) {
    if (!(shown ? shown.has(at / 2) : glyphs.has(ids.getUint16(at)))) ids.setUint16(at, 0);
  }
  put(font, "CIDToGIDMap", file.add(file.makeStream({}, bytes)));
}

/** PDF/A-1 wants a subset to have lists that take in all its glyphs. Later standards want exact lists, or none. */
function narrowLists(file: PdfFile, descriptor: PDFDict, { dict, kept, gone }: FontUse, isRequired: boolean): void {
  const [cids, listed] = [getStream(descriptor, "CIDSet"), getText(descriptor, "CharSet")];
  const all = isRequired && cids ? file.add(file.makeStream({}, decodeStream(cids).map(() => 0xff))) : undefined;
  put(descriptor, "CIDSet", all);
  put(descriptor, "CharSet", undefined);
  if (!isRequired || listed === undefined) return;
  const differences = differencesOf(dict), { WinAnsi } = Encodings;
  const nameOf = ([code, text]: [string, string]): string | undefined => {
    const point = text.codePointAt(0) ?? 0;
    return textOf(differences.get(numberOf(code))) ??
      (WinAnsi.canEncodeUnicodeCodePoint(point) ? WinAnsi.encodeUnicodeCodePoint(point).name : undefined);
  };
  const dropped = new Set(gone.entries().map(nameOf)).difference(new Set(kept.entries().map(nameOf)));
  const names = listed.split("/").map((name) => name.trim()).filter((name) => name && !dropped.has(name));
  put(descriptor, "CharSet", textString(names.sort().map((name) => `/${name}`).join("")));
}

/** A copy of a font that tells only of the codes that it still shows. `subset` is its new program, if it has one. */
export function narrowedFont(
  file: PdfFile,
  use: FontUse,
  subset: { program: PDFRef; glyphs: ReadonlySet<number>; needsLists: boolean } | undefined,
): PDFDict {
  const font = copyOf(file, use.dict, subset?.program), descendant = descendantOf(font);
  const codes = [...use.kept.keys()], numbers = codes.map(numberOf).sort((a, b) => a - b);
  if (getName(font, "Subtype") === "Type3" && getDict(font, "CharProcs")) narrowType3(file, font, use);
  if (!descendant) narrowSimpleFont(font, numbers);
  else {narrowCidFont(
      file,
      descendant,
      getName(font, "Encoding")?.startsWith("Identity") ? numbers : undefined,
      subset?.glyphs,
    );}
  if (subset) narrowLists(file, descriptorOf(font)!, use, subset.needsLists);
  const map = getStream(font, "ToUnicode"), narrow = map && toUnicodeOf(file, map, codes);
  put(font, "ToUnicode", narrow === map ? getRaw(font, "ToUnicode") : file.add(narrow));
  return font;
}
