import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { created, fromMarkdown, fromOperations } from "../support/documents.ts";
import { bundled } from "../support/font_files.ts";

const MM = 25.4 / 96;

const svg = (body, more = "") =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200" ${more}>${body}</svg>`;
const placed = (file, files = {}) =>
  fromOperations([{ op: "add_image", source: "a.svg", x: 0, y: 0 }], {}, { "a.svg": file, ...files });

function assertNear(millimetres, pixels) {
  assert.ok(Math.abs(millimetres / MM - pixels) < 0.5, `${millimetres / MM} is not ${pixels}`);
}

Deno.test("text is real text, placed by its anchors, spans and lengths", async () => {
  const { find, stderr, roles } = await placed(svg(
    `<g font-family="monospace" font-size="20"><text x="200" y="30" text-anchor="middle">  mid\n dle </text>
    <text x="200" y="60" text-anchor="end">one<tspan x="10" dy="1.5em" text-anchor="start">two</tspan></text>
    <text y="130" textLength="200" lengthAdjust="spacingAndGlyphs" transform="translate(50)">wide</text></g>`,
  ));
  assert.deepEqual([stderr, roles.includes("Figure")], ["", true]);
  assertNear(find("mid dle").x, 200 - 3.5 * 12);
  assertNear(find("one").right, 200);
  assertNear(find("two").x, 10);
  assertNear(find("two").y, 90);
  assertNear(find("wide").right, 250);
});

Deno.test("a diagram's HTML labels are wrapped and centred in their boxes", async () => {
  const { lines, find, stderr } = await placed(svg(`<foreignObject x="100" y="20" width="100" height="90">
    <div xmlns="http://www.w3.org/1999/xhtml" style="font: 20px/1.5 monospace; text-align: center">
    <p>first second<br>third&nbsp;!</p></div></foreignObject>`));
  assert.deepEqual([lines.map((line) => line.replace(/\s/g, " ")), stderr], [["first", "second", "third !"], ""]);
  assertNear(find("second").x, 150 - 3 * 12);
  assertNear(find("second").y - find("first").y, 30);
});

Deno.test("an inline drawing takes the page's font and sheets, and another drawing's symbols", async () => {
  const { find, stderr } = await created("in.html", {
    "in.html": `<style>body { font-size: 24pt } svg { width: calc(50% - 1px) } .off { display: none }</style>
      <svg class=off><symbol id=a><text y=50>Shown</text><text class=off>Hidden</text></symbol></svg>
      <svg><use href="#a" /></svg>`,
  });
  assert.deepEqual([find("Shown").size, find("Hidden"), stderr], [24, undefined, ""]);
});

Deno.test("files are read as editors save them: compressed, in other encodings, with entities, prefixes and fonts", async () => {
  const text = '<text y="20">Café</text>';
  const font = `@font-face { font-family: A; src: url(data:font/ttf;base64,${bundled("Cousine-Bold").toBase64()}) }`;
  const files = [
    gzipSync(svg(text)),
    Uint8Array.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${svg(text)}`, (char) => char.charCodeAt(0)),
    new Uint8Array(Uint16Array.from(`\ufeff${svg(text)}`, (char) => char.charCodeAt(0)).buffer),
    `<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg"> <!ENTITY e "é">]><svg xmlns="&ns;">${
      text.replace("é", "&e;")
    }</svg>`,
    '<s:svg xmlns:s="http://www.w3.org/2000/svg" xmlns:n="urn:notes"><n:view/><s:text n:y="x" y="20">Café</s:text></s:svg>',
    svg(`<style>${font}</style>${text}`, 'font-family="A"'),
    svg('<use xlink:href="parts/b.svg#word"/>'),
  ];
  const { items, stderr } = await fromMarkdown(files.map((_, at) => `![a](${at}.svg)`).join("\n\n"), [], {
    ...Object.fromEntries(files.map((file, at) => [`${at}.svg`, file])),
    "parts/b.svg": svg('<image id="word" href="c.svg"/>'),
    "parts/c.svg": svg(text),
  });
  assert.deepEqual([items.map(({ text }) => text), stderr], [files.map(() => "Café"), ""]);
});

Deno.test("what is not drawn is warned about once, with its file and line", async () => {
  const faults = [
    ["<flowRoot/><flowRoot/>", "<flowRoot> is not supported"],
    ['<rect width="9" height="9" fill="url(#gone)"/>', '"#gone" names nothing'],
    ['<rect width="9" height="9" stroke="reddish"/>', 'stroke: "reddish" is not supported'],
    ['<path d="M0 0h9v9 oops"/>', "a path's data has an error"],
    ['<filter id="f"><feTurbulence/></filter><circle r="9" filter="url(#f)"/>', "a filter that is not"],
    ['<image href="gone.png" width="9" height="9"/>', "<image> is not drawn: cannot read gone.png"],
    ['<g id="loop"><use href="#loop"/></g>', "<g> refers to itself"],
    ['<text writing-mode="tb">a</text>', 'writing-mode: "tb" is not supported'],
  ];
  const { stderr } = await placed(svg(faults.map(([markup]) => markup).join("\n")));
  const warnings = stderr.trim().split("\n");
  assert.equal(warnings.length, faults.length, stderr);
  for (const [at, [, message]] of faults.entries()) {
    assert.ok(warnings[at].includes(`a.svg, line ${at + 1}: ${message}`), warnings[at]);
  }
  assert.match((await placed(svg('<image href="a.svg"/>'))).stderr, /<svg> refers to itself/);
});

Deno.test("a damaged drawing, or one past a limit, is refused with the cause", async () => {
  const doubling = Array.from({ length: 30 }, (_, at) => `<g id="g${at + 1}">${`<use href="#g${at}"/>`.repeat(2)}</g>`);
  for (
    const [file, message] of [
      [svg("\n<g>"), /a\.svg is not well-formed SVG: line 2/],
      ["<html/>", /a\.svg is not SVG: its root is <html>/],
      [svg("<g>".repeat(200) + "</g>".repeat(200)), /nested past the limit of 100 levels/],
      [svg(`<defs><g id="g0"/>${doubling.join("")}</defs><use href="#g30"/>`), /draws more than 500,000 elements/],
      [`<!DOCTYPE svg [<!ENTITY a "${"a".repeat(9000)}">]>${svg("&a;".repeat(9000))}`, /past the limit of 32 MiB/],
      [gzipSync(new Uint8Array(40e6)), /past the limit of 32 MiB/],
    ]
  ) await assert.rejects(placed(file), message);
});
