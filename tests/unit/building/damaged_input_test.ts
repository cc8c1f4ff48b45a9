import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { readTiff } from "../../../src/images/tiff.ts";
import { Asn1, Malformed, oid } from "../../../src/sign/asn1.ts";
import { ROOT } from "../../support/program.ts";
import { pagesOf } from "../../support/reading.ts";
import { dataUri } from "../../support/session.ts";
import { attempt, documentOf, executor } from "./in_process.ts";

const sample = (name) => Buffer.from(Deno.readFileSync(join(ROOT, "tests/fuzz/samples", name)));
const svgOf = (content) => `<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99">${content}</svg>`;

async function warningsOf(html) {
  const { document_id } = await attempt("create_pdf", {});
  const { result, failure } = await executor.execute({ name: "add_html", args: { document_id, html } });
  assert.ifError(failure);
  assert.ok((await attempt("output_pdf", { document_id })).base64);
  return (result.warnings ?? []).join("\n");
}

Deno.test("a path is drawn up to a number that is out of range, with a warning", async () => {
  assert.match(await warningsOf(svgOf('<path d="M1 1L9 9L5 1e99Q1 1 2 2" stroke="red"/>')), /drawn only up to it/);
});

Deno.test("a place that PDF cannot hold is refused", async () => {
  const html = svgOf('<text font-size="1e11"><tspan font-size="1e11em">a</tspan></text>');
  assert.match(await documentOf({}, [["add_html", { html }]]), /too large to be written in a PDF/);
});

Deno.test("records whose first column is a dotted name can be bookmarked", async () => {
  const records = dataUri("customer.name,town\nAnn,Oslo\nBob,Rome", "text/csv");
  const pdf = await documentOf({}, [["add_markdown", { markdown: "{{ customer.name }}", records }]]);
  assert.ok(pdf instanceof Uint8Array, pdf);
});

Deno.test("a TIFF's tag that claims more values than the file holds is refused at once, or passed over if unneeded", () => {
  const withEndlessTag = (tag) => {
    const tiff = sample("fax.tiff");
    let entry = tiff.readUInt32LE(4) + 2;
    while (tiff.readUInt16LE(entry) !== tag) entry += 12;
    tiff.writeUInt32LE(0xffffffff, entry + 4);
    return [...readTiff(tiff, "a.tif")];
  };
  const [BITS, PAGE_NUMBER] = [258, 297];
  assert.throws(() => withEndlessTag(BITS), /a\.tif, page 1: the TIFF is damaged/);
  assert.equal(withEndlessTag(PAGE_NUMBER)[0].width, 12);
});

Deno.test("an identifier is no list of ASN.1 elements", () => {
  assert.throws(() => Asn1.parse(oid("1.2.3.4")).items, Malformed);
});

Deno.test("a caption that is generated may hold a leader and a page's number", async () => {
  const html =
    `<style>a::after { display: table-caption; content: leader(".") target-counter(attr(href), page) }</style>
    <a id="a" href="#a">One</a>`;
  assert.equal(await warningsOf(html), "");
});

Deno.test("a chart that is too large, and too many decimals, are refused by name", async () => {
  const chart = { mark: "bar", data: { values: [{ a: 1 }] }, encoding: { y: { field: "a", type: "quantitative" } } };
  const refusal = (markdown, data) => documentOf({}, [["add_markdown", { markdown, data }]]);
  const drawing = (more) => refusal(`~~~vega-lite\n${JSON.stringify({ ...chart, ...more })}\n~~~`);
  assert.match(await drawing({ height: 4e9 }), /its height is past the limit of 20000/);
  assert.match(await drawing({ config: { axis: { tickCount: 1e9 } } }), /its tickCount is past the limit/);
  assert.match(await refusal("{{ 1 | number: 101 }}", {}), /decimals must be from 0 to 100/);
});

Deno.test("a leader on a line far wider than any page has an end", async () => {
  const html = '<style>p { width: 3e7px } p::after { content: leader(".") "1" }</style><p>One';
  const [page] = await pagesOf(await documentOf({}, [["add_html", { html }]]));
  assert.ok(page.glyphs.length > 100 && page.glyphs.length < 10_010);
});

Deno.test("every note is set where its call is fixed, or its area is taller than the page", async () => {
  const body = "<p>a<span>First</span><p style='break-before: page'>b<span>Second</span>";
  for (const rule of ["span::footnote-call { position: fixed }", "@page { @footnote { height: 400mm } }"]) {
    const html = `<style>span { float: footnote } ${rule}</style>${body}`;
    const pages = await pagesOf(await documentOf({}, [["add_html", { html }]]));
    assert.match(pages.flatMap(({ glyphs }) => glyphs.map(({ text }) => text)).join(""), /First.*Second/, rule);
  }
});

Deno.test("a drawing with shadows may be squeezed to nothing", async () => {
  const svg = sample("drawing.svg").toString().replace('height="200"', `height="0.${"0".repeat(320)}1"`);
  const pdf = await documentOf({}, [["add_image", { source: dataUri(svg, "image/svg+xml") }]]);
  assert.ok(pdf instanceof Uint8Array, pdf);
});
