import { get, getDict, getList, getName, getText, textOf } from "../entries.ts";
import { PDFBool, PDFDict, type PDFObject } from "../objects.ts";
import type { Page } from "../pages.ts";
import type { PdfFile } from "../pdf_file.ts";
import { pageNumbers } from "./navigation.ts";

/** Pages count from 1. */
export interface TagFacts {
  tagged: boolean;
  elementCount: number;
  headings: { level: number; page: number }[];
  figures: { described: boolean; page: number }[];
  tables: { hasHeaders: boolean; page: number }[];
}

const LONGEST_ROLE_CHAIN = 10;

/** The standard type that an element's own is mapped to (ISO 32000-2, 14.7.3 and 14.7.4). */
export function roleOf(element: PDFDict, roleMap: PDFDict | undefined): string {
  let role = getName(element, "S") ?? "", namespace: PDFObject | undefined = get(element, "NS");
  for (let step = 0; step < LONGEST_ROLE_CHAIN; step++) {
    const [mapped, next]: PDFObject[] = getList(namespace ? getDict(namespace, "RoleMapNS") : roleMap, role);
    if (!mapped) break;
    [role, namespace] = [textOf(mapped) ?? "", next];
  }
  return role;
}

export function readTags(file: PdfFile, pages: readonly Page[]): TagFacts {
  const root = getDict(file.catalog, "StructTreeRoot"),
    roleMap = getDict(root, "RoleMap"),
    numbers = pageNumbers(pages);
  const facts: TagFacts = { tagged: false, elementCount: 0, headings: [], figures: [], tables: [] };
  const seen = new Set<PDFObject>();
  /** Elements that are on whichever page the next content is. */
  const unplaced: { page: number }[] = [];
  const pending: { element: PDFObject | undefined; described?: boolean; table?: TagFacts["tables"][number] }[] = [{
    element: root,
  }];
  let page = 1;
  while (pending.length > 0) {
    let { element, described = false, table } = pending.pop()!;
    if (!(element instanceof PDFDict) || seen.has(element)) continue;
    seen.add(element);
    const role = roleOf(element, roleMap), level = /^H(\d+)$/.exec(role)?.[1];
    const note = <T extends { page: number }>(
      list: T[],
      entry: T,
    ): T => (list.push(entry), unplaced.push(entry), entry);
    described ||= !!(getText(element, "Alt")?.trim() || getText(element, "ActualText")?.trim());
    if (role) facts.elementCount++;
    if (level) note(facts.headings, { level: Number(level), page });
    if (role === "Figure") note(facts.figures, { described, page });
    if (role === "Table") table = note(facts.tables, { hasHeaders: false, page });
    if (role === "TH" && table) table.hasHeaders = true;
    const own = numbers.get(get(element, "Pg"));
    if (own) {
      page = own;
      for (const entry of unplaced.splice(0)) entry.page = own;
    }
    for (const kid of getList(element, "K").reverse()) pending.push({ element: kid, described, table });
  }
  return { ...facts, tagged: facts.elementCount > 0 };
}

export function showsTitle(file: PdfFile): boolean {
  return get(getDict(file.catalog, "ViewerPreferences"), "DisplayDocTitle") === PDFBool.True;
}
