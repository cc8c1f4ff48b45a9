// What containers do at the end of a page, and at their limits.
import assert from "node:assert/strict";
import { join } from "node:path";
import { greyPixels, judge } from "../../support/judges.ts";
import { folderWith, refuse, succeed } from "../../support/program.ts";

/** A page holds five lines. */
const SHEET = "@page { size: 200pt 140pt; margin: 20pt } body, p { margin: 0; font: 10pt/20pt sans-serif }";
const CREATE = ["create", "in.html", "-o", "out.pdf"];

const folderOf = (css, body) => folderWith({ "in.html": `<!doctype html><style>${SHEET} ${css}</style>${body}` });
const paragraphs = (names) => [...names].map((name) => `<p>${name}</p>`).join("");

/** The text of each page, with no white space, and a pixel's grey. */
async function made(css, body) {
  const cwd = folderOf(css, body);
  await succeed([...CREATE, "--strict"], { cwd });
  const path = join(cwd, "out.pdf");
  const { stdout } = await judge("pdftotext", ["-raw", path, "-"]);
  return {
    pages: stdout.split("\f").slice(0, -1).map((text) => text.replace(/\s/g, "")),
    async grey(page, x, y) {
      const { width, pixels } = await greyPixels("mupdf", path, page);
      return pixels[y * width + x];
    },
  };
}

for (const display of ["flex", "grid; grid-template-columns: auto 1fr"]) {
  const name = display.slice(0, 4);

  Deno.test(`${name}: a short sidebar's background goes on beside a long neighbour`, async () => {
    const { pages, grey } = await made(
      `body { display: ${display} } aside { width: 40pt; background: black }`,
      `<aside></aside><main>${paragraphs("abcdefghijkl")}</main>`,
    );
    assert.deepEqual(pages, ["abcde", "fghij", "kl"]);
    assert.deepEqual([await grey(2, 30, 118), await grey(3, 30, 58), await grey(3, 30, 62)], [0, 0, 255]);
  });

  Deno.test(`${name}: an item that must stay whole takes its row to the next page`, async () => {
    const { pages } = await made(
      `main { display: ${display} } div { break-inside: avoid }`,
      `${paragraphs("abc")}<main><p>d</p><div>${paragraphs("efg")}</div></main>`,
    );
    assert.deepEqual(pages, ["abc", "defg"]);
  });
}

for (const display of ["flex; flex-direction: column", "grid"]) {
  const name = display.slice(0, 4);

  Deno.test(`${name}: items force and avoid breaks, the first one before its container`, async () => {
    const { pages } = await made(
      `main { display: ${display} } b { break-before: page } i { break-after: avoid }`,
      `a<main><b>b</b>${paragraphs("cde")}<i>f</i><p>g</p><b>h</b></main>`,
    );
    assert.deepEqual(pages, ["a", "bcde", "fg", "h"]);
  });

  Deno.test(`${name}: items name their pages, and running elements stay with the item after them`, async () => {
    const { pages } = await made(
      `body { display: ${display} } b { position: running(head) } i { page: back }
      @page { @top-left { content: element(head) } } @page back { @top-left { content: "Z" } }`,
      `<b>X</b>${paragraphs("abcde")}<b>Y</b>${paragraphs("f")}<i>g</i>`,
    );
    assert.deepEqual(pages.map((text) => [...text].sort().join("")), ["Xabcde", "Yf", "Zg"]);
  });
}

Deno.test("an absolute box lies on the page of its grid area", async () => {
  const { pages } = await made(
    "body { display: grid; position: relative } b { position: absolute; grid-row: 7 / 8; inset: 0 0 0 50% }",
    `${paragraphs("abcdefg")}<b>X</b>`,
  );
  assert.deepEqual(pages, ["abcde", "fgX"]);
});

Deno.test("space that alignment makes is carried across a break", async () => {
  const { grey } = await made(
    "body { display: flex; flex-direction: column; justify-content: space-between; height: 180pt } p { background: black }",
    paragraphs("ab"),
  );
  assert.deepEqual([await grey(2, 100, 78), await grey(2, 100, 82)], [255, 0]);
});

Deno.test("columns fill every page but the last, which is balanced, with a rule between them", async () => {
  const { pages, grey } = await made("body { columns: 2; column-rule: 4pt solid }", paragraphs("abcdefghijklmn"));
  assert.deepEqual(pages, ["abcdefghij", "klmn"]);
  assert.deepEqual([await grey(1, 100, 118), await grey(2, 100, 58), await grey(2, 100, 62)], [0, 0, 255]);
});

Deno.test("a spanning heading stays with the columns under it", async () => {
  const { pages } = await made(
    "body { columns: 2 } b { display: block; column-span: all; break-after: avoid }",
    `${paragraphs("abcdefgh")}<b>i</b>${paragraphs("jk")}`,
  );
  assert.deepEqual(pages, ["abcdefgh", "ijk"]);
});

Deno.test("containers may nest as deep as markup may, around a forced break and a page number", async () => {
  const opened = ["flex", "flex; flex-direction: column", "grid"].map((display) => `<div style="display: ${display}">`);
  const { pages } = await made(
    "b { display: block; break-before: page } b::after { content: counter(page) }",
    `${opened.join("").repeat(30)}<main>a<b>b</b></main>`,
  );
  assert.deepEqual(pages, ["a", "b2"]);
});

Deno.test("columns nested too deep, and a grid of too many rows, are refused", async () => {
  await refuse(CREATE, /nested past the limit of 4 levels/, {
    cwd: folderOf("div { columns: 2 }", "<div>a".repeat(5)),
  });
  const cwd = folderOf("body { display: grid } p { grid-area: span 10000 / span 10000 }", paragraphs("abcdefghijk"));
  await refuse(CREATE, /more than 100000 rows/, { cwd });
});
