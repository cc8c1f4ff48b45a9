import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { stream } from "../support/drawn_pdf.ts";
import { assertSamePixels, assertSound, decompressed, popplerText, qpdfFields } from "../support/edit_checks.ts";
import { EVERY_FIELD, line, onePage, THREE_CHAPTERS } from "../support/edit_samples.ts";
import { assertConforms, judge } from "../support/judges.ts";
import { folderWith, nextpdf, refuse, succeed } from "../support/program.ts";
import { seeded } from "../support/seeded.ts";
import { makeSigner } from "../support/signers.ts";

const sizeOf = (cwd, name) => Deno.statSync(join(cwd, name)).size;

/** Slopes with some grain, as a photograph has. */
function picture(side, channels, entries, seed = 1) {
  const { int } = seeded(seed);
  const level = (at) => {
    const [x, y, channel] = [Math.floor(at / channels) % side, Math.floor(at / channels / side), at % channels];
    return 20 + 200 * [x, y, side - x, y / 4][channel] / side + int(0, 24);
  };
  const data = Buffer.from(Uint8Array.from({ length: side * side * channels }, (_, at) => level(at))).toString(
    "latin1",
  );
  return stream(data, `/Subtype/Image/Width ${side}/Height ${side}/BitsPerComponent 8${entries}`);
}

const PALETTE = Array.from({ length: 256 }, (_, at) => Buffer.from([at, 40, 255 - at]).toString("hex")).join("");
const PICTURES = onePage(
  ["A", "B", "C", "D", "Same"].map((name, at) => `q 55 0 0 55 ${5 + 58 * at} 20 cm /${name} Do Q `).join("") +
    line("Caption"),
  {
    resources: "/XObject<</A 10 0 R/B 11 0 R/C 12 0 R/D 13 0 R/Same 15 0 R/Unused 16 0 R>>",
    objects: {
      10: picture(400, 3, "/ColorSpace/DeviceRGB"),
      11: picture(300, 1, "/ColorSpace/DeviceGray/Decode[1 0]/SMask 14 0 R"),
      12: picture(200, 4, "/ColorSpace/DeviceCMYK"),
      13: picture(300, 1, `/ColorSpace[/Indexed/DeviceRGB 255<${PALETTE}>]`),
      14: picture(300, 1, "/ColorSpace/DeviceGray", 2),
      15: picture(400, 3, "/ColorSpace/DeviceRGB"),
      16: picture(100, 1, "/ColorSpace/DeviceGray/Name/Leftover"),
    },
  },
);

async function optimized(cwd, from, to, ...options) {
  return JSON.parse((await succeed(["optimize", from, "-o", to, "--json", ...options], { cwd })).stdout);
}

Deno.test("without loss: no pixel changes, duplicates and leftovers go, and a second run changes nothing", async () => {
  const cwd = folderWith({ "in.pdf": PICTURES });
  assert.equal((await optimized(cwd, "in.pdf", "out.pdf")).lossless, true);
  await assertSound(join(cwd, "out.pdf"));
  await assertSamePixels(join(cwd, "in.pdf"), join(cwd, "out.pdf"));
  const objects = await decompressed(join(cwd, "out.pdf"));
  assert.equal(objects.match(/\/Subtype \/Image/g).length, 5);
  assert.doesNotMatch(objects, /Leftover/);
  await optimized(cwd, "out.pdf", "again.pdf");
  assert.ok(sizeOf(cwd, "again.pdf") <= sizeOf(cwd, "out.pdf"));
});

