import assert from "node:assert/strict";
import { seeded } from "../../support/seeded.ts";
import { setPage } from "./set_page.ts";

/** Where `word` must stand, by CSS 2.1. */
const PLACES = {
  "siblings' margins collapse to the larger": [
    `<p style="margin-bottom:12pt">a</p><p style="margin-top:8pt">word`,
    0,
    22,
  ],
  "a negative margin is taken from a positive one": [
    `<p style="margin-bottom:12pt">a</p><p style="margin-top:-8pt">word`,
    0,
    14,
  ],
  "a first child's margin collapses with its parent's": [
    `<div style="margin-top:5pt"><p style="margin-top:9pt">word`,
    0,
    9,
  ],
  "the old names of logical sides work": [`<p style="-webkit-padding-start:6pt;-webkit-margin-before:4pt">word`, 6, 4],
  "padding keeps margins apart": [`<div style="margin-top:5pt;padding-top:1pt"><p style="margin-top:9pt">word`, 0, 15],
  "margins collapse through an empty block": [
    `<p>a</p><p style="margin:7pt 0 9pt"></p><p style="margin-top:4pt">word`,
    0,
    19,
  ],
  "a formatting context keeps its children's margins": [
    `<div style="overflow:hidden;margin-top:5pt"><p style="margin-top:9pt">word`,
    0,
    14,
  ],
  "automatic margins centre a block": [`<p style="width:60pt;margin:auto">word`, 30, 0],
  "a narrow block starts on the right in right-to-left text": [
    `<div dir=rtl><p style="width:60pt" dir=ltr>word`,
    60,
    0,
  ],
  "a percentage height needs a definite one": [`<div style="height:60pt"><p style="height:50%"></p>word</div>`, 0, 30],
  "a ratio gives a block its height": [`<p style="aspect-ratio:3"></p>word`, 0, 40],
  "text runs beside a float": [`<p style="float:left;width:30pt;height:15pt"></p>a<br>word`, 30, 10],
  "text returns under a float": [`<p style="float:left;width:30pt;height:15pt"></p>a<br>b<br>word`, 0, 20],
  "a word too wide for the gap goes under the float": [`<p style="float:left;width:110pt;height:15pt"></p>word`, 0, 15],
  "a float that has no room goes under the other": [
    `<p style="float:left;width:110pt;height:15pt"></p><p style="float:right">word`,
    96,
    15,
  ],
  "a float within a line pushes what came before it": [`word <b style="float:left;width:30pt">b</b>`, 30, 0],
  "clearance takes a block under a float": [
    `<p style="float:right;width:9pt;height:35pt"></p><p style="clear:right;margin-top:5pt">word`,
    0,
    35,
  ],
  "a clearing pseudo-element makes a parent hold its floats": [
    `<style>div::after{content:"";display:block;clear:both}</style><div><p style="float:left;height:25pt">a</p></div>word`,
    0,
    25,
  ],
  "a formatting context narrows beside a float": [
    `<p style="float:left;width:30pt;height:5pt"></p><p style="overflow:hidden">a<br>word`,
    30,
    10,
  ],
  "an inline block stands on its last baseline": [`<span style="display:inline-block">a<br>b</span> word`, 12, 10],
  "vertical-align: top goes to the top of the line": [
    `<span style="display:inline-block">a<br>b</span> <b style="vertical-align:top">word</b>`,
    12,
    0,
  ],
  "an inline box's margin and padding take room": [`a<b style="margin-left:10pt;padding-left:8pt">word</b>`, 24, 0],
  "a line breaks at a soft hyphen": [`aaaaaaaaaa aaaaaa&shy;word`, 0, 10],
  "nowrap keeps words together": [`aaaaaaaaaaaaaa <span style="white-space:nowrap">bb word</span>`, 18, 10],
  "overflow-wrap cuts a long word": [`<p style="overflow-wrap:break-word">${"a".repeat(20)}word`, 0, 10],
  "text-indent moves the first line alone": [`<p style="text-indent:12pt">aaaaaaaaaaaaaaaa word`, 0, 10],
  "a justified line ends at the edge": [`<p style="text-align:justify">a <b>word</b> ${"b".repeat(18)}`, 96, 0],
  "a tab goes to its stop": [`<pre style="margin:0;font:inherit;tab-size:5">ab\t<b>word</b></pre>`, 30, 0],
  "a relative box moves and leaves its room": [`<p style="position:relative;left:7pt;bottom:-9pt">word`, 7, 9],
  "an absolute box goes by its ancestor's padding box": [
    `<div style="position:relative;margin:10pt;height:50pt;border:3pt solid"><p style="position:absolute;right:0;bottom:0">word`,
    83,
    53,
  ],
  "an absolute box without insets stays where it would be": [`a<br>bb <b style="position:absolute">word</b>c`, 18, 10],
  "automatic margins centre an absolute box": [
    `<p style="position:absolute;inset:0;margin:auto;width:40pt;height:20pt">word`,
    40,
    40,
  ],
  "columns are as wide as their widest cell": [
    `<table cellspacing=0 cellpadding=0><tr><td>aaaaa<tr><td>b<td>word</table>`,
    30,
    10,
  ],
  "a column takes its percentage": [
    `<table cellspacing=0 cellpadding=0 width=100%><tr><td width=75%>a<td>word</table>`,
    90,
    0,
  ],
  "a fixed table goes by its first row": [
    `<table cellspacing=0 cellpadding=0 style="table-layout:fixed;width:100pt"><tr><td>a<td>b<tr><td>a<td>word</table>`,
    50,
    10,
  ],
  "the wider of two collapsed borders wins": [
    `<table cellpadding=0 style="border-collapse:collapse"><tr><td style="border-right:3pt solid">a<td style="border-left:9pt solid">word</table>`,
    15,
    0,
  ],
  "a cell that spans rows stands in their middle": [
    `<table cellspacing=0 cellpadding=0><tr><td rowspan=2>word<td>a<tr><td>b</table>`,
    0,
    5,
  ],
  "a table's spare height goes to its rows": [
    `<table cellspacing=0 cellpadding=0 style="height:60pt"><tr><td>a<tr><td valign=top>word</table>`,
    0,
    30,
  ],
  "a caption may stand under its table": [
    `<table cellspacing=0 cellpadding=0><caption style="caption-side:bottom">word</caption><tr><td>aaaaaa</table>`,
    6,
    10,
  ],
};

