import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { get, getArray, getDict, getName, getNumber, getRaw, getRectangle, type Rectangle } from "./entries.ts";
import { PDFDict, type PDFObject, PDFRef } from "./objects.ts";
import type { PdfFile } from "./pdf_file.ts";
import { Damage } from "./scanner.ts";

/** A page, with what it inherits from the tree above it (ISO 32000-2, 7.7.3.4). */
export interface Page {
  ref: PDFRef;
  dict: PDFDict;
  /** May be shared with other pages. */
  resources?: PDFDict;
  mediaBox: Rectangle;
  /** What is shown: the crop box, within the media box. */
  cropBox: Rectangle;
  /** Clockwise: 0, 90, 180 or 270. */
  rotate: number;
  /** Points to a unit of user space. */
  userUnit: number;
}

const LETTER: Rectangle = [0, 0, 612, 792];

/** The pages in order, each parsed only when it is reached. */
export function* walkPages(file: PdfFile): Generator<Page, void> {
  const seen = new Set<PDFDict>();
  function* visit(ref: PDFObject | undefined, ancestors: PDFDict[]): Generator<Page, void> {
    const dict = file.resolve(ref);
    if (!(dict instanceof PDFDict)) return;
    const kids = getName(dict, "Type") === "Page" ? undefined : getArray(dict, "Kids");
    if (!kids) {
      if (getName(dict, "Type") === "Pages") return;
      if (!(ref instanceof PDFRef)) throw new Damage("a page is not an indirect object");
      yield describe(ref, [dict, ...ancestors]);
      return;
    }
    if (seen.has(dict)) throw new Damage("its page tree has a loop or a shared branch");
    if (ancestors.length >= LIMITS.nesting) {
      throw new Failure(`the PDF's page tree is deeper than the limit of ${LIMITS.nesting}`);
    }
    seen.add(dict);
    const lineage = [dict, ...ancestors];
    for (const kid of kids.asArray()) yield* visit(kid, lineage);
  }
  yield* visit(getRaw(file.catalog, "Pages"), []);
}

export function listPages(file: PdfFile): Page[] {
  return [...walkPages(file)];
}

function describe(ref: PDFRef, lineage: PDFDict[]): Page {
  const owner = (key: string): PDFDict | undefined => lineage.find((dict) => get(dict, key));
  const mediaBox = getRectangle(owner("MediaBox"), "MediaBox") ?? LETTER;
  const crop = getRectangle(owner("CropBox"), "CropBox") ?? mediaBox;
  const shown = crop.map((edge, side) => (side < 2 ? Math.max : Math.min)(edge, mediaBox[side])) as Rectangle;
  const turns = Math.trunc((getNumber(owner("Rotate"), "Rotate") ?? 0) / 90);
  return {
    ref,
    dict: lineage[0],
    resources: getDict(owner("Resources"), "Resources"),
    mediaBox,
    cropBox: shown[0] < shown[2] && shown[1] < shown[3] ? shown : mediaBox,
    rotate: (turns % 4 + 4) % 4 * 90,
    userUnit: Math.max(0, getNumber(lineage[0], "UserUnit") ?? 1) || 1,
  };
}
