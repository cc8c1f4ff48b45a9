import assert from "node:assert/strict";
import { setPage } from "./set_page.ts";

const DOCTYPES = ["<!DOCTYPE html>", '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" "x">', ""];
const BLOCK = '<i style="display:inline-block;height:20pt"></i>';
const cell = (content) => `<table cellspacing=0 cellpadding=0 style="font:inherit"><td>${content}</table>`;

/** How far down the word "end" stands under each doctype, in whole points. */
const TOPS = {
  "a height in per cent": ['<div><div style="height:30%"></div></div>end', [0, 0, 30]],
  "a height in per cent of a box further out": ['<div style="height:60pt"><div><div style="height:50%"></div>end', [
    0,
    0,
    30,
  ]],
  "a height in per cent within a cell": [`${cell('<div style="height:30%"></div>')}end`, [0, 0, 0]],
  "a line of one picture": [`<div>${BLOCK}</div>end`, [23, 20, 20]],
  "a line of a picture and text": [`<div>${BLOCK}a</div>end`, [23, 23, 23]],
  "a line of smaller text": ['<div style="line-height:30pt"><b style="line-height:10pt">a</b></div>end', [30, 10, 10]],
  "a line of one break": ["<div><br></div>end", [10, 10, 10]],
  "the margin of the body's first block": ["<pre>end</pre>", [10, 10, 0]],
  "the margin of a block after text": ["a<pre>end</pre>", [20, 20, 20]],
  "a margin that the author gave": ['<pre style="margin-top:5pt">end</pre>', [5, 5, 5]],
};

for (const [name, [html, tops]] of Object.entries(TOPS)) {
  Deno.test(`under each doctype: ${name}`, async () => {
    const pages = await Promise.all(DOCTYPES.map((doctype) => setPage(html, "pre { font: inherit }", doctype)));
    assert.deepEqual(pages.map(({ at }) => Math.round(at("end")[1])), tops);
  });
}

Deno.test("a text area has room for its rows, whichever box its size is of", async () => {
  const html = '<textarea rows=3 style="display:block;font:inherit;padding:4pt;border:0"></textarea>end';
  for (const doctype of DOCTYPES) assert.equal((await setPage(html, "", doctype)).at("end")[1], 38);
});
