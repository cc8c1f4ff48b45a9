import { LIMITS } from "../../base/limits.ts";
import {
  getArray,
  getDict,
  getList,
  getName,
  PDFArray,
  PDFDict,
  type PdfFile,
  type PDFObject,
  pushTo,
  put,
  textString,
} from "../../pdf/mod.ts";
import { removeItems } from "../objects/reachable.ts";
import type { Excerpt } from "./excerpt.ts";

/** After the pages are copied: lists the layers that they use, each shown or hidden as before (ISO 32000-2, 8.11). */
export function mergeLayers(target: PdfFile, excerpts: readonly Excerpt[]): void {
  const settings = target.makeDict({ Name: textString("Default") });
  const merged = target.makeDict({ D: settings });
  for (const { file, copier } of excerpts) {
    const layers = getDict(file.catalog, "OCProperties");
    const defaults = getDict(layers, "D");
    const used = new Set(getList(layers, "OCGs").filter((layer) => copier.has(layer)));
    const seen = new Set<PDFObject>();
    /** Takes the unused layers out of a list of any depth, and tells whether any is left. */
    const keepsAny = (item: PDFObject | undefined, depth: number): boolean => {
      if (item && used.has(item)) return true;
      const list = item instanceof PDFArray ? item : getArray(item, "OCGs");
      if (!list || seen.has(list) || depth > LIMITS.nesting) return false;
      seen.add(list);
      const isList = (each: PDFObject | undefined): boolean => each instanceof PDFArray || each instanceof PDFDict;
      removeItems(list, (each) => isList(each) && !keepsAny(each, depth + 1));
      return list.asArray().some((_, index) => isList(list.lookup(index)));
    };
    const [on, off] = ["ON", "OFF"].map((key) => new Set(getList(defaults, key)));
    for (const layer of used) {
      pushTo(merged, "OCGs", copier.copy(layer));
      if (off.has(layer) || (getName(defaults, "BaseState") === "OFF" && !on.has(layer))) {
        pushTo(settings, "OFF", copier.copy(layer));
      }
    }
    for (const key of ["Order", "RBGroups", "Locked", "AS"]) {
      for (const item of getList(defaults, key)) if (keepsAny(item, 0)) pushTo(settings, key, copier.copy(item));
    }
  }
  if (getArray(merged, "OCGs")) put(target.catalog, "OCProperties", merged);
}
