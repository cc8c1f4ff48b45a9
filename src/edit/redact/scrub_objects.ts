import { utf8 } from "../../base/bytes.ts";
import { printable } from "../../base/printable.ts";
import {
  canDecode,
  decodeStream,
  decodeText,
  decodeXmp,
  dictOf,
  get,
  getDict,
  getList,
  getName,
  getText,
  nameText,
  type PDFDict,
  type PdfFile,
  PDFName,
  type PDFObject,
  PDFRawStream,
  stringBytes,
  textName,
  textOf,
  textString,
  treeEntries,
  writeNameTree,
} from "../../pdf/mod.ts";
import { overwrite, reachableSlots, type Slot } from "../objects/reachable.ts";
import { readingsOfCode } from "./escapes.ts";
import { type Masker, readingsOfBytes } from "./masker.ts";
import { scrubXmp } from "./scrub_xmp.ts";

const words = (list: string): Set<string> => new Set(list.split(" "));

/** Strings that are syntax or numbers rather than text. */
const NOT_TEXT = words("Registry Ordering Panose DA Lang");
/** Strings that would be malformed with a mask in them, and that nothing depends on. */
const DISPENSABLE = words("CreationDate ModDate M LastModified CharSet RC RV DS Base");
/** What is looked up by a string or by a name of the author's choosing. */
const IDENTIFIERS = words("Names Dest D ID Headers Opt Fields");
const AUTHORS_NAMES = words("Dest D AS V DV");
/** Streams that hold drawing, glyphs, colours or numbers, by their key or by an entry that only they have. */
const TECHNICAL_KEYS = words(
  "Contents FontFile FontFile2 FontFile3 ToUnicode Encoding UseCMap CIDToGIDMap CIDSet JBIG2Globals",
);
const TECHNICAL_ENTRIES = ["BBox", "Width", "FunctionType", "ShadingType", "HalftoneType", "N"];

const PLACES = new Map(Object.entries({
  Title: "outline",
  Alt: "tags",
  ActualText: "tags",
  E: "tags",
  V: "form field",
  DV: "form field",
  TU: "form field",
  Opt: "form field",
  RV: "form field",
  Contents: "annotation",
  RC: "annotation",
  Subj: "annotation",
  Names: "destination",
  Dest: "destination",
  D: "destination",
  P: "page label",
}));

function placeOf({ owner, key, ownerKey }: Slot): string {
  if (ownerKey === "Info") return "document information";
  if (key === "T") return get(owner, "S") ? "tags" : isField(owner) ? "form field" : "annotation";
  return PLACES.get(key) ?? (getName(owner, "Type") === "OCG" ? "layer name" : `/${key} entry`);
}

function isField(dict: PDFDict): boolean {
  return !get(dict, "S") && (getName(dict, "Subtype") ?? "Widget") === "Widget";
}

function isPalette({ key, ownerKey }: Slot): boolean {
  return [key, ownerKey].some((name) => name === "ColorSpace" || name === "CS");
}

/** A viewer finds a font that is not embedded by its name. */
function namesInstalledFont({ key, owner }: Slot): boolean {
  if (key !== "BaseFont" && key !== "FontName") return false;
  const descriptor = getDict(getList(owner, "DescendantFonts")[0] ?? owner, "FontDescriptor") ?? owner;
  return !["FontFile", "FontFile2", "FontFile3"].some((entry) => get(descriptor, entry));
}

/** Scrubs all in a file that is not drawn: every string, and the names and streams that can hold an author's words. */
class Scrub {
  renamed = false;
  /** Those that may be of PDF's own vocabulary, and so stay. */
  readonly names = new Set<string>();
  private readonly done = new Set<PDFObject>();

  /** `broad` also knows the text that was under the areas, and is for metadata, the outline and links. */
  constructor(private readonly file: PdfFile, private readonly masker: Masker, private readonly broad: Masker) {}

  visit(slot: Slot): void {
    const { value } = slot;
    const bytes = stringBytes(value);
    if (bytes) return this.string(slot, bytes);
    if (value instanceof PDFName) return this.name(slot, nameText(value));
    if (!dictOf(value) || this.done.has(value)) return;
    this.done.add(value);
    if (value instanceof PDFRawStream) this.stream(slot, value);
    else this.dictionary(slot, value as PDFDict);
  }

  private string(slot: Slot, bytes: Uint8Array): void {
    const { key, owner, ownerKey, replace } = slot;
    if (NOT_TEXT.has(key) || isPalette(slot) || owner === this.file.trailer) return;
    const masker = ownerKey === "Info" || key === "Title" ? this.broad : this.masker;
    const where = placeOf(slot);
    const [text, ...others] = readingsOfBytes(bytes);
    if (DISPENSABLE.has(key)) return void (masker.condemns(where, ...readingsOfCode(text)) && replace(undefined));
    const isIdentifier = IDENTIFIERS.has(key) || (key === "T" && isField(owner)) || (key === "V" && get(owner, "Opt"));
    const mask = (each: string): string => isIdentifier ? masker.maskIdentifier(each, where) : masker.mask(each, where);
    const hidden = masker.holdsTarget(text) ? text : others.find((other) => masker.holdsTarget(other));
    if (hidden === undefined) return void masker.mask(text, where);
    replace(textString(mask(hidden)));
    this.renamed ||= key === "Names";
  }

