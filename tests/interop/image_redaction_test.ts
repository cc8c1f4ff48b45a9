import assert from "node:assert/strict";
import { assertGone, assertRestUntouched, decompressed } from "../support/edit_checks.ts";
import { area, edit, fileOf, line, onePage } from "../support/edit_samples.ts";
import { greyPixels, judge } from "../support/judges.ts";
import { bytesOf, stream, textOf } from "../support/revisions.ts";
import { dataUri, Session } from "../support/session.ts";

const SIDE = 64;
const SIZE = `/Subtype/Image/Width ${SIDE}/Height ${SIDE}`;
const GREY = "/ColorSpace/DeviceGray/BitsPerComponent";
const bits = (text) =>
  textOf(text.padEnd(Math.ceil(text.length / 8) * 8, "0").match(/.{8}/g).map((byte) => parseInt(byte, 2)));
/** T.6: a white run of 32 and a black one, then each row as the one above. */
const FAX = bits(`001${"00011011"}${"000001101010"}${"11".repeat(SIDE - 1)}${"000000000001".repeat(2)}`);
const long = (value) => textOf([value >> 24, value >> 16, value >> 8, value]);
const segment = (number, type, data) => `${long(number)}${textOf([type, 0, 1])}${long(data.length)}${data}`;
const PLACE = long(SIDE) + long(SIDE) + long(0) + long(0);
const JBIG2 = segment(0, 48, `${PLACE}\0\0\0`) + segment(1, 38, `${PLACE}\0\x01${FAX}`);
const marked = (kind, ...data) => textOf([0xff, kind, 0, data.flat().length + 2, ...data.flat()]);
const INKS = [1, 2, 3, 4];
/** T.81: flat blocks, of which only the first of the first ink differs from the one before. */
const CMYK = "\xff\xd8" + marked(0xdb, 0, Array(64).fill(8)) +
  marked(0xc0, 8, 0, SIDE, 0, SIDE, 4, ...INKS.map((ink) => [ink, 0x11, 0])) +
  marked(0xc4, 0, 1, 1, Array(14).fill(0), 0, 5) + marked(0xc4, 0x10, 1, Array(15).fill(0), 0) +
  marked(0xda, 4, ...INKS.map((ink) => [ink, 0]), 0, 63, 0) + `${bits(`10000000${"00".repeat(255)}`)}\xff\xd9`;
const light = (count) => textOf(Array.from({ length: count }, (_, at) => 200 + at % 50));

async function jpeg() {
  const path = fileOf(onePage(`1 0.9 0.7 rg 0 0 300 200 re f ${line("x", 250)}`));
  const { bytes } = await judge("pdftoppm", ["-jpeg", "-scale-to-x", `${SIDE}`, "-scale-to-y", `${SIDE}`, path]);
  return `${textOf(bytes.subarray(0, 2))}\xff\xfe\0\x0aZorblatt${textOf(bytes.subarray(2))}`;
}

/** Takes the black boxes away, to show what lies under them. */
async function uncovered(path) {
  const text = (await decompressed(path)).replace(/\/Artifact BMC[^]*?EMC/g, (box) => " ".repeat(box.length));
  return fileOf(bytesOf(text));
}

async function levelAt(path, x, y) {
  const { width, pixels } = await greyPixels("mupdf", path);
  return pixels[(200 - y) * width + x];
}

