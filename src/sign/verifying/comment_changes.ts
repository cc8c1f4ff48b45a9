import { quote } from "../../base/failure.ts";
import {
  dictOf,
  get,
  getName,
  getRawList,
  getText,
  listPages,
  nameText,
  type Page,
  type PDFDict,
  type PdfFile,
  type PDFObject,
  PDFRef,
} from "../../pdf/mod.ts";
import { Comparison } from "./comparison.ts";

export interface CommentChange {
  detail: string;
  /** Whether it could hide the page's content, or pass for it. */
  paints: boolean;
}

/** With no appearance of their own, viewers draw these as an icon or a mark on the text. */
const MARKS = ["Text", "Popup", "Highlight", "Underline", "Squiggly", "StrikeOut", "Caret"];
const DRAWINGS = ["FreeText", "Stamp", "Line", "Square", "Circle", "Polygon", "PolyLine", "Ink", "Redact"];
/** What leads to the page or to other comments, which are compared in their own right. */
const RELATIONS = ["P", "Parent", "Popup", "IRT"];
/** Each costs a fresh comparison. */
const MAX_EDITS = 200;

/** A markup annotation (ISO 32000-2, 12.5.6.2) that holds no file and runs no action. */
export function isComment(annotation: PDFObject | undefined): boolean {
  return [...MARKS, ...DRAWINGS].includes(getName(annotation, "Subtype") ?? "") &&
    !["A", "AA", "FT"].some((key) => get(annotation, key));
}

function paints(comment: PDFDict | undefined): boolean {
  return !!comment && (!MARKS.includes(getName(comment, "Subtype")!) || !!get(comment, "AP"));
}

/** By object number, or by place for one that has none. */
function commentsOn(file: PdfFile, page: Page | undefined): Map<string, PDFDict> {
  return new Map(
    getRawList(page?.dict, "Annots").flatMap((item, index) => {
      const comment = dictOf(file.resolve(item));
      return comment && isComment(comment) ? [[item instanceof PDFRef ? item.tag : `${index}`, comment]] : [];
    }),
  );
}

export function compareComments(signed: PdfFile, current: PdfFile): CommentChange[] {
  let comparison = new Comparison(signed, current), edits = 0;
  function isEdited(before: PDFDict, after: PDFDict): boolean {
    const keys = [...before.keys(), ...after.keys()].filter((key) => !RELATIONS.includes(nameText(key)));
    if (!keys.some((key) => comparison.findDifference(before.get(key), after.get(key)))) return false;
    comparison = new Comparison(signed, current);
    edits++;
    return true;
  }

  const changes: CommentChange[] = [], earlierPages = listPages(signed);
  for (const [index, page] of listPages(current).entries()) {
    const [earlier, later] = [commentsOn(signed, earlierPages[index]), commentsOn(current, page)];
    for (const id of new Set([...earlier.keys(), ...later.keys()])) {
      const [before, after] = [earlier.get(id), later.get(id)];
      if (edits > MAX_EDITS) return [...changes, { detail: "more comments were changed", paints: true }];
      if (before && after && !isEdited(before, after)) continue;
      const text = getText(after ?? before, "Contents");
      changes.push({
        detail: `a comment (${getName(after ?? before, "Subtype")}${text ? `, ${quote(text)}` : ""}) was ${
          !before ? "added" : after ? "changed" : "removed"
        } on page ${index + 1}`,
        paints: paints(before) || paints(after),
      });
    }
  }
  return changes;
}
