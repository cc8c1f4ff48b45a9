import { latin1Bytes } from "../../base/bytes.ts";
import {
  get,
  getDict,
  getList,
  getRectangle,
  getText,
  listFields,
  ownerOf,
  type Page,
  PDFArray,
  type PDFDict,
  type PdfFile,
  put,
  textOf,
} from "../../pdf/mod.ts";
import { areaOf, type Bounds, intersection } from "../content/geometry.ts";
import type { OpenFile } from "../job.ts";
import { annotationsOf, subtypeOf } from "../objects/annotations.ts";
import type { Cover } from "./covers.ts";
import type { Masker } from "./masker.ts";

/** In points. An area drawn around one field often grazes the next. */
const GRAZE = 2;

function isUnder(annotation: PDFDict, area: Bounds, graze: number): boolean {
  const rectangle = getRectangle(annotation, "Rect");
  if (!rectangle || subtypeOf(annotation) === "Popup") return false;
  const [left, bottom, right, top] = intersection(rectangle, area);
  return right - left >= Math.min(graze, (rectangle[2] - rectangle[0]) / 2) &&
    top - bottom >= Math.min(graze, (rectangle[3] - rectangle[1]) / 2);
}

export function annotationsUnder(page: Page, area: Bounds): PDFDict[] {
  return annotationsOf(page).filter((annotation) => isUnder(annotation, area, GRAZE / page.userUnit));
}

/** Where a link's text is mostly gone, its address would tell what the text was. */
export function disarmCoveredLinks(page: Page, covers: readonly Cover[]): void {
  for (const link of covers.length > 0 ? annotationsOf(page) : []) {
    const rectangle = getRectangle(link, "Rect");
    if (!rectangle || subtypeOf(link) !== "Link" || !get(getDict(link, "A"), "URI")) continue;
    const covered = covers.reduce((sum, { region }) => sum + areaOf(intersection(rectangle, region.bounds)), 0);
    if (covered > areaOf(rectangle) / 2) { for (const key of ["A", "Contents"]) put(link, key, undefined); }
  }
}

/** The annotations whose appearance is meant to show a value that holds a target. */
export function annotationsShowingTargets({ file, pages }: OpenFile, masker: Masker): PDFDict[] {
  const notes = pages.flatMap(annotationsOf)
    .filter((note) => subtypeOf(note) === "FreeText" && masker.holdsTarget(getText(note, "Contents") ?? ""));
  const fields = listFields(file).filter(({ type, lineage }) => {
    if (type !== "Tx" && type !== "Ch") return false;
    const options = getList(ownerOf(lineage, "Opt"), "Opt").filter((option) => option instanceof PDFArray);
    return getList(ownerOf(lineage, "V"), "V").map(textOf).some((value) => {
      const label = options.find((option) => textOf(option.lookup(0)) === value)?.lookup(1);
      return masker.holdsTarget(textOf(label) ?? value ?? "");
    });
  });
  return [...notes, ...fields.flatMap(({ widgets }) => widgets.map(({ dict }) => dict))]
    .filter((annotation) => get(annotation, "AP"));
}

/** For an appearance in which the target cannot be found, as when it is cut short or its font has no text. */
export function blackOut(file: PdfFile, annotation: PDFDict): void {
  const box = file.makeStream(
    { Type: "XObject", Subtype: "Form", BBox: [0, 0, 1, 1] },
    latin1Bytes("0 g 0 0 1 1 re f"),
  );
  put(annotation, "AP", { N: file.add(box) });
}
