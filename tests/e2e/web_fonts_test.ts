import assert from "node:assert/strict";
import { created, fromMarkdown } from "../support/documents.ts";
import { asCollection, asWoff, bundled, interFiles } from "../support/font_files.ts";
import { folderWith, succeed } from "../support/program.ts";

const page = (css, body, files) => created("in.html", { "in.html": `<style>${css}</style>${body}`, ...files });
const widths = ({ items }) => items.map(({ x, right }) => right - x);

Deno.test("a variable WOFF2 family gives each weight, and reads only the ranges that the text needs", async () => {
  const pdf = await page(
    '@import "index.css"; body { font-family: "Inter Variable" }',
    [100, 450, 900].map((weight) => `<p style="font-weight: ${weight}">Weighty`).join("") + "<p>Привет",
    interFiles(),
  );
  assert.deepEqual([pdf.lines, pdf.stderr], [["Weighty", "Weighty", "Weighty", "Привет"], ""]);
  const [thin, medium, black] = widths(pdf);
  assert.ok(thin < medium && medium < black);
});

Deno.test("font features choose a font's other glyphs", async () => {
  const pdf = await page(
    '@import "index.css"; body { font-family: "Inter Variable" } .even { font-variant-numeric: tabular-nums }',
    "<p>111<p>000<p class=even>111<p class=even>000",
    interFiles(),
  );
  const [ones, zeros, evenOnes, evenZeros] = widths(pdf);
  assert.ok(ones < zeros - 1 && Math.abs(evenOnes - evenZeros) < 0.05);
});

Deno.test("a WOFF file sets text as the font within it does, in a rule and under --font", async () => {
  const files = { "a.woff": asWoff(bundled("Cousine-Bold")) };
  const ruled = await page("@font-face { font-family: A; src: url(a.woff) } p { font: 10pt A }", "<p>illi", files);
  assert.ok(Math.abs(widths(ruled)[0] - 24 * 25.4 / 72) < 0.05);
  const [narrow, wide] = widths(await fromMarkdown("illi\n\nWMWM", ["--font", "a.woff"], files));
  assert.ok(Math.abs(narrow - wide) < 0.05);
});

Deno.test("a missing font and one that is cut short are warnings with their paths, and the text is still set", async () => {
  const cut = interFiles()["files/inter-latin-wght-normal.woff2"].subarray(0, 9000);
  const { lines, stderr } = await page(
    "@font-face { font-family: A; src: url(fonts/gone.ttf) } @font-face { font-family: B; src: url(cut.woff2) }",
    '<p style="font-family: A">One<p style="font-family: B">Two',
    { "cut.woff2": cut },
  );
  assert.deepEqual(lines, ["One", "Two"]);
  assert.match(stderr, /fonts.gone\.ttf/);
  assert.match(stderr, /cut\.woff2 is damaged/);
});

Deno.test("damage to a WOFF2 file's compression puts nothing on stdout", async () => {
  const whole = interFiles()["files/inter-latin-wght-normal.woff2"];
  const places = Array.from({ length: 60 }, (_, at) => 150 + 97 * at);
  const cwd = folderWith({
    ...Object.fromEntries(places.map((at) => [`${at}.woff2`, Uint8Array.from(whole).fill(0xff, at, at + 8)])),
    "in.html": places.map((at) =>
      `<style>@font-face { font-family: F${at}; src: url(${at}.woff2) }</style><p style="font-family: F${at}">One`
    ).join(""),
  });
  const { stdout, stderr } = await succeed(["create", "in.html", "-o", "out.pdf"], { cwd });
  assert.match(stderr, /150\.woff2 is damaged/);
  assert.equal(stdout, "");
});

Deno.test("a collection larger than the subsetter's memory gives each face that fits, and names one that does not", async () => {
  const files = { "all.ttc": asCollection([bundled("Cousine-Regular"), bundled("NotoSansThai-Regular")], 70e6) };
  const using = (family) => fromMarkdown("ไทย", ["--font", "./", "--font", family], files);
  assert.deepEqual((await using("Noto Sans Thai")).lines, ["ไทย"]);
  await assert.rejects(using("Cousine"), /a face of .*all\.ttc takes 67 MiB, past the limit of 48 MiB[^]*pyftsubset/);
});
