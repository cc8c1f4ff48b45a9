// Images of every kind, made by ImageMagick and drawn by poppler and MuPDF.
import assert from "node:assert/strict";
import { join } from "node:path";
import { fromOperations } from "../support/documents.ts";
import { judge } from "../support/judges.ts";
import { folderWith } from "../support/program.ts";

const COLORS = { red: [255, 0, 0], lime: [0, 255, 0], blue: [0, 0, 255], black: [0, 0, 0], white: [255, 255, 255] };

/** Four quarters, 37 by 23 pixels so that no row ends on a byte. */
async function picture(quarters, options, format) {
  const [a, b, c, d] = quarters.map((color) => `xc:${color}`);
  const tiles = ["(", a, b, "+append", ")", "(", c, d, "+append", ")", "-append", "-sample", "37x23!"];
  return (await judge("convert", [...tiles, ...options, `${format}:-`])).bytes;
}

/** The nearest of COLORS at the middle of each quarter of each image, as each renderer draws it. */
async function drawn(images) {
  const files = Object.fromEntries(images.map((bytes, at) => [`${at}.image`, bytes]));
  const { path } = await fromOperations(
    images.map((_, at) => ({ op: "add_image", source: `${at}.image`, x: 10, y: 10 + 12 * at, width: 20, height: 10 })),
    {},
    files,
  );
  const pages = [
    await judge("pdftoppm", ["-r", "127", path]),
    await judge("mutool", ["draw", "-q", "-F", "ppm", "-r", "127", "-o", "-", path]),
  ];
  return pages.map(({ bytes }) => {
    const [header, width] = new TextDecoder("latin1").decode(bytes.subarray(0, 20)).match(/^P6\s(\d+)\s\d+\s255\s/);
    return images.map((_, at) =>
      [[15, 12], [25, 12], [15, 18], [25, 18]].map(([x, y]) => {
        const pixel = bytes.subarray(header.length + 3 * (5 * (y + 12 * at) * width + 5 * x));
        const distance = (name) => Math.hypot(...COLORS[name].map((value, channel) => value - pixel[channel]));
        return Object.keys(COLORS).sort((a, b) => distance(a) - distance(b))[0];
      })
    );
  });
}

Deno.test("every kind of PNG, GIF, JPEG and WebP keeps its colours and its transparency", async () => {
  const [color, clear, grey] = [["red", "lime", "blue", "black"], ["red", "none", "blue", "black"], [
    "black",
    "white",
    "white",
    "black",
  ]];
  const png = (type, depth) => ["-define", `png:color-type=${type}`, "-define", `png:bit-depth=${depth}`];
  const interlaced = ["-interlace", "Line"];
  const kinds = [
    [color, [], "PNG24"],
    [color, [], "PNG48"],
    [clear, [], "PNG32"],
    [clear, [], "PNG64"],
    [clear, [], "PNG8"],
    [["red", "none", "blue", "lime"], [], "PNG24"],
    [color, png(3, 2), "PNG"],
    [grey, png(0, 1), "PNG"],
    [["black", "none", "none", "black"], png(4, 8), "PNG"],
    [clear, interlaced, "PNG32"],
    [color, [...interlaced, ...png(3, 2)], "PNG"],
    [color, [], "GIF"],
    [clear, interlaced, "GIF"],
    [color, [], "JPEG"],
    [color, interlaced, "JPEG"],
    [color, ["-colorspace", "CMYK"], "JPEG"],
    [grey, ["-colorspace", "Gray"], "JPEG"],
    [color, [], "WEBP"],
    [clear, [], "WEBP"],
    [clear, ["-define", "webp:lossless=true"], "WEBP"],
    [color, ["+repage", "(", "+clone", "-negate", ")"], "WEBP"],
  ];
  const expected = kinds.map(([quarters]) => quarters.map((name) => name === "none" ? "white" : name));
  for (const seen of await drawn(await Promise.all(kinds.map((kind) => picture(...kind))))) {
    assert.deepEqual(seen, expected);
  }
});

Deno.test("a JPEG stands upright under each EXIF orientation, as ImageMagick turns it", async () => {
  const jpeg = await picture(["red", "lime", "blue", "black"], [], "JPEG");
  const exif = (orientation) =>
    Uint8Array.fromHex(
      `ffe10022457869660000${"4d4d002a00000008"}0001011200030000000100${`0${orientation}`}000000000000`,
    );
  const tagged = [1, 2, 3, 4, 5, 6, 7, 8].map((orientation) =>
    Uint8Array.from([...jpeg.subarray(0, 2), ...exif(orientation), ...jpeg.subarray(2)])
  );
  const turned = await Promise.all(
    tagged.map(async (stdin) =>
      (await judge("convert", ["jpeg:-", "-auto-orient", "-strip", "png24:-"], { stdin })).bytes
    ),
  );
  for (const seen of await drawn([...tagged, ...turned])) {
    assert.deepEqual(seen.slice(0, 8), seen.slice(8));
    assert.equal(new Set(seen.map(String)).size, 8);
  }
});

Deno.test("a GIF that fills the code table decodes to the same pixels", async () => {
  const cwd = folderWith();
  await judge("convert", ["-seed", "1", "-size", "300x200", "plasma:", "a.gif"], { cwd });
  const { path } = await fromOperations([{ op: "add_image", source: "a.gif" }], {}, {
    "a.gif": Deno.readFileSync(join(cwd, "a.gif")),
  });
  await judge("pdfimages", [path, "back"], { cwd });
  await judge("compare", ["-metric", "AE", "a.gif", "back-000.ppm", "null:"], { cwd });
});

Deno.test("an image keeps its ratio and fits the page; one too large or of another kind is refused", async () => {
  const tall = await picture(["red", "red", "red", "red"], ["-sample", "300x6000!"], "PNG24");
  const add = (bytes, more = {}) => fromOperations([{ op: "add_image", source: "a", ...more }], {}, { a: bytes });
  const { path, pages } = await add(tall);
  const [xDensity, yDensity] = (await judge("pdfimages", ["-list", path])).stdout.trim().split(/\s+/).slice(-4).map(
    Number,
  );
  assert.deepEqual([pages.length, xDensity, yDensity], [1, 550, 550]);
  assert.match((await add(tall, { width: 100 })).stderr, /scaled down/);

  const huge = await picture(["red", "red", "red", "red"], [], "GIF");
  huge.fill(0xff, 6, 10);
  await assert.rejects(add(huge), /limit of 100 megapixels/);
  await assert.rejects(add(tall.subarray(0, 200)), /cut short/);
  await assert.rejects(add("%PDF-1.7"), /is a PDF, not a PNG/);
});
