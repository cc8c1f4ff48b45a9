import { lazy } from "../../base/lazy.ts";
import { get, getDict, getList, getName, getText, textOf } from "../entries.ts";
import { PDFArray, type PDFDict, PDFNumber, type PDFObject } from "../objects.ts";
import type { Page } from "../pages.ts";
import type { PdfFile } from "../pdf_file.ts";
import { fileNameOf } from "./attachments.ts";
import { nameTree } from "./name_tree.ts";

/** Pages count from 1. */
export interface Navigation {
  outline: { title: string; level: number; page?: number }[];
  links: { page: number; url?: string; file?: string; target_page?: number }[];
}

export function pageNumbers(pages: readonly Page[]): Map<PDFObject | undefined, number> {
  return new Map(pages.map(({ dict }, index) => [dict, index + 1]));
}

/** The indexes of the pages that have an annotation other than a link or a field. */
export function annotatedPages(pages: readonly Page[]): number[] {
  const isMark = (annotation: PDFObject): boolean =>
    !["Link", "Widget"].includes(getName(annotation, "Subtype") ?? "Link");
  return pages.flatMap(({ dict }, index) => getList(dict, "Annots").some(isMark) ? index : []);
}

export function readNavigation(file: PdfFile, pages: readonly Page[]): Navigation {
  const numbers = pageNumbers(pages), named = lazy(() => nameTree(file, "Dests"));

  /** ISO 32000-2, 12.3.2: a destination is an array that starts with its page, or the name of one. */
  function targetPage(owner: PDFObject): number | undefined {
    const action = getDict(owner, "A");
    const given = get(owner, "Dest") ?? (getName(action, "S") === "GoTo" ? get(action, "D") : undefined);
    const name = textOf(given);
    const found = name === undefined ? given : named().get(name) ?? get(getDict(file.catalog, "Dests"), name);
    const destination = get(found, "D") ?? found;
    const page = destination instanceof PDFArray ? destination.lookup(0) : undefined;
    return page instanceof PDFNumber ? page.asNumber() + 1 : numbers.get(page);
  }

  const outline: Navigation["outline"] = [], seen = new Set<PDFDict>();
  const pending: [PDFDict | undefined, number][] = [[getDict(getDict(file.catalog, "Outlines"), "First"), 1]];
  while (pending.length > 0) {
    const [item, level] = pending.pop()!;
    if (!item || seen.has(item)) continue;
    seen.add(item);
    outline.push({ title: getText(item, "Title") ?? "", level, page: targetPage(item) });
    pending.push([getDict(item, "Next"), level], [getDict(item, "First"), level + 1]);
  }

  const links = pages.flatMap(({ dict }, index) =>
    getList(dict, "Annots").filter((annotation) => getName(annotation, "Subtype") === "Link").map((link) => {
      const action = getDict(link, "A");
      return {
        page: index + 1,
        url: getText(action, "URI"),
        file: fileNameOf(get(action, "F")),
        target_page: targetPage(link),
      };
    })
  );
  return { outline, links };
}