Deno.test("--max-size lowers pictures of every colour space only as far as needed, and says so", async () => {
  const cwd = folderWith({ "in.pdf": PICTURES });
  const { file_size: lossless } = await optimized(cwd, "in.pdf", "out.pdf", "--max-size", "1 MB");
  const mild = await optimized(cwd, "in.pdf", "mild.pdf", "--max-size", `${lossless - 1000}`);
  assert.deepEqual([mild.lossless, mild.pictures_changed, mild.dpi], [false, 1, 600]);
  const { stdout } = await succeed(["optimize", "in.pdf", "--max-size", "40kB", "-o", "small.pdf"], { cwd });
  assert.match(stdout, /5 pictures lowered, as far as \d+ dpi and JPEG quality \d+/);
  assert.ok(sizeOf(cwd, "small.pdf") <= 40_000 && sizeOf(cwd, "small.pdf") > 28_000, stdout);
  await assertSound(join(cwd, "small.pdf"));
  const edges = [0, 1, 2, 3, 4].flatMap((at) => [5, 60].map((x) => [x + 58 * at, 0, x + 58 * at, 200]));
  await assertSamePixels(join(cwd, "in.pdf"), join(cwd, "small.pdf"), { tolerance: 20, except: edges });
  assert.match(await popplerText(join(cwd, "small.pdf")), /Caption/);
  assert.equal((await optimized(cwd, "small.pdf", "smaller.pdf", "--max-size", "15kB")).lossless, false);
  await assertSamePixels(join(cwd, "in.pdf"), join(cwd, "smaller.pdf"), { tolerance: 40, except: edges });
});

Deno.test("a size that cannot be reached exits 1, writes nothing and names one that can", async () => {
  const cwd = folderWith({ "in.pdf": PICTURES });
  const { code, stderr } = await nextpdf(["optimize", "in.pdf", "--max-size", "1kB", "-o", "out.pdf"], { cwd });
  assert.equal(code, 1);
  assert.throws(() => sizeOf(cwd, "out.pdf"));
  await optimized(cwd, "in.pdf", "out.pdf", "--max-size", /the smallest is (.*?),/.exec(stderr)[1]);
  await refuse(["optimize", "in.pdf", "--max-size", "small", "-o", "x.pdf"], /"small" is not a file size/, { cwd });
});

Deno.test("links, tags, fields, conformance, encryption and signatures survive", async () => {
  const { key, certificate } = makeSigner("Clerk");
  const files = { "chapters.pdf": THREE_CHAPTERS, "form.pdf": EVERY_FIELD, "a.md": "# Plan\n\n[Up](#plan)" };
  const cwd = folderWith({ ...files, "key.pem": key + certificate });
  await optimized(cwd, "chapters.pdf", "out.pdf");
  const kinds = async (name) => {
    const { stdout } = await judge("qpdf", ["--json", "--json-key=qpdf", name], { cwd });
    return stdout.match(/"\/Link"|"\/(Alt|Title|V)": "[^"]*"/g).sort();
  };
  assert.deepEqual(await kinds("out.pdf"), await kinds("chapters.pdf"));

  await judge("qpdf", ["--encrypt", "", "owner", "256", "--print=none", "--", "form.pdf", "locked.pdf"], { cwd });
  await optimized(cwd, "locked.pdf", "out.pdf");
  assert.ok(sizeOf(cwd, "out.pdf") < sizeOf(cwd, "locked.pdf"));
  assert.match((await judge("qpdf", ["--show-encryption", "out.pdf"], { cwd })).stdout, /print low resolution: not/);
  assert.equal((await qpdfFields(join(cwd, "out.pdf"))).length, (await qpdfFields(join(cwd, "form.pdf"))).length);

  await succeed([
    "create",
    "a.md",
    "--title",
    "A",
    "--language",
    "en",
    "--conformance",
    "pdfa-4,pdfua-2",
    "-o",
    "a.pdf",
  ], { cwd });
  await succeed(["sign", "a.pdf", "--key", "key.pem", "-o", "signed.pdf"], { cwd });
  assert.match((await optimized(cwd, "signed.pdf", "out.pdf")).warnings[0], /is signed, so the output is a copy/);
  assert.deepEqual(Deno.readFileSync(join(cwd, "out.pdf")), Deno.readFileSync(join(cwd, "signed.pdf")));
  await optimized(cwd, "signed.pdf", "out.pdf", "--drop-signatures");
  assert.ok(sizeOf(cwd, "out.pdf") < sizeOf(cwd, "a.pdf"));
  for (const flavour of ["4", "ua2"]) await assertConforms(flavour, [join(cwd, "out.pdf")]);
});