for (const [name, [html, x, y]] of Object.entries(PLACES)) {
  Deno.test(name, async () => assert.deepEqual((await setPage(html)).at("word"), [x, y, 1]));
}

Deno.test("a hyphen shows only where the line breaks at it", async () => {
  assert.deepEqual((await setPage("aa&shy;bb ccccccccccc&shy;dddddd")).lines, ["aabb ccccccccccc -", "dddddd"]);
});

Deno.test("text-overflow ends a clipped line with an ellipsis", async () => {
  const { lines } = await setPage(
    `<p style="width:36pt;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">abcdefghij`,
  );
  assert.deepEqual(lines, ["abcde…"]);
});

Deno.test("::first-line styles what fits the first line in that style", async () => {
  const { items } = await setPage("<p>aaaa bbbb cccc", "p::first-line { font-size: 20pt }");
  assert.deepEqual(items.map(({ text, size }) => [text.trim(), size]), [["aaaa bbbb", 20], ["cccc", 10]]);
});

Deno.test("a percentage height reaches through an anonymous block", async () => {
  const { at } = await setPage(
    `<div style="height:60pt"><p>a</p><b style="display:inline-block;height:50%;vertical-align:top">b</b><br>word</div>`,
  );
  assert.deepEqual(at("word"), [0, 40, 1]);
});

Deno.test("a column in which no cell starts takes no room", async () => {
  const { at } = await setPage(`<table cellspacing=4 cellpadding=0><tr><td colspan=5>a<td>word</table>`);
  assert.deepEqual(at("word"), [12, 3, 1]);
});

// At 16 px Helvetica's t is 4.45 px wide and its i 3.55 px; Chromium on Linux takes both, and the space, for 4.
Deno.test("lines in a system font end where whole-pixel advances end them, within their box", async () => {
  const text = (letter, style = "") =>
    setPage(`<p style="font:16px Helvetica;width:120px;${style}">${`${letter.repeat(2)} `.repeat(22)}`);
  const [narrower, wider, exact] = [
    await text("t"),
    await text("i"),
    await text("t", "text-rendering:geometricPrecision"),
  ];
  const counts = ({ lines }) => lines.map((line) => line.replaceAll(" ", "").length / 2);
  assert.deepEqual([narrower, wider, exact].map(counts), [[10, 10, 2], [10, 10, 2], [9, 9, 4]]);
  assert.ok(narrower.items[0].right <= 120 / 96 * 25.4 + 0.01);
});

Deno.test("bare text is set just as the same text in a span", async () => {
  const { int, pick } = seeded(3);
  const WORDS = ["a", "till", "well-made", "in/out", "Wave", "10,50", "é", "what ?", "minimum"];
  const blocks = Array.from({ length: 150 }, () => [
    `font:${int(9, 17)}px ${pick(["Helvetica", "Times", "Courier"])};width:${int(40, 200)}px;text-align:${
      pick(["left", "right", "center"])
    }`,
    Array.from({ length: int(1, 14) }, () => pick(WORDS)).join(" "),
  ]);
  for (const embedded of ["", "<p>Ж"]) {
    const [bare, spanned] = await Promise.all([["", ""], ["<span>", "</span>"]].map(async ([open, close]) => {
      const html = blocks.map(([style, text]) => `<p style="${style}">${open}${text}${close}`).join("");
      const { pages } = await setPage(html + embedded, "@page { size: A4 }");
      return pages.flatMap(({ items }) => [...Map.groupBy(items, ({ y }) => y.toFixed(1))])
        .map(([y, own]) => [y, own.map(({ text }) => text).join("").replaceAll(" ", ""), own[0].x.toFixed(0)].join());
    }));
    assert.deepEqual(bare, spanned);
  }
});
