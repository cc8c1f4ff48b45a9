import assert from "node:assert/strict";
import { seeded } from "../../support/seeded.ts";
import { lines, setPage } from "./set_page.ts";

/** How many words each page must hold. */
const COUNTS = {
  "lines fill a page and go on": [`<p>${lines(13)}`, [10, 3]],
  "a widow takes a line along": [`<p>${lines(11)}`, [9, 2]],
  "an orphan goes to the next page": [`<p>${lines(9)}<p>${lines(4, "b")}`, [9, 4]],
  "break-inside: avoid moves a block whole": [`<p>${lines(6)}<p style="break-inside:avoid">${lines(6, "b")}`, [6, 6]],
  "a block that no page holds is broken all the same": [`<p style="break-inside:avoid">${lines(14)}`, [10, 4]],
  "a heading stays with what follows": [`<p>${lines(9)}<div><p style="break-after:avoid">h</p></div><p>b`, [9, 2]],
  "a heading over floats does not tie its block to the next": [
    `<p>${lines(7)}</p><div><p style="break-after:avoid">h</p><p style="float:left;width:100%">f<br>g</div><p>b`,
    [10, 1],
  ],
  "break-before: avoid takes the last lines along": [`<p>${lines(10)}<p style="break-before:avoid">b`, [8, 3]],
  "a forced break at the very start or end makes no page": [
    `<p style="break-before:page">a<p style="break-after:page">b`,
    [2],
  ],
  "break-before: right leaves a left page blank": [`<p>a<p style="break-before:right">b`, [1, 0, 1]],
  "a bottom border takes the last lines along": [`<p style="border-bottom:3pt solid">${lines(10)}`, [8, 2]],
  "floats side by side go on side by side": [
    `<p style="float:left">${lines(12)}<p style="float:right">${lines(13, "b")}`,
    [20, 5],
  ],
  "an inline block taller than a page is broken": [`<span style="display:inline-block">${lines(24)}</span>`, [
    10,
    10,
    4,
  ]],
  "what overflows a fixed height goes on": [`<div style="height:20pt">${lines(14)}</div>`, [10, 4]],
  "an absolute box that runs off the paper goes on": [`<div style="position:absolute;top:50pt">${lines(12)}</div>`, [
    5,
    7,
  ]],
  "a fixed box stands on every page": [`<p>${lines(14)}<p style="position:fixed;right:0;top:0">f`, [11, 5]],
  "a table's header and footer stand on every page": [
    `<table cellspacing=0 cellpadding=0><thead><tr><td>h<tfoot><tr><td>f<tbody>${"<tr><td>a".repeat(11)}</table>`,
    [10, 5],
  ],
  "a row taller than a page goes on": [`<table cellspacing=0 cellpadding=0><tr><td>${lines(14)}<td>b</table>`, [11, 4]],
  "a footnote takes its room on the page of its call": [`<p>a<i style="float:footnote">n</i><br>${lines(12, "b")}`, [
    10,
    4,
  ]],
};

for (const [name, [html, counts]] of Object.entries(COUNTS)) {
  Deno.test(name, async () => {
    const { words } = await setPage(
      html,
      "::footnote-call, ::footnote-marker { content: '' } @page { @footnote { margin: 0 } }",
    );
    assert.deepEqual(words.map(({ length }) => length), counts);
  });
}

Deno.test("a margin vanishes at a break that was not asked for, and stays at one that was", async () => {
  const { at } = await setPage(
    `<p>${lines(10)}<p style="margin-top:7pt">one<p style="margin-top:7pt;break-before:page">two`,
  );
  assert.deepEqual([at("one"), at("two")], [[0, 0, 2], [0, 7, 3]]);
});

Deno.test("a named page has its own size", async () => {
  const { pages } = await setPage(`<p>a<p style="page:wide">b<p>c`, "@page wide { size: 100mm 50mm }");
  assert.deepEqual(pages.map(({ width }) => Math.round(width)), [42, 100, 42]);
});

Deno.test("margin boxes count the pages and follow a named string", async () => {
  const css =
    `@page { margin-bottom: 20pt; @bottom-left { content: string(part) } @bottom-right { content: counter(page) "/" counter(pages) } }
    b { display: block; string-set: part content() }`;
  const { words } = await setPage(`<b>One</b><p>${lines(15)}</p><b>Two</b>`, css);
  assert.deepEqual(words.map((page) => page.slice(-2)), [["One", "1/3"], ["One", "2/3"], ["Two", "3/3"]]);
});

Deno.test("a leader runs to the number of the page that a link leads to", async () => {
  const css = `a::after { content: leader(".") target-counter(attr(href), page) }`;
  const { pages } = await setPage(`<p><a href=#end>End</a><p>${lines(22)}<p id=end>end`, css);
  assert.match(pages[0].lines[0].replaceAll(" ", ""), /^End\.{15,16}3$/);
});

const STYLES = [
  ...[
    "",
    "",
    "float:left;width:45%",
    "float:right;width:45%",
    "clear:both",
    "overflow:hidden",
    "display:inline-block;width:90%",
  ],
  ...[
    "break-inside:avoid",
    "break-after:avoid",
    "break-before:page",
    "margin:7pt 0",
    "padding:6pt 0;border:1pt solid",
    "min-height:130pt",
  ],
  ...[
    "display:table",
    "display:table-cell",
    "position:relative",
    "widows:4;orphans:3",
    "box-decoration-break:clone;padding:4pt 0",
  ],
];

Deno.test("nested blocks, floats and tables lose and repeat nothing over pages", async () => {
  const { int, pick } = seeded(11);
  for (let run = 0; run < 120; run++) {
    const written = [];
    const words = () =>
      Array.from({ length: int(1, 9) }, () => `w${written.push(`w${written.length}`) - 1}`).join("<br>");
    const some = (make) => Array.from({ length: int(1, 3) }, make).join("");
    const table = (depth) =>
      `<table cellspacing=1 cellpadding=0>${some(() => `<tr><td rowspan=${int(1, 3)}>${box(depth)}`)}</table>`;
    const box = (depth) =>
      depth === 0
        ? words()
        : int(0, 6)
        ? `<div style="${pick(STYLES)}">${some(() => box(int(0, depth - 1)) + " ")}</div>`
        : table(depth - 1);
    const html = some(() => box(3));
    const { items } = await setPage(html, "@page { size: 900pt 100pt }");
    const read = items.filter(({ y }) => y <= 100 / 72 * 25.4).flatMap(({ text }) => text.match(/w\d+/g));
    assert.deepEqual(read.sort(), written.sort(), html);
  }
});

Deno.test("an item of a flex row stays on its container's page", async () => {
  const { words } = await setPage(
    `<div style="display:flex;flex-wrap:wrap"><p style="page:other;width:100%">a<p>b</div>`,
  );
  assert.deepEqual(words, [["a", "b"]]);
});
