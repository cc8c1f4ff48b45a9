// Bookmarks and page labels.
import * as z from "zod";
import { Failure, quote } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import { getDict, getNumber, getRaw, type PDFDict, PDFRef, put, textString } from "../../pdf/mod.ts";
import { destinationOf } from "./annotate.ts";
import type { Editor } from "./editor.ts";
import { defineOperation, type Operation, words } from "./operation.ts";

const bookmark = z.strictObject({ title: words, page: z.int().min(1), level: z.int().min(1).max(50).default(1) });

function outlineOf({ file }: Editor, keep: boolean): PDFRef {
  const existing = keep && getDict(file.catalog, "Outlines") && getRaw(file.catalog, "Outlines");
  const root = existing instanceof PDFRef ? existing : file.add(existing || { Type: "Outlines" });
  put(file.catalog, "Outlines", root);
  return root;
}

export const bookmarks: Operation = defineOperation({
  input: { items: z.array(bookmark), append: z.boolean().default(false) },
  run({ items, append }, editor) {
    const { file } = editor, open = [outlineOf(editor, append)];
    const dictOf = (ref: PDFRef): PDFDict => file.resolve(ref) as PDFDict;
    for (const { title, page, level } of items) {
      if (level > open.length) {
        throw new Failure(`${quote(title)} is at level ${level}, with none at ${level - 1} before it`);
      }
      open.length = level;
      const parent = dictOf(open.at(-1)!), previous = getDict(parent, "Last");
      const entries = { Title: textString(title), Parent: open.at(-1), Prev: previous && getRaw(parent, "Last") };
      const item = file.add({ ...entries, ...destinationOf(editor, page) });
      put(previous ?? parent, previous ? "Next" : "First", item);
      put(parent, "Last", item);
      for (const above of open.map(dictOf)) put(above, "Count", Math.abs(getNumber(above, "Count") ?? 0) + 1);
      open.push(item);
    }
    if (!getDict(dictOf(open[0]), "First")) put(file.catalog, "Outlines", undefined);
    return { count: items.length };
  },
});

/** ISO 32000-2, table 161. */
const STYLES = {
  decimal: "D",
  "lower-roman": "r",
  "upper-roman": "R",
  "lower-alpha": "a",
  "upper-alpha": "A",
  none: undefined,
};

const range = z.strictObject({
  page: z.int().min(1),
  style: z.enum(Object.keys(STYLES) as (keyof typeof STYLES)[]).default("decimal"),
  prefix: z.string().optional(),
  start: z.int().min(1).optional(),
});

export const pageLabels: Operation = defineOperation({
  input: { items: z.array(range) },
  run({ items }, { file, pages }) {
    const sorted = items.toSorted((a, b) => a.page - b.page);
    const entries = sorted.flatMap(({ page, style, prefix, start }, at) => {
      if (page > pages.length) throw new Failure(`there is no page ${page}: it has ${plural(pages.length, "page")}`);
      if (page === sorted[at - 1]?.page) throw new Failure(`two ranges start on page ${page}`);
      return [page - 1, { S: STYLES[style], P: prefix ? textString(prefix) : undefined, St: start }];
    });
    // The first page must have a label.
    const Nums = sorted[0]?.page > 1 ? [0, { S: "D" }, ...entries] : entries;
    put(file.catalog, "PageLabels", items.length > 0 ? { Nums } : undefined);
    return { count: items.length };
  },
});