Deno.test("an area takes the pixels under it out of every kind of image", async (t) => {
  await using server = await Session.start();
  const images = {
    "RGB": stream(light(SIDE * SIDE * 3), `${SIZE}/ColorSpace/DeviceRGB/BitsPerComponent 8`),
    "16-bit grey": stream(light(SIDE * SIDE * 2), `${SIZE}${GREY} 16`),
    "4-bit indexed": stream(
      "\x11".repeat(SIDE * SIDE / 2),
      `${SIZE}/ColorSpace[/Indexed/DeviceGray 1<00ee>]/BitsPerComponent 4`,
    ),
    "stencil": stream("\xff".repeat(SIDE * SIDE / 8), `${SIZE}/ImageMask true`),
    "JPEG": stream(await jpeg(), `${SIZE}/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode`),
    "CMYK JPEG": stream(
      CMYK,
      `${SIZE}/ColorSpace/DeviceCMYK/Decode[1 -1 1 -1 1 -1 1 -1]/BitsPerComponent 8/Filter/DCTDecode`,
    ),
    "CCITT": stream(FAX, `${SIZE}${GREY} 1/Filter/CCITTFaxDecode/DecodeParms<</K -1/Columns ${SIDE}>>`),
    "JBIG2": stream(JBIG2, `${SIZE}${GREY} 1/Filter/JBIG2Decode`),
  };
  const placed = (draw) => `q 64 0 0 64 100 100 cm ${draw} Q`;
  const resources = "/XObject<</I 10 0 R>>";
  const pdfs = {
    ...Object.fromEntries(
      Object.entries(images).map((
        [name, image],
      ) => [name, onePage(placed("/I Do"), { resources, objects: { 10: image } })]),
    ),
    "inline": onePage(placed(`BI /W ${SIDE} /H ${SIDE} /CS /G /BPC 8 ID ${light(SIDE * SIDE - 8)} EI Q q \nEI`)),
    "as a pattern": onePage("/Pattern cs /P scn 100 100 64 64 re f", {
      resources: "/Pattern<</P 11 0 R>>",
      objects: {
        10: images.RGB,
        11: stream(
          "64 0 0 64 0 0 cm /I Do",
          `/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 64 64]/XStep 64/YStep 64/Matrix[1 0 0 1 36 36]/Resources<<${resources}>>`,
        ),
      },
    }),
  };
  for (const [name, pdf] of Object.entries(pdfs)) {
    await t.step(name, async () => {
      const { before, after, redactions } = await edit(server, "redact_pdf", pdf, {
        areas: [area(106, 130, 126, 150)],
      });
      await assertGone(after);
      await assertRestUntouched(before, after, redactions);
      assert.ok(await levelAt(before, 116, 140) > 190);
      assert.ok(await levelAt(await uncovered(after), 116, 140) < 40);
      assert.equal((await decompressed(after)).match(/\/Subtype \/Image/g).length, 1);
    });
  }

  await t.step("with a soft mask that holds the picture", async () => {
    const objects = {
      10: stream("\0", `/Subtype/Image/Width 1/Height 1${GREY} 8/SMask 11 0 R`),
      11: stream(light(SIDE * SIDE), `${SIZE}${GREY} 8`),
    };
    const { before, after } = await edit(server, "redact_pdf", onePage(placed("/I Do"), { resources, objects }), {
      areas: [area(106, 130, 126, 150)],
    });
    assert.ok(await levelAt(before, 116, 140) < 60);
    assert.equal(await levelAt(await uncovered(after), 116, 140), 255);
  });

  await t.step("under the recognised text of a scan", async () => {
    const pdf = onePage(`${placed("/I Do")} 3 Tr ${line("Zorblatt", 105, 137)}`, {
      resources,
      objects: { 10: images.RGB },
    });
    const { after } = await edit(server, "redact_pdf", pdf, { terms: ["Zorblatt"] });
    assert.equal(await levelAt(await uncovered(after), 116, 140), 0);
  });

  await t.step("but not where it is drawn again, which is reported", async () => {
    const pdf = onePage(`${placed("/I Do")} 1 0 0 1 100 0 cm ${placed("/I Do")}`, {
      resources,
      objects: { 10: images.RGB },
    });
    const { before, after, redactions, warnings } = await edit(server, "redact_pdf", pdf, {
      areas: [area(106, 130, 126, 150)],
    });
    await assertRestUntouched(before, after, redactions);
    assert.match(warnings.join(), /also drawn elsewhere/);
  });

  await t.step("or refuses one that it cannot decode", async () => {
    const pdf = onePage(placed("/I Do"), {
      resources,
      objects: { 10: stream("junk", `${SIZE}${GREY} 8/Filter/DCTDecode`) },
    });
    assert.match(
      await server.error("redact_pdf", { source: dataUri(pdf), areas: [area(106, 130, 126, 150)] }),
      /cannot be decoded/,
    );
  });
});
