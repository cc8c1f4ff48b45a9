import assert from "node:assert/strict";
import { attempt } from "../building/in_process.ts";
import { lines, setPage, SHEET } from "./set_page.ts";

async function warningsOf(body) {
  const { document_id } = await attempt("create_pdf", {});
  const { warnings = [] } = await attempt("add_html", {
    document_id,
    html: `<!DOCTYPE html><style>${SHEET}</style>${body}`,
  });
  await attempt("close_document", { document_id });
  return warnings.join("; ");
}

const LONG = "x".repeat(25);
const wide = (width, more = "") => `<div style="width:${width}pt;text-align:right;${more}">end</div>`;
const PICTURE = '<svg width="300" height="10"></svg>';

const WARNED = {
  "a word that is too long": [LONG, /^"x+" runs off the paper on page 1$/],
  "a picture that is too wide": [PICTURE, /^a picture runs off the paper on page 1$/],
  "a wide design": [wide(160), /^the design is wider than the page, and is shrunk to 75%$/],
  "a wide design that clips": [wide(160, "overflow:hidden"), /^the design .* 75%$/],
  "a wide design under a transform that does nothing": [wide(160, "transform:translate(0)"), /^the design .* 75%$/],
  "a design that is too wide to shrink": [wide(300), /50%; "end" runs off the paper/],
  "a wide design that is positioned": [wide(160, "position:absolute"), /^the design .* 75%$/],
  "a drawer, which shrinks nothing": [wide(60, "position:absolute;left:100%"), /^"end" runs off/],
  "what scrolls sideways": [`<div style="overflow-x:auto">${LONG}</div>`, /^"x+" is cut off on page 1[^;]*; give/],
  "what scrolls down": [`<div style="overflow:scroll;height:20pt">${lines(3)}</div>`, /^"a3" is cut off on page 1/],
};

for (const [name, [html, warning]] of Object.entries(WARNED)) {
  Deno.test(`a warning tells of ${name}`, async () => assert.match(await warningsOf(html), warning));
}

Deno.test("what a design hides on purpose, or only just fits, is not warned of", async () => {
  for (
    const html of [
      `<div style="overflow:hidden">${LONG}${PICTURE}${wide(300)}</div>`,
      `<div style="overflow:hidden;height:20pt">${lines(14)}</div>`,
      `<div style="overflow:auto"><p style="overflow:hidden">${LONG}</div>`,
      `<div style="overflow:auto">${lines(14)}</div>`,
      `<div style="overflow:auto;height:0"><p style="position:absolute">menu</div>`,
      '<p style="text-indent:-9999pt">logo',
      `<p style="visibility:hidden">${LONG}`,
      '<div style="width:160pt;background:red">short</div>',
      wide(160, "scale:0.5;transform-origin:0 0"),
    ]
  ) assert.equal(await warningsOf(html), "", html);
});

Deno.test("a shrunk design has more lines on a page, and its links shrink with it", async () => {
  const { words, items, pages } = await setPage(
    `<div style="width:240pt;text-align:right"><a href="https://example.com">${lines(25)}</a>`,
  );
  assert.deepEqual(words.map(({ length }) => length), [20, 5]);
  for (const { right } of items) assert.ok(Math.abs(right * 72 / 25.4 - 120) < 0.1, `${right}`);
  assert.deepEqual([pages[0].links[0].rect[0], pages[0].links[0].rect[2]], [114, 120]);
});
