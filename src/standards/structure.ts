// The structure tree as a list (ISO 32000-2, 14.7).
import { roleOf } from "../pdf/facts/mod.ts";
import {
  get,
  getDict,
  getList,
  getName,
  getNumber,
  type Page,
  PDFDict,
  type PdfFile,
  type PDFObject,
} from "../pdf/mod.ts";

export interface Element {
  dict: PDFDict;
  /** As it is mapped. */
  role: string;
  parent: Element | undefined;
  children: Element[];
  /** Whether it holds page content of its own. */
  hasContent: boolean;
  page: number | undefined;
}

export interface Structure {
  /** In reading order. */
  elements: Element[];
  /** The element that holds each annotation. */
  owners: Map<PDFObject | undefined, Element>;
}

export function readStructure(file: PdfFile, pages: Page[]): Structure {
  const root = getDict(file.catalog, "StructTreeRoot");
  const numbers = new Map<PDFObject | undefined, number>(pages.map(({ dict }, index) => [dict, index + 1]));
  const structure: Structure = { elements: [], owners: new Map() };
  const seen = new Set<PDFObject>();
  const pending = getList(root, "K").reverse().map((kid): [PDFObject, Element?] => [kid]);
  for (let next; (next = pending.pop());) {
    const [dict, parent] = next;
    if (!(dict instanceof PDFDict) || !getName(dict, "S")) {
      if (parent && get(dict, "Obj")) structure.owners.set(get(dict, "Obj"), parent);
      else if (parent && (!(dict instanceof PDFDict) || get(dict, "MCID"))) parent.hasContent = true;
      continue;
    }
    if (seen.has(dict)) continue;
    seen.add(dict);
    const page = numbers.get(get(dict, "Pg"));
    const element: Element = {
      dict,
      role: roleOf(dict, getDict(root, "RoleMap")),
      parent,
      children: [],
      hasContent: false,
      page,
    };
    for (let above = parent; page && above && !above.page; above = above.parent) above.page = page;
    parent?.children.push(element);
    structure.elements.push(element);
    for (const kid of getList(dict, "K").reverse()) pending.push([kid, element]);
  }
  return structure;
}

/** From its own attributes, or else from its classes'. */
export function attributeOf(file: PdfFile, { dict }: Element, key: string): PDFObject | undefined {
  const classes = getDict(getDict(file.catalog, "StructTreeRoot"), "ClassMap");
  const named = getList(dict, "C").flatMap((name) => getList(classes, String(name).slice(1)));
  return [...getList(dict, "A"), ...named].map((attributes) => get(attributes, key)).find(Boolean);
}

/** Whether every row covers the same columns, once spans are counted. */
export function isRegular(file: PdfFile, table: Element): boolean {
  const rows = table.children.flatMap((child) =>
    child.role === "TR" ? child : child.children.filter(({ role }) => role === "TR")
  );
  const widths = rows.map(() => 0);
  const span = (cell: Element, key: string): number =>
    getNumber(file.makeDict({ N: attributeOf(file, cell, key) }), "N") ?? 1;
  for (const [at, row] of rows.entries()) {
    if (row.children.some(({ role }) => role !== "TD" && role !== "TH")) return true;
    for (const cell of row.children) {
      const [across, down] = [span(cell, "ColSpan"), span(cell, "RowSpan")];
      if (at + down > rows.length) return false;
      for (let covered = at; covered < at + down; covered++) widths[covered] += across;
    }
  }
  return new Set(widths).size <= 1;
}
