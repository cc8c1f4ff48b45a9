import assert from "node:assert/strict";
import { join } from "node:path";
import { assertSound, popplerText } from "../support/edit_checks.ts";
import { greyPixels, judge } from "../support/judges.ts";
import { folderWith, refuse, succeed } from "../support/program.ts";
import { LETTER, letterPdf, picturePdf, scanOf } from "../support/scans.ts";

const PNG = await scanOf(letterPdf());
const words = (text) => text.trim().split(/\s+/).join(" ");

function convert(cwd, line) {
  return judge("convert", ["-units", "PixelsPerInch", "-density", "200", ...line.split(" ")], { cwd });
}

async function wordBoxes(path) {
  const found = (await popplerText(path, "-bbox", "-cropbox")).matchAll(
    /xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.+?)</g,
  );
  return Array.from(found, ([, ...parts]) => ({ text: parts.pop(), edges: parts.map(Number) }));
}

Deno.test("Poppler finds each word within two points of where it was typeset", async () => {
  const cwd = folderWith({ "in.png": PNG, "typeset.pdf": letterPdf() });
  await convert(cwd, "in.png -quality 90 in.jpg");
  await succeed(["ocr", "in.jpg", "-o", "out.pdf"], { cwd });
  const [typeset, read] = await Promise.all(["typeset.pdf", "out.pdf"].map((name) => wordBoxes(join(cwd, name))));
  assert.deepEqual(read.map(({ text }) => text), typeset.map(({ text }) => text));
  read.forEach(({ text, edges }, i) => {
    assert.ok(edges.every((edge, side) => Math.abs(edge - typeset[i].edges[side]) < 2), `${text}: ${edges}`);
  });
  await judge("pdfimages", ["-j", "out.pdf", "kept"], { cwd });
  assert.deepEqual(Deno.readFileSync(join(cwd, "kept-000.jpg")), Deno.readFileSync(join(cwd, "in.jpg")));
});

Deno.test("a turned page looks the same with its layer, and MuPDF reads that", async () => {
  const cwd = folderWith({ "upright.pdf": await picturePdf(PNG) });
  await judge("qpdf", ["upright.pdf", "--rotate=90", "in.pdf"], { cwd });
  await succeed(["ocr", "in.pdf", "-o", "out.pdf"], { cwd });
  await assertSound(join(cwd, "out.pdf"));
  for (const renderer of ["poppler", "mupdf"]) {
    assert.deepEqual(await greyPixels(renderer, join(cwd, "out.pdf")), await greyPixels(renderer, join(cwd, "in.pdf")));
  }
  assert.equal(
    words((await judge("mutool", ["draw", "-q", "-F", "txt", "out.pdf"], { cwd })).stdout),
    LETTER.join(" "),
  );
});

Deno.test("the pages of a TIFF are read upside down, sideways, crooked, speckled, in shade and white on black", async () => {
  const cwd = folderWith({ "in.png": PNG });
  const changes = [
    "-rotate 180",
    "-rotate 270",
    "-rotate 6",
    "-rotate 88",
    "-negate",
    "-seed 1 -attenuate 0.3 +noise Impulse",
    "-fx u*(0.4+0.6*i/w)",
  ];
  await convert(
    cwd,
    `${
      changes.map((change) => `( in.png -colorspace Gray ${change} +repage )`).join(" ")
    } -alpha off -compress LZW in.tif`,
  );
  await succeed(["ocr", "in.tif", "-o", "out.pdf"], { cwd });
  const pages = (await succeed(["text", "out.pdf"], { cwd })).stdout.split("\f").map(words);
  assert.deepEqual(pages, changes.map(() => LETTER.join(" ")));
});

Deno.test("each kind of TIFF keeps its pixels", async () => {
  const cwd = folderWith();
  const kinds = [
    "-monochrome -compress Group4",
    "-monochrome -compress Fax",
    "-monochrome -compress RLE",
    "-colorspace Gray -depth 16 -compress Zip",
    "-colors 16 -type Palette -compress LZW",
    "-define tiff:endian=msb -define tiff:rows-per-strip=7 -compress LZW",
    "-alpha on -compress None",
    "-compress JPEG",
    "-colorspace YCbCr -compress JPEG",
  ];
  for (const [i, kind] of kinds.entries()) {
    await convert(cwd, `-size 61x40 gradient:orange-navy -depth 8 ${kind} ${i}.tif`);
    await succeed(["ocr", `${i}.tif`, "-o", `${i}.pdf`], { cwd });
    await judge("pdfimages", ["-png", `${i}.pdf`, `${i}`], { cwd });
    const [ours, theirs] = await Promise.all(
      [`${i}-000.png`, `${i}.tif`].map(async (name) =>
        (await convert(cwd, `${name} -colorspace sRGB -depth 8 rgb:-`)).bytes
      ),
    );
    assert.equal(ours.length, 61 * 40 * 3, kind);
    assert.ok(ours.every((level, at) => Math.abs(level - theirs[at]) <= (kind.includes("JPEG") ? 8 : 1)), kind);
  }
});

Deno.test("a TIFF that is cut short, loops or has tiles is refused with the reason", async () => {
  const cwd = folderWith();
  await convert(cwd, "-size 64x64 gradient: -define tiff:endian=lsb whole.tif");
  await convert(cwd, "-size 64x64 gradient: -define tiff:tile-geometry=32x32 tiled.tif");
  const whole = Deno.readFileSync(join(cwd, "whole.tif")),
    view = new DataView(whole.buffer),
    first = view.getUint32(4, true);
  Deno.writeFileSync(join(cwd, "short.tif"), whole.subarray(0, 500));
  view.setUint32(first + 2 + 12 * view.getUint16(first, true), first, true);
  Deno.writeFileSync(join(cwd, "loop.tif"), whole);
  for (const [name, reason] of [["short", /damaged or cut short/], ["loop", /has a loop/], ["tiled", /with tiles/]]) {
    await refuse(["ocr", `${name}.tif`, "-o", "out.pdf"], reason, { cwd });
  }
});

Deno.test("the grain of a blank page is not read as words", async () => {
  const cwd = folderWith();
  await convert(cwd, "-size 600x400 xc:gray90 -seed 1 -attenuate 0.4 +noise Gaussian -colorspace Gray in.jpg");
  const { stdout } = await succeed(["ocr", "in.jpg", "-o", "out.pdf", "--json"], { cwd });
  assert.equal(JSON.parse(stdout).word_count, 0);
});
