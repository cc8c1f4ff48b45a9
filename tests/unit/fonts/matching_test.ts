import assert from "node:assert/strict";
import { bestFaces } from "../../../src/fonts/face.ts";
import { latinBreaks } from "../../../src/fonts/latin_breaks.ts";
import { openTypesetter } from "../../../src/fonts/typesetter.ts";
import { readAsset } from "../../../src/host/assets.ts";
import { INITIAL_STYLE } from "../../../src/model/computed_style.ts";

const styled = (fontFamily, more = {}) => ({ ...INITIAL_STYLE, fontFamily, ...more });

/** A rule for one of the bundled files. `reads` counts how often it is read. */
function rule(family, file, more = {}) {
  const face = { family, italic: false, features: "", reads: 0, ...more };
  face.sources = [{ name: file, read: () => (face.reads++, readAsset(`fonts/${file}.ttf`)) }];
  return face;
}

async function open(options = {}) {
  const warnings = [];
  const families = options.faces?.map(({ family }) => family);
  const typesetter = await openTypesetter(
    { texts: () => [], embed: false, fontPaths: [], families, warn: (message) => warnings.push(message), ...options },
  );
  const cut = (text, style) =>
    typesetter.analyse(text).pieces(0, text.length, style).map((piece) => ({
      ...piece,
      text: text.slice(piece.start, piece.end),
    }));
  return { ...typesetter, warnings, cut };
}

Deno.test("weights are matched in the order of CSS Fonts 4", () => {
  const cases = [[400, [300, 500], 500], [400, [300, 600], 300], [500, [400, 600], 400], [300, [100, 400], 100]];
  cases.push([300, [400, 900], 400], [600, [500, 900], 900], [700, [400, 600], 600], [450, [400, 500], 500]);
  for (const [wanted, offered, chosen] of cases) {
    const faces = offered.map((weight) => ({ weight: [weight, weight], italic: false }));
    assert.deepEqual(bestFaces(faces, wanted, false, 100).map(({ weight }) => weight[0]), [chosen], `${wanted}`);
  }
});

Deno.test("width counts before slant, and slant before weight", () => {
  const face = (name, stretch, italic, weight) => ({
    name,
    stretch: [stretch, stretch],
    italic,
    weight: [weight, weight],
  });
  const faces = [face("narrow", 75, true, 700), face("slanted", 100, true, 400), face("bold", 100, false, 700)];
  const best = (stretch) => bestFaces([...faces, face("wide", 125, false, 400)], 700, true, stretch)[0].name;
  assert.deepEqual([99, 100, 101].map(best), ["narrow", "slanted", "wide"]);
});

Deno.test("a family list gives its first available family, and warns where the author's choice is lost", async () => {
  for (
    const [list, name, warned] of [
      [["Brand", "Arial", "serif"], "Helvetica"],
      [["system-ui", "Brand"], "Helvetica"],
      [["Consolas", "monospace"], "Courier"],
      [["Brand", "sans-serif"], "Helvetica", "Brand"],
      [["constructor"], "Times-Roman", "constructor"],
      [["Verdana"], "Helvetica", "Verdana"],
    ]
  ) {
    const { primaryFont, warnings } = await open({ families: list });
    assert.equal(primaryFont(styled(list)).name, name);
    assert.deepEqual(warnings.map((warning) => warning.split('"')[1]), warned ? [warned] : []);
  }
});

Deno.test("the standard fonts have their embedded twins' metrics", async () => {
  const [plain, embedded] = [await open(), await open({ embed: true })];
  for (const family of ["sans-serif", "serif", "monospace"]) {
    assert.deepEqual(plain.primaryFont(styled([family])).metrics, embedded.primaryFont(styled([family])).metrics);
  }
});

Deno.test("unicode-range shares a family's text among its rules, and an unused rule is never read", async () => {
  const faces = [
    rule("Mixed", "Tinos-Regular"),
    rule("Mixed", "Cousine-Regular", { unicodeRanges: [[0x30, 0x39]] }),
    rule("Mixed", "Arimo-Regular", { unicodeRanges: [[0x400, 0x4ff]] }),
    rule("Mixed", "Arimo-Bold", { weight: [700, 700] }),
  ];
  const pieces = (await open({ faces })).cut("No 42.", styled(["MIXED"]));
  assert.deepEqual(pieces.map(({ text, font }) => `${text}|${font.name.split("-")[0]}`), [
    "No |Tinos",
    "42|Cousine",
    ".|Tinos",
  ]);
  assert.deepEqual(faces.map(({ reads }) => reads), [1, 1, 0, 0]);
});

Deno.test("a face that is offered as bold is not made bolder", async () => {
  const faces = [rule("Offered", "Tinos-Regular", { weight: [400, 700] }), rule("Plain", "Tinos-Regular")];
  const { primaryFont } = await open({ faces });
  assert.deepEqual(faces.map(({ family }) => primaryFont(styled([family], { fontWeight: 700 })).bold), [true, false]);
});

Deno.test("a damaged source is named, and the next one is used", async () => {
  const sources = [{ local: "Nowhere" }, { name: "a.woff2", read: () => new Uint8Array(99) }, { local: "Arial Bold" }];
  const { primaryFont, warnings } = await open({ faces: [{ family: "A", italic: false, features: "", sources }] });
  assert.equal(primaryFont(styled(["A"])).name, "Arimo-Bold");
  assert.match(warnings.join(), /^the font a.woff2 is damaged.*not used for "A"$/);
});

Deno.test("small capitals are imitated for the lower-case letters alone", async () => {
  const pieces = (await open()).cut("McCoy 3", styled(["serif"], { fontFeatures: "smcp=1" }));
  assert.deepEqual(pieces.filter((piece) => piece.imitatesSmallCaps).map(({ text }) => text), ["c", "oy"]);
});

Deno.test("kerning can be turned off, in standard and in embedded fonts", async () => {
  for (const embed of [false, true]) {
    const { cut } = await open({ embed });
    const width = (text, fontFeatures) => {
      const [{ font, features }] = cut(text, styled(["serif"], { fontFeatures }));
      return font.shape(text, false, features).width;
    };
    assert.equal(width("AV", "kern=0"), width("A", "") + width("V", ""));
    assert.ok(width("AV", "") < width("AV", "kern=0"));
  }
});

Deno.test("a spaced letter keeps its marks", async () => {
  const text = "q\u0323\u0307x";
  const [{ font, features }] = (await open({ embed: true })).cut(text, styled(["serif"], { letterSpacing: 2 }));
  assert.deepEqual(font.shape(text, false, features).glyphs.map((glyph) => glyph.text), [text.slice(0, 3), "x"]);
});

Deno.test("an override runs Latin text from right to left in a standard font", async () => {
  const { font, level } = (await open()).cut("\u202e(ab\u202c", styled(["serif"])).find(({ level }) => level);
  assert.equal(level, 1);
  assert.equal(String.fromCharCode(...font.shape("(ab", true).glyphs.map(({ id }) => id)), "ba)");
});

Deno.test("a line may end at a soft hyphen, at a zero-width space and around an inline box", () => {
  assert.deepEqual(latinBreaks("a\xadb\u200bc\ufffcd(\ufffc),"), [2, 4, 5, 6, 11]);
});
