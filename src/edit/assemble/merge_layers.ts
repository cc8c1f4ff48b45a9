import { LIMITS } from "../../base/limits.ts";
import {
  getArray,
  getDict,
  getList,
  getName,
  getRaw,
  PDFArray,
  PDFDict,
  type PdfFile,
  type PDFObject,
  PDFRef,
  pushTo,
  put,
  textString,
} from "../../pdf/mod.ts";
import type { Excerpt } from "./excerpt.ts";

/** After an excerpt's pages are copied: lists the layers that they use, each shown or hidden as before (ISO 32000-2, 8.11). */
export function mergeLayers(target: PdfFile, { source: { file }, copier }: Excerpt): void {
  const layers = getDict(file.catalog, "OCProperties"), defaults = getDict(layers, "D");
  const used = new Set(getList(layers, "OCGs").filter((layer) => copier.has(layer)));
  if (used.size === 0) return;
  if (!getDict(target.catalog, "OCProperties")) {
    put(target.catalog, "OCProperties", { D: { Name: textString("Default") } });
  }
  const merged = getDict(target.catalog, "OCProperties")!, settings = getDict(merged, "D")!;

  const seen = new Set<PDFObject>();
  /** A copy of a list of any depth without the unused layers; undefined if none is left. */
  const narrowed = (item: PDFObject | undefined, depth: number): PDFObject | undefined => {
    if (item && used.has(item)) return copier.copy(item);
    const list = item instanceof PDFArray ? item : getArray(item, "OCGs");
    if (!list || seen.has(list) || depth > LIMITS.nesting) return undefined;
    seen.add(list);
    const isLabel = (each: PDFObject | undefined): boolean => !(each instanceof PDFArray || each instanceof PDFDict);
    const items = list.asArray().map((each) => file.resolve(each))
      .flatMap((each) => (isLabel(each) ? each : narrowed(each, depth + 1)) ?? []);
    if (!items.some((each) => each instanceof PDFRef || !isLabel(each))) return undefined;
    if (!(item instanceof PDFDict)) return target.context.obj(items);
    const [Event, Category] = ["Event", "Category"].map((key) => getRaw(item, key)).map((each) =>
      each && copier.copy(each)
    );
    return target.makeDict({ Event, Category, OCGs: items });
  };
  const [on, off] = ["ON", "OFF"].map((key) => new Set(getList(defaults, key)));
  for (const layer of used) {
    pushTo(merged, "OCGs", copier.copy(layer));
    if (off.has(layer) || (getName(defaults, "BaseState") === "OFF" && !on.has(layer))) {
      pushTo(settings, "OFF", copier.copy(layer));
    }
  }
  for (const key of ["Order", "RBGroups", "Locked", "AS"]) {
    for (const item of getList(defaults, key).flatMap((each) => narrowed(each, 0) ?? [])) pushTo(settings, key, item);
  }
}
