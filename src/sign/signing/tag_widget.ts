import {
  getDict,
  getList,
  getName,
  getNumber,
  getRaw,
  getRawList,
  type Page,
  PDFDict,
  type PdfFile,
  PDFNumber,
  PDFRef,
  pushTo,
  put,
} from "../../pdf/mod.ts";

/** Puts a visible widget in a tagged document's structure, as a Form element at its end (ISO 14289-2, 8.10.1). */
export function tagWidget(file: PdfFile, page: Page, ref: PDFRef, widget: PDFDict): void {
  const root = getDict(file.catalog, "StructTreeRoot");
  const parents = getDict(root, "ParentTree");
  if (!root || !parents) return;
  const top = getRawList(root, "K");
  const parentRef = top.length === 1 && getName(file.resolve(top[0]), "S")
    ? top[0]
    : getRaw(file.catalog, "StructTreeRoot");
  const parent = file.resolve(parentRef);
  if (!(parentRef instanceof PDFRef) || !(parent instanceof PDFDict)) return;

  const element = file.add({
    Type: "StructElem",
    S: "Form",
    P: parentRef,
    Pg: page.ref,
    Alt: getRaw(widget, "TU"),
    K: { Type: "OBJR", Obj: ref, Pg: page.ref },
  });
  put(parent, "K", [...getRawList(parent, "K"), element]);

  const edge = lastBranch(parents);
  const leaf = edge.at(-1)!;
  const highest = getList(leaf, "Nums").at(-2);
  const key = Math.max(
    getNumber(root, "ParentTreeNextKey") ?? 0,
    highest instanceof PDFNumber ? highest.asNumber() + 1 : 0,
  );
  pushTo(leaf, "Nums", PDFNumber.of(key));
  pushTo(leaf, "Nums", element);
  for (const node of edge.slice(1)) put(node, "Limits", [getList(node, "Limits")[0] ?? key, key]);
  put(root, "ParentTreeNextKey", key + 1);
  put(widget, "StructParent", key);
}

/** The nodes of a number tree from its root to the leaf with the highest keys. */
function lastBranch(root: PDFDict): PDFDict[] {
  const branch = new Set([root]);
  for (const node of branch) {
    const last = getList(node, "Kids").at(-1);
    if (last instanceof PDFDict) branch.add(last);
  }
  return [...branch];
}
