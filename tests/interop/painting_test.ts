// What is painted, as poppler and MuPDF draw it, and what is tagged, as poppler and veraPDF read it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { created } from "../support/documents.ts";
import { assertConforms, judge } from "../support/judges.ts";
import { folderWith, ROOT, succeed } from "../support/program.ts";

const BOTH = ["--conformance", "pdfa-4,pdfua-2"];
const [WHITE, BLACK, RED, LIME, BLUE] = [[255, 255, 255], [0, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 255]];
const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">
  <path d="M0 0h20v20H0z" fill="red"/><path d="M20 0h20v20H20z" fill="blue"/></svg>`;

function page(body, css = "", args = []) {
  const head = `<!doctype html><html lang="en"><title>t</title><style>@page { size: 100px 100px; margin: 0 }
    body { margin: 0; font: 12px Helvetica } section { height: 100px; position: relative; break-after: page } ${css}</style>`;
  return created("in.html", { "in.html": head + body, "two.svg": PICTURE }, args);
}

/** Gives the colour at a CSS pixel. */
async function drawn(renderer, path, number = 1) {
  const { bytes } = renderer === "poppler"
    ? await judge("pdftoppm", ["-r", "96", "-f", `${number}`, "-l", `${number}`, path])
    : await judge("mutool", ["draw", "-q", "-F", "ppm", "-r", "96", "-o", "-", path, `${number}`]);
  const [header, width] = new TextDecoder("latin1").decode(bytes.subarray(0, 30)).match(/^P6\s(\d+)\s\d+\s255\s/);
  return (x, y) => [...bytes.subarray(header.length + 3 * (y * width + x)).subarray(0, 3)];
}

/** Each scene is a page's markup, and then the colours that points on it must have. */
async function assertScenes(scenes, css = "") {
  const { path, stderr } = await page(scenes.map(([html]) => `<section>${html}</section>`).join(""), css);
  assert.equal(stderr.match(/warning.*/)?.[0], undefined);
  for (const renderer of ["poppler", "mupdf"]) {
    for (const [index, [html, ...points]] of scenes.entries()) {
      const colorAt = await drawn(renderer, path, index + 1);
      for (const [x, y, wanted] of points) {
        const found = colorAt(x, y);
        const isNear = found.every((channel, at) => Math.abs(channel - wanted[at]) <= 14);
        assert.ok(isNear, `${renderer} has ${found} at ${x}, ${y}, not ${wanted}, for ${html}`);
      }
    }
  }
}

const box = (style, inner = "") => `<div style="box-sizing: border-box; height: 100px; ${style}">${inner}</div>`;
const placed = (style, inner = "") => box(`position: absolute; top: 0; left: 0; width: 100px; ${style}`, inner);

Deno.test("clip-path cuts a box and all within it to a basic shape", () =>
  assertScenes([
    [box("background: lime; clip-path: polygon(0 0, 100% 0, 0 100%)"), [40, 40, LIME], [60, 60, WHITE]],
    [box("clip-path: circle()", placed("background: lime")), [50, 4, LIME], [10, 10, WHITE]],
    [box("background: lime; clip-path: ellipse(50% 10px at 50% 20%)"), [5, 20, LIME], [50, 35, WHITE]],
    [box("background: lime; clip-path: inset(10px 20% round 20px)"), [50, 13, LIME], [17, 50, WHITE], [22, 12, WHITE]],
  ]));

Deno.test("boxes stack in the order of CSS 2.1, appendix E", () =>
  assertScenes([
    [placed("z-index: 2; background: lime") + placed("z-index: 1; background: red"), [50, 50, LIME]],
    [box("background: lime") + placed("z-index: -1; background: red"), [50, 50, LIME]],
    [placed("z-index: 0; background: red", placed("z-index: -1; background: lime")), [50, 50, LIME]],
    [placed("background: lime", placed("z-index: -1; background: red")), [50, 50, LIME]],
    [placed("z-index: 1", placed("z-index: 9; background: red")) + placed("z-index: 2; background: lime"), [
      50,
      50,
      LIME,
    ]],
    [box("float: left; width: 50px; background: lime") + box("background: blue"), [25, 50, LIME], [75, 50, BLUE]],
    [
      box("display: flex", box("width: 100px; z-index: 1; background: lime") + placed("background: red")),
      [50, 50, LIME],
    ],
    [
      box("visibility: hidden; background: red", box("visibility: visible; width: 50px; background: lime")),
      [25, 50, LIME],
      [75, 50, WHITE],
    ],
  ]));

Deno.test("overflow clips all but the boxes whose containing block lies outside", () =>
  assertScenes([
    [box("width: 50px; overflow: hidden", box("width: 100px; background: lime")), [25, 50, LIME], [75, 50, WHITE]],
    [box("width: 50px; overflow: hidden", placed("background: lime")), [75, 50, LIME]],
    [box("width: 50px; overflow: hidden; isolation: isolate", placed("background: lime")), [75, 50, LIME]],
    [box("width: 50px; overflow: hidden; position: relative", placed("background: red")), [75, 50, WHITE]],
    [box("overflow: hidden; border-radius: 50%", box("background: lime")), [50, 50, LIME], [8, 8, WHITE]],
    [placed("clip: rect(20px, 60px, auto, 40px); background: lime"), [50, 90, LIME], [50, 10, WHITE], [70, 50, WHITE]],
  ]));

Deno.test("gradients run as CSS Images says", () =>
  assertScenes([
    [box("background: linear-gradient(red, blue)"), [50, 0, RED], [50, 50, [127, 0, 128]], [50, 99, BLUE]],
    [box("height: 50px; background: linear-gradient(to top right, red 50%, blue 0)"), [20, 14, RED], [20, 6, BLUE]],
    [box("background: linear-gradient(90deg, red, transparent), blue"), [50, 50, [127, 0, 128]]],
    [box("background: linear-gradient(90deg, black, 25%, white)"), [25, 50, [128, 128, 128]]],
    [box("background: repeating-linear-gradient(red 0 10px, blue 0 20px)"), [50, 85, RED], [50, 95, BLUE]],
    [box("background: radial-gradient(40px 20px, red 100%, blue 0)"), [85, 50, RED], [50, 75, BLUE]],
    [box("background: repeating-radial-gradient(red -10px 0, blue 0 10px)"), [55, 50, BLUE], [85, 50, RED]],
    [box("background: conic-gradient(from 90deg, red 25%, blue 0)"), [75, 75, RED], [75, 25, BLUE], [25, 75, BLUE]],
  ]));

Deno.test("background layers and pictures are sized, placed, repeated and clipped", () =>
  assertScenes([
    [box("background: url(two.svg)"), [90, 90, RED], [70, 10, BLUE]],
    [box("background: url(two.svg) right bottom no-repeat lime"), [70, 90, RED], [90, 90, BLUE], [50, 90, LIME]],
    [box("background: url(two.svg) space"), [50, 10, WHITE], [70, 10, RED]],
    [box("background: url(two.svg) center / contain no-repeat"), [25, 50, RED], [25, 15, WHITE]],
    [
      box(
        "font: 100px/1 Helvetica; background: linear-gradient(red 50%, blue 0) text; -webkit-text-fill-color: transparent",
        "I",
      ),
      [14, 30, RED],
      [14, 70, BLUE],
      [50, 30, WHITE],
    ],
    [box("padding: 20px; background: linear-gradient(red, red) content-box, blue"), [25, 25, RED], [15, 15, BLUE]],
    [`<img src="two.svg" width=100 height=100 style="display: block; object-fit: cover; object-position: right">`, [
      5,
      5,
      BLUE,
    ]],
    [`<img src="two.svg" width=100 height=100 style="display: block; object-fit: none">`, [40, 50, RED], [
      20,
      50,
      WHITE,
    ]],
  ]));

Deno.test("borders have their styles, corners and images", () =>
  assertScenes([
    [box("border: 30px solid; border-color: red blue"), [20, 10, RED], [10, 20, BLUE], [50, 50, WHITE]],
    [box("border: 30px double blue"), [50, 5, BLUE], [50, 15, WHITE], [50, 25, BLUE]],
    [box("border: 20px solid #0008"), [10, 10, [119, 119, 119]], [50, 10, [119, 119, 119]]],
    [box("border-top: 20px dashed blue"), [20, 10, BLUE], [50, 10, WHITE], [95, 10, BLUE]],
    [box("border-top: 20px dotted blue"), [10, 10, BLUE], [1, 1, WHITE], [30, 10, WHITE], [90, 10, BLUE]],
    [box("border: 20px groove blue"), [50, 5, [0, 0, 171]], [50, 15, BLUE], [50, 95, BLUE]],
    [box("border: 10px solid blue; border-radius: 200px"), [50, 5, BLUE], [18, 18, BLUE], [8, 8, WHITE], [
      26,
      26,
      WHITE,
    ]],
    [box("border: 20px solid; border-image: url(two.svg) 5"), [10, 50, RED], [90, 50, BLUE], [50, 50, WHITE]],
    [box("width: 50px; outline: 10px solid blue; outline-offset: 10px"), [55, 50, WHITE], [65, 50, BLUE]],
    [
      `<table style="border-collapse: collapse"><td style="border: 10px solid red"><td style="border: 20px solid blue"></table>`,
      [45, 30, BLUE],
      [5, 30, RED],
    ],
  ], "td { width: 20px; height: 20px; padding: 0 }"));

Deno.test("a shadow fades as a Gaussian blur does, and never shows through its box", () =>
  assertScenes([
    [box("width: 30px; box-shadow: 20px 0 0 10px blue"), [55, 50, BLUE], [65, 50, WHITE], [25, 50, WHITE]],
    // One standard deviation within the edge, on it, and one beyond.
    [box("width: 20px; box-shadow: 0 0 20px 40px"), [50, 50, [43, 43, 43]], [60, 50, [132, 132, 132]], [70, 50, [
      218,
      218,
      218,
    ]]],
    [box("font: 100px/1 Helvetica; text-shadow: 40px 0 red", "I"), [14, 50, BLACK], [54, 50, RED], [34, 50, WHITE]],
    [box("box-shadow: inset 0 0 10px 20px"), [3, 50, BLACK], [20, 50, [138, 138, 138]], [50, 50, WHITE]],
  ]));

Deno.test("opacity fades a box as a whole, and transforms move it about its origin", () =>
  assertScenes([
    [box("opacity: 0.5; background: red", box("background: blue")), [50, 50, [127, 127, 255]]],
    [box("background: yellow", box("mix-blend-mode: multiply; background: aqua")), [50, 50, LIME]],
    [box("transform: rotate(90deg); background: linear-gradient(red 50%, blue 0)"), [75, 50, RED], [25, 50, BLUE]],
    [box("transform: translate(50%) scale(0.5); transform-origin: 0 0; background: lime"), [75, 25, LIME], [
      75,
      75,
      WHITE,
    ]],
    [box("transform: scale(0); background: red"), [50, 50, WHITE]],
    [box("rotate: 180deg; opacity: 0.99; background: url(two.svg)", "x"), [90, 10, RED], [70, 10, BLUE]],
  ]));

Deno.test("a page's background runs into the bleed, and crop marks lie beyond it", async () => {
  const { path } = await page(
    `<div style="height: 10px; margin: 0 -100px; background: red"></div>`,
    "@page { margin: 20px; bleed: 10px; marks: crop; background: blue } html { background: lime }",
  );
  const { stdout } = await judge("pdfinfo", ["-box", path]);
  const [media, bleed, trim] = ["Media", "Bleed", "Trim"].map((name) =>
    stdout.match(new RegExp(`${name}Box:(.*)`))[1].trim().split(/\s+/).map(Number)
  );
  assert.deepEqual([trim, bleed], [[0, 0, 75, 75], [-7.5, -7.5, 82.5, 82.5]]);
  const [colorAt, edge] = [await drawn("mupdf", path), Math.round(-media[0] / 0.75)];
  assert.deepEqual([colorAt(edge - 5, edge + 50), colorAt(edge + 70, edge + 70), colorAt(1, 1)], [BLUE, LIME, WHITE]);
  assert.deepEqual([colorAt(edge - 5, edge + 25), colorAt(edge - 14, edge + 25)], [RED, WHITE]);
  assert.ok([-1, 0].some((near) => colorAt(2, edge + near)[0] < 240));
});

Deno.test("links and bookmarks follow a transform, and keep the order of the source", async () => {
  const { pages, outline } = await page(
    `<h1 style="position: absolute; top: 40px">First</h1><h1 style="translate: 20px 8px">Second</h1>
     <a href="https://example.com" style="position: absolute; inset: 0 60px 80px 0; transform: translate(40px, 40px) rotate(90deg)">x</a>`,
    "h1 { margin: 0; font-size: 10px }",
  );
  assert.deepEqual(pages[0].links.map((link) => link.rect), [[37.5, 22.5, 52.5, 52.5]]);
  assert.deepEqual(outline.map(({ title, dest }) => [title, dest[2], dest[3]]), [["First", 0, 45], ["Second", 15, 69]]);
});

Deno.test("text that cannot be seen is not in the file, and a shadow is not read", async () => {
  const { path } = await page(
    `<p style="text-shadow: 2px 2px 3px red, 9px 9px blue">once</p><p style="opacity: 0">faded</p>
     <p style="height: 14px; overflow: hidden">kept<br><br>cut<b style="display: block; rotate: 1deg">turned</b></p><p style="position: absolute; clip: rect(0, 0, 0, 0)">clipped</p>`,
    "p { margin: 0 }",
  );
  assert.deepEqual((await judge("pdftotext", [path, "-"])).stdout.trim().split(/\s+/), ["once", "kept"]);
  assert.deepEqual((await succeed(["text", path])).stdout.trim().split(/\s+/), ["once", "kept"]);
});

Deno.test("tags follow the source whatever is painted first, and effects pass veraPDF", async () => {
  const { path } = await page(
    `<p style="position: relative; z-index: 2">one</p>
     <p>two <span style="position: relative; z-index: -1">three</span> four <span style="float: right">five</span> six</p>
     <p style="opacity: 0.5; background: conic-gradient(red, #00f0); box-shadow: 0 0 4px; text-shadow: 1px 1px red">seven
       <a href="https://example.com" style="display: inline-block; rotate: 9deg">eight</a></p>
     <p style="mix-blend-mode: multiply; background: url(two.svg) 0 0 / 9px; border: dotted">nine</p>
     <img src="two.svg" alt="Two squares" style="border-radius: 5px; opacity: 0.5">
     <table><thead><tr><th><a href="https://example.com">ten</a><th>eleven</thead>${
      "<tr><td style='visibility: hidden'>x<td>".repeat(30)
    }</table>`,
    "@page { size: A6 }",
    BOTH,
  );
  const structure = (await judge("pdfinfo", ["-struct-text", path])).stdout;
  assert.equal(structure.match(/"(.*)"/g).join("").replace(/\W/g, ""), "onetwothreefourfivesixseveneightnineteneleven");
  assert.equal(structure.match(/^ *TD/gm).length, 60);

  const [paths, cwd] = [[path], join(ROOT, "examples")];
  for (const args of [["branded/invoice.html", "--data", "invoice.yaml"], ["branded/report.html"]]) {
    paths.push(join(folderWith(), "out.pdf"));
    await succeed(["create", ...args, ...BOTH, "--strict", "-o", paths.at(-1)], { cwd });
  }
  for (const flavour of ["4", "ua2"]) await assertConforms(flavour, paths);
  for (const each of paths) await judge("qpdf", ["--check", each]);
});
