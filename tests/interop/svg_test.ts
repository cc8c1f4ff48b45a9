// Drawings and web fonts, as poppler, MuPDF and veraPDF find them.
import assert from "node:assert/strict";
import { created } from "../support/documents.ts";
import { bundled, interFiles } from "../support/font_files.ts";
import { assertConforms, greyPixels, judge } from "../support/judges.ts";

const FULL = 'width="100" height="100"';
const FADE = '<stop stop-color="black"/><stop offset="1" stop-color="white"/>';

/** Each is 100 pixels square, with the grey that the specification gives at some points: x, y and 0 to 255. */
const CASES = {
  "rounded corners": [`<rect ${FULL} rx="40"/>`, [4, 4, 255], [50, 4, 0]],
  "arcs and curves": ['<path d="M0 50a50 50 0 0 1 100 0q-50 50-100 0"/>', [50, 5, 0], [50, 70, 0], [50, 80, 255]],
  "the even-odd rule": ['<path d="M0 0h99v99H0zm20 20h60v60H20z" fill-rule="evenodd"/>', [10, 10, 0], [50, 50, 255]],
  "dashes by pathLength": [
    '<path d="M0 50h100" stroke="black" stroke-width="20" pathLength="4" stroke-dasharray="1" stroke-dashoffset="-1"/>',
    [12, 50, 255],
    [37, 50, 0],
  ],
  "an unscaled stroke": [
    '<path d="M5 0v9" transform="scale(10)" stroke="black" stroke-width="8" vector-effect="non-scaling-stroke"/>',
    [50, 50, 0],
    [58, 50, 255],
  ],
  "a transform's origin": [
    '<rect x="60" y="40" width="20" height="20" style="transform: scale(2); transform-box: fill-box; transform-origin: center"/>',
    [54, 34, 0],
    [46, 50, 255],
  ],
  "a symbol's view box": [
    '<symbol id="s" viewBox="0 0 1 1" preserveAspectRatio="xMaxYMid"><rect width="1" height="9"/></symbol><use href="#s" y="10" height="40"/>',
    [80, 30, 0],
    [50, 30, 255],
    [80, 60, 255],
  ],
  "variables through use": [
    `<defs><rect id="r" ${FULL} fill="var(--a, white)"/></defs><use href="#r" style="--a: #444"/>`,
    [50, 50, 68],
  ],
  "a reflected gradient from a template": [
    `<linearGradient id="a">${FADE}</linearGradient><linearGradient id="b" href="#a" x2=".5" spreadMethod="reflect"/><rect ${FULL} fill="url(#b)"/>`,
    [25, 50, 128],
    [90, 50, 50],
  ],
  "a radial gradient": [`<radialGradient id="a">${FADE}</radialGradient><rect ${FULL} fill="url(#a)"/>`, [50, 25, 128]],
  "a pattern": [
    `<pattern id="p" width=".5" height=".5" viewBox="0 0 2 2"><rect width="1" height="1"/></pattern><rect ${FULL} fill="url(#p)"/>`,
    [62, 62, 0],
    [87, 62, 255],
  ],
  "a clip of shapes that overlap and wind apart": [
    `<clipPath id="c"><path d="M0 0h60v60H0z"/><path d="M40 40v60h60V40z"/></clipPath><rect ${FULL} clip-path="url(#c)"/>`,
    [50, 50, 0],
    [80, 20, 255],
  ],
  "masks of both kinds": [
    `<mask id="a"><rect ${FULL} fill="#ccc"/></mask><mask id="b" mask-type="alpha"><rect ${FULL}/></mask>
    <rect width="50" height="100" mask="url(#a)"/><rect x="50" width="50" height="100" mask="url(#b)"/>`,
    [25, 50, 51],
    [75, 50, 0],
  ],
  "a group's opacity": [`<g opacity=".5"><rect ${FULL}/><rect ${FULL}/></g>`, [50, 50, 128]],
  "a marker along its line": [
    `<marker id="m" orient="auto" refY="1" overflow="visible"><rect width="8" height="2" fill="context-stroke"/></marker>
    <path d="M50 0v40" stroke="#444" stroke-width="5" marker-end="url(#m)"/>`,
    [46, 70, 68],
    [70, 40, 255],
  ],
  "a drop shadow": [
    `<filter id="f" ${FULL}><feDropShadow dx="30" dy="0" stdDeviation="4" flood-opacity=".5"/></filter>
    <rect width="50" height="100" fill="white" filter="url(#f)"/>`,
    [40, 50, 255],
    [62, 50, 128],
    [76, 50, 152],
    [83, 50, 231],
    [95, 50, 255],
  ],
};

const svg = (body) => `<svg xmlns="http://www.w3.org/2000/svg" ${FULL}>${body}</svg>`;
const FILES = Object.fromEntries(Object.values(CASES).map(([body], at) => [`${at}.svg`, svg(body)]));
const IMAGES = Object.keys(CASES).map((name, at) => `<img src="${at}.svg" alt="${name}">`).join("");

Deno.test("drawings have the colours that the specification gives them", async () => {
  const css = `@page { size: 100px ${
    100 * Object.keys(CASES).length
  }px; margin: 0 } * { margin: 0 } img { display: block }`;
  const { path, stderr } = await created("in.html", { "in.html": `<style>${css}</style>${IMAGES}`, ...FILES });
  assert.equal(stderr, "");
  assert.doesNotMatch((await judge("pdfimages", ["-list", path])).stdout, /^ +1 /m);
  for (const renderer of ["poppler", "mupdf"]) {
    const { width, pixels } = await greyPixels(renderer, path, 1, 96);
    const faults = Object.entries(CASES).flatMap(([name, [, ...points]], at) =>
      points.map(([x, y, grey]) => [name, x, y, grey, pixels[(100 * at + y) * width + x]])
        .filter(([, , , grey, found]) => Math.abs(found - grey) > 10)
    );
    assert.deepEqual(faults, [], renderer);
  }
});

Deno.test("drawings and variable fonts conform to PDF/A-4 and PDF/UA-2", async () => {
  const html =
    `<html lang="en"><title>Drawings</title><style>@import "index.css"; body { font-family: "Inter Variable" }</style>
    <h1>Drawings</h1><p style="font-weight: 250; letter-spacing: 1pt">Thin <i>and slanted</i></p>${IMAGES}
    <svg><title>A word</title><path id="p" d="M0 90q99-99 200 0" fill="none"/><text><textPath href="#p">Curved</textPath></text></svg>`;
  const { path, stderr } = await created("in.html", { "in.html": html, ...FILES, ...interFiles() }, [
    "--conformance",
    "pdfa-4,pdfua-2",
  ]);
  assert.equal(stderr, "");
  await assertConforms("4", [path]);
  await assertConforms("ua2", [path]);
});

Deno.test("an icon font's private-use characters are warned about under PDF/UA-2, and the file conforms", async () => {
  const html = `<html lang="en"><title>Icons</title><style>@font-face { font-family: Icons; src: url(a.ttf) }</style>
    <p style="font-family: Icons">Call\uf001 us`;
  const files = { "in.html": html, "a.ttf": bundled("Arimo-Regular") };
  const { path, stderr } = await created("in.html", files, ["--conformance", "pdfua-2"]);
  assert.match(stderr, /private-use characters such as U\+F001/);
  await assertConforms("ua2", [path]);
});
