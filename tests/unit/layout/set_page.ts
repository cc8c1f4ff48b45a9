// HTML on small pages, read back by pdf.js. A letter is 6 pt wide and a line 10 pt tall; a page has 20 by 10 of them.
import assert from "node:assert/strict";
import { readBack } from "../../support/read_back.ts";
import { documentOf } from "../building/in_process.ts";

export const SHEET = "@page { size: 120pt 100pt; margin: 0 } html { font: 10pt/10pt Courier } body, p { margin: 0 }";
const POINTS = 72 / 25.4;

async function read(body, css, doctype = "<!DOCTYPE html>") {
  const bytes = await documentOf({}, [["add_html", { html: `${doctype}<style>${SHEET} ${css}</style>${body}` }]]);
  assert.ok(bytes instanceof Uint8Array, bytes);
  return await readBack(bytes);
}

const baseline = (await read("x", "")).items[0].y;

/** `at(word)` is the left and the top of a word's line in points, and its page from 1. `words` has those of each page. */
export async function setPage(body, css = "", doctype = undefined) {
  const document = await read(body, css, doctype);
  const rounded = (value) => Math.round(value * 10) / 10 + 0;
  return {
    ...document,
    words: document.pages.map(({ items }) => items.flatMap(({ text }) => text.trim().split(/ +/))),
    at(word) {
      const item = document.find(word);
      assert.ok(item, `"${word}" is not in the document`);
      return [
        rounded(item.x * POINTS + 6 * item.text.indexOf(word)),
        rounded((item.y - baseline) * POINTS),
        item.page + 1,
      ];
    },
  };
}

/** Lines of one word each: a1, a2 and so on. */
export function lines(count, prefix = "a") {
  return Array.from({ length: count }, (_, at) => `${prefix}${at + 1}`).join("<br>");
}