  private name(slot: Slot, text: string): void {
    const isAuthors = AUTHORS_NAMES.has(slot.key) || slot.ownerKey === "Info";
    const masked = isAuthors && text !== "Off"
      ? this.masker.maskIdentifier(text, placeOf(slot))
      : namesInstalledFont(slot)
      ? text
      : this.masker.maskName(text);
    if (!isAuthors) this.names.add(masked);
    if (masked !== text) slot.replace(textName(masked));
  }

  private dictionary(slot: Slot, dict: PDFDict): void {
    if (this.isTellingAction(dict)) {
      this.done.delete(dict);
      return slot.replace(undefined);
    }
    const isInfo = slot.key === "Info" && slot.owner === this.file.trailer;
    const isKeyedByAuthor = isInfo || slot.ownerKey === "AP" ||
      (slot.key === "Dests" && slot.owner === this.file.catalog);
    for (const [key, value] of dict.entries()) {
      const text = nameText(key);
      const isAuthors = isKeyedByAuthor && text !== "Off" && !(isInfo && STANDARD_INFO.has(text));
      const where = isInfo ? "document information" : slot.key === "Dests" ? "destination" : "form field";
      const masked = isAuthors ? this.masker.maskIdentifier(text, where) : this.masker.maskName(text);
      if (!isAuthors) this.names.add(masked);
      if (masked === text) continue;
      dict.delete(key);
      if (!isInfo) dict.set(textName(masked), value);
    }
  }

  /** A link or a script cannot work with a mask in it, so it goes whole. */
  private isTellingAction(dict: PDFDict): boolean {
    if (!getName(dict, "S")) return false;
    const script = get(dict, "JS");
    if (script instanceof PDFRawStream && !canDecode(script)) return true;
    const source = script instanceof PDFRawStream ? decodeText(decodeStream(script)) : textOf(script);
    if (source !== undefined) return this.masker.condemns("script", ...readingsOfCode(source));
    const address = stringBytes(get(dict, "URI") ?? get(dict, "F") ?? get(getDict(dict, "F"), "F"));
    return address !== undefined && this.broad.condemns("link", ...readingsOfBytes(address).flatMap(readingsOfCode));
  }

  private stream(slot: Slot, stream: PDFRawStream): void {
    const isXmp = slot.key === "Metadata";
    const isTechnical = TECHNICAL_KEYS.has(slot.key) || slot.ownerKey === "CharProcs" || isPalette(slot) ||
      TECHNICAL_ENTRIES.some((entry) => get(stream, entry));
    if ((isTechnical && !isXmp) || getText(stream, "Subtype") === "Form") return;
    const bytes = canDecode(stream) ? decodeStream(stream) : undefined;
    const packet = bytes && isXmp ? decodeXmp(bytes) : undefined;
    const scrubbed = packet && scrubXmp(packet, this.broad);
    if (scrubbed && scrubbed !== packet) {
      // PDF/A wants the packet readable as it stands, so it is not compressed.
      overwrite(stream, PDFRawStream.of(this.file.makeDict({ Type: "Metadata", Subtype: "XML" }), utf8(scrubbed)));
    } else if (
      !scrubbed &&
      (!bytes ||
        this.masker.condemns(isXmp ? "XMP metadata" : placeOf(slot), ...readingsOfBytes(bytes).flatMap(readingsOfCode)))
    ) {
      overwrite(stream, PDFRawStream.of(this.file.makeDict(), new Uint8Array()));
      slot.replace(undefined);
    }
  }
}

const STANDARD_INFO = words("Title Author Subject Keywords Creator Producer CreationDate ModDate Trapped");

/** Masks the targets in the file's objects. */
export function scrubObjects(file: PdfFile, masker: Masker, broad: Masker): void {
  const scrub = new Scrub(file, masker, broad);
  for (const slot of reachableSlots(file)) scrub.visit(slot);
  if (scrub.renamed) {
    const names = getDict(file.catalog, "Names");
    const trees = [
      ...names?.keys().map((key) => dictOf(names.lookup(key))) ?? [],
      getDict(getDict(file.catalog, "StructTreeRoot"), "IDTree"),
    ];
    for (const tree of trees) if (tree) writeNameTree(tree, treeEntries(tree, "Names"));
  }
  for (const name of scrub.names) {
    if (masker.holdsTarget(name)) masker.witness(name, `name /${printable(name)}, which the file's structure needs`);
  }
}
