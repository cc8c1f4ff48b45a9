// After a redaction, a font holds the glyphs of the text that stays and no others. MuPDF and poppler are the judges.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { overwrite, reachableSlots } from "../../src/edit/objects/reachable.ts";
import { decodeStream, openPdf, rewrite } from "../../src/pdf/mod.ts";
import { assertRestUntouched, assertSamePixels, assertSound, boxesOn, decompressed } from "../support/edit_checks.ts";
import { area, edit, fileOf, onePage } from "../support/edit_samples.ts";
import { type1 } from "../support/font_files.ts";
import { assertConforms, judge } from "../support/judges.ts";
import { folderWith, ROOT, succeed } from "../support/program.ts";
import { bytesOf, stream, textOf } from "../support/revisions.ts";
import { Session } from "../support/session.ts";

/** They have no letter in common, and the accented letter is built of two glyphs that are not shown alone. */
const [SECRET, REST] = ["Zqxjw", "a cold café"];
const CONTENT = `BT /T 20 Tf 20 150 Td (${SECRET}) Tj 0 -50 Td (${REST}) Tj ET`;

function withFont(font, objects, options = {}) {
  return onePage(CONTENT, { resources: "/Font<</T 10 0 R>>", objects: { 10: font, ...objects }, ...options });
}

function simpleFont(subtype, key, program, options = {}, name = "Sample") {
  return withFont(
    `<</Type/Font/Subtype/${subtype}/BaseFont/${name}/Encoding/WinAnsiEncoding/FirstChar 0/LastChar 255` +
      `/Widths[${"600 ".repeat(256)}]/FontDescriptor 11 0 R>>`,
    {
      11: `<</Type/FontDescriptor/FontName/${name}/Flags 32/FontBBox[0 -200 1000 900]/${key} 12 0 R>>`,
      12: stream(program),
    },
    options,
  );
}

const TINOS = textOf(Deno.readFileSync(join(ROOT, "assets/fonts/Tinos-Regular.ttf")));

async function typeset(...flags) {
  const cwd = folderWith({ "a.typ": `#set document(title: "T")\n${SECRET}\n\n${REST}` });
  await judge("typst", ["compile", "--ignore-system-fonts", ...flags, "a.typ"], { cwd });
  return Deno.readFileSync(join(cwd, "a.pdf"));
}

async function created() {
  const options = { stdin: `${SECRET}\n\n${REST}` };
  return (await succeed(["create", "-", "--title", "T", "--conformance", "pdfa-4", "-o", "-"], options)).bytes;
}

const throughCairo = async (pdf) => (await judge("pdftocairo", ["-pdf", fileOf(pdf), "-"])).bytes;

const programsIn = (file) =>
  [...reachableSlots(file)].filter(({ key }) => /^FontFile/.test(key)).map(({ value }) => value);

async function outlinesDrawn(path) {
  const { stdout } = await judge("mutool", ["draw", "-q", "-F", "svg", "-o", "-", path]);
  return new Set([...stdout.matchAll(/<path id="font_\w+" d="([^"]+)"/g)].map(([, outline]) => outline));
}

/** The input with the output's font program, which must then have nothing to draw the secret with. */
function grafted(pdf, redacted) {
  const file = openPdf(pdf), [old, ...others] = programsIn(file), [fresh] = programsIn(openPdf(redacted));
  assert.deepEqual(others, []);
  overwrite(old, file.makeStream(old.dict, decodeStream(fresh)));
  return fileOf(rewrite(file));
}

const SAMPLES = {
  "a whole TrueType font": () => simpleFont("TrueType", "FontFile2", TINOS),
  "a TrueType subset": async () => throughCairo(await created()),
  "TrueType by CID": created,
  "CFF by name": async () => throughCairo(await typeset()),
  "CFF by CID": typeset,
  "Type 1": () => simpleFont("Type1", "FontFile", type1(SECRET)),
};

Deno.test("glyphs that only removed text used are gone, and the rest looks the same", async (t) => {
  await using server = await Session.start();
  for (const [name, make] of Object.entries(SAMPLES)) {
    await t.step(name, async () => {
      const pdf = await make();
      const { before, after, bytes, warnings, redactions } = await edit(server, "redact_pdf", pdf, { terms: [SECRET] });
      assert.deepEqual(warnings, []);
      await assertSound(after);
      await assertRestUntouched(before, after, redactions);
      const [old, kept, left] = await Promise.all([before, after, grafted(pdf, bytes)].map(outlinesDrawn));
      assert.equal(old.size, kept.size + SECRET.length);
      assert.ok(left.size <= kept.size + 1, "more is left than the glyph for missing characters");
      assert.doesNotMatch(await decompressed(after), /> *<00(5a|71|78|6a|77)>/i, "/ToUnicode has a letter of it");
    });
  }
});

Deno.test("a Type 3 font loses procedures, names and widths, also to an area", async () => {
  const names = [...SECRET, ..."acoldf"], procedure = (n) => stream(`600 0 d0 0 0 500 ${301 + n} re f`);
  const pdf = withFont(
    "<</Type/Font/Subtype/Type3/FontBBox[0 0 500 500]/FontMatrix[.001 0 0 .001 0 0]/FirstChar 0/LastChar 255" +
      `/Widths[${"600 ".repeat(256)}]/CharProcs<<${names.map((name, n) => `/${name} ${20 + n} 0 R`).join("")}>>` +
      `/Encoding<</Differences[${names.map((name) => `${name.charCodeAt(0)}/${name} `).join("")}]>>>>`,
    Object.fromEntries(names.map((_, n) => [20 + n, procedure(n)])),
  );
  await using server = await Session.start();
  const { before, after, redactions } = await edit(server, "redact_pdf", pdf, { areas: [area(10, 140, 200, 180)] });
  await assertSamePixels(before, after, { except: boxesOn(1, redactions) });
  const objects = await decompressed(after);
  assert.deepEqual(objects.match(/(?<=500 )3\d\d(?= re)/g).sort(), ["306", "307", "308", "309", "310", "311"]);
  assert.doesNotMatch(objects, /\/[Zqxjw]\s/);
  assert.equal(objects.match(/^\s+600$/gm).length, new Set(REST).size);
});

Deno.test("a form's whole font stays whole, for what is typed later", async () => {
  const pdf = simpleFont("TrueType", "FontFile2", TINOS, {
    catalog: "/AcroForm<</Fields[]/DR<</Font<</T 10 0 R>>>>>>",
  });
  await using server = await Session.start();
  const { bytes, warnings } = await edit(server, "redact_pdf", pdf, { terms: [SECRET] });
  assert.deepEqual(warnings, []);
  assert.ok(Buffer.from(bytesOf(TINOS)).equals(decodeStream(programsIn(openPdf(bytes))[0])));
});

Deno.test("a font that cannot be subset is warned of", async () => {
  await using server = await Session.start();
  for (const program of ["no font at all", TINOS.slice(0, 200)]) {
    const { warnings } = await edit(server, "redact_pdf", simpleFont("TrueType", "FontFile2", program), {
      terms: [SECRET],
    });
    assert.match(warnings.join(), /the font Sample could not be subset/);
  }
});

Deno.test("PDF/A stays PDF/A", async () => {
  await using server = await Session.start();
  const inputs = { "1b": typeset("--pdf-standard", "a-1b"), "2b": typeset("--pdf-standard", "a-2b"), 4: created() };
  for (const [flavour, pdf] of Object.entries(inputs)) {
    await assertConforms(flavour, [(await edit(server, "redact_pdf", await pdf, { terms: [SECRET] })).after]);
  }
});
