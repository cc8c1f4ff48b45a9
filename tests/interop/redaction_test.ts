import assert from "node:assert/strict";
import {
  assertRestUntouched,
  assertSamePixels,
  assertSound,
  decompressed,
  popplerText,
  qpdfFields,
  spells,
} from "../support/edit_checks.ts";
import { area, edit, fileOf, FONTS, form, line, onePage } from "../support/edit_samples.ts";
import { greyPixels, judge } from "../support/judges.ts";
import { bytesOf, stream, textOf, updated } from "../support/revisions.ts";
import { dataUri, Session } from "../support/session.ts";

const SENTENCE = line("Dear Zorblatt, welcome");
const note = (entries) => ({
  page: "/Annots[10 0 R]",
  objects: { 10: `<</Type/Annot/Rect[200 20 280 40]${entries}>>` },
});
const xmp = (body) => ({
  catalog: "/Metadata 10 0 R",
  objects: {
    10: stream(
      '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">' +
        `<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" ${body}</rdf:Description></rdf:RDF></x:xmpmeta>`,
      "/Type/Metadata/Subtype/XML",
    ),
  },
});
const LAYER = { catalog: "/OCProperties<</OCGs[10 0 R]/D<</OFF[10 0 R]>>>>", resources: "/Properties<</L 10 0 R>>" };
const TYPE3 = "/Type/Font/Subtype/Type3/FontBBox[0 0 10 10]/FontMatrix[1 0 0 1 0 0]";

/** Places on a page where the word Zorblatt can be. */
const DRAWN = {
  "mid-line": onePage(SENTENCE),
  "kerned, spaced and scaled": onePage(
    "BT /F 12 Tf 1 Tc 4 Tw 80 Tz 20 150 Td [(Dear Zo)30(rbl)-20(att)5(, wel)]TJ (come)Tj ET",
  ),
  "shown by the quote operators": onePage(
    "BT /F 12 Tf 14 TL 20 150 Td (a Zorblatt b)' 2 1 (c Zorblatt d)\" (next)' ET",
  ),
  "placed a glyph at a time": onePage(
    `BT /F 12 Tf 20 150 Td ${[..."aZorblattb"].map((char) => `(${char})Tj 7 0 TD`).join(" ")} (c)' ET`,
  ),
  "hyphenated over a line end": onePage("BT /F 12 Tf 14 TL 20 150 Td (Dear Zor-)Tj (blatt, welcome)' ET"),
  "drawn out of order": onePage(line("blatt, welcome", 67.35) + line("Elsewhere", 20, 50) + line("Dear Zor")),
  "letter-spaced": onePage(
    `BT /F 12 Tf 20 150 Td [${[..."ZORBLATT"].map((char) => `(${char})-400`).join("")}]TJ ET ${line("stays", 20, 50)}`,
  ),
  "in the cells of a comb": onePage(
    [..."Zorblatt"].map((char, at) => line(char, 20 + 28 * at)).join("") + line("stays", 20, 50),
  ),
  "split by a space of no width": onePage("BT /F 12 Tf -3.336 Tw 20 150 Td (Zorb latt) Tj ET"),
  "rotated": onePage(`q 0 1 -1 0 250 0 cm ${SENTENCE}Q`),
  "on a turned and cropped page": onePage(SENTENCE, { page: "/Rotate 90/CropBox[10 20 280 190]" }),
  "in a spot colour": onePage(`/S cs 1 scn 20 20 50 50 re f ${SENTENCE}`, {
    resources: "/ColorSpace<</S[/Separation/Gold/DeviceRGB<</FunctionType 2/Domain[0 1]/N 1/C0[1 1 1]/C1[.8 .6 0]>>]>>",
  }),
  "in a form with a matrix, drawn twice": onePage("/X Do 1 0 0 1 0 -60 cm /X Do", {
    resources: "/XObject<</X 10 0 R>>",
    objects: { 10: form(SENTENCE, "/Matrix[1.2 0 0.2 1 -20 10]") },
  }),
  "in a form that borrows its font": onePage("/F 12 Tf /X Do", {
    resources: "/XObject<</X 10 0 R>>",
    objects: { 10: stream("BT 20 150 Td (Dear Zorblatt, hello) Tj ET", "/Subtype/Form/BBox[0 0 300 200]") },
  }),
  "in a form that nothing draws": onePage(line("Hello"), {
    resources: "/XObject<</X 10 0 R>>",
    objects: { 10: form(SENTENCE) },
  }),
  "split over content streams": onePage("BT /F 12 Tf 20 150 Td (Dear Zor) Tj", {
    objects: {
      3: `<</Type/Page/Parent 2 0 R/Contents[4 0 R 10 0 R]/Resources<<${FONTS}>>>>`,
      10: stream("(blatt, hi) Tj ET"),
    },
  }),
  "after unbalanced saves": onePage(`q 2 0 0 2 0 -150 cm 1 0 0 rg q ${SENTENCE}`),
  "under /ActualText that agrees": onePage(
    `/Span<</ActualText(Dear Zorblatt, welcome)>>BDC ${SENTENCE}EMC ${line("stays", 20, 50)}`,
  ),
  "only in /ActualText": onePage(`/Span<</ActualText(Zorblatt)>>BDC ${line("#$%&")}EMC ${line("stays", 20, 50)}`),
  "in named /ActualText over a drawing": onePage(`/Span/A BDC 20 100 60 20 re f EMC ${line("stays")}`, {
    resources: "/Properties<</A<</ActualText(Zorblatt)>>>>",
  }),
  "invisible": onePage(`q 3 Tr ${line("Zorblatt", 20, 50)}Q ${line("stays")}`),
  "clipped away": onePage(`q 0 0 1 1 re W n ${line("Zorblatt", 20, 50)}Q ${line("stays")}`),
  "off the page": onePage(line("Zorblatt", -500, -500) + line("stays")),
  "in a hidden layer": onePage(`/OC/L BDC ${line("Zorblatt", 20, 50)}EMC ${line("stays")}`, {
    ...LAYER,
    objects: { 10: "<</Type/OCG/Name(Zorblatt)>>" },
  }),
  "in a soft mask": onePage("/G gs 1 0 0 rg 0 0 300 200 re f", {
    resources: "/ExtGState<</G<</SMask<</S/Alpha/G 10 0 R>>>>>>",
    objects: { 10: form(SENTENCE, "/Group<</S/Transparency>>") },
  }),
  "in a Type 3 font": onePage(`BT /T 1 Tf 20 150 Td (aZorblattb) Tj ET`, {
    resources: "/Font<</T 10 0 R>>",
    objects: {
      10: `<<${TYPE3}/FirstChar 90/LastChar 116/Widths[${"10 ".repeat(27)}]` +
        `/Encoding<</Differences[${[..."Zablort"].map((char) => `${char.charCodeAt(0)}/${char}`).join(" ")}]>>` +
        `/CharProcs<<${[..."Zablort"].map((char) => `/${char} 11 0 R`).join("")}>>>>`,
      11: stream("10 0 0 0 8 10 d1 0 0 8 10 re f"),
    },
  }),
  "in a comment and a stray operand": onePage(`% Zorblatt\n(Zorblatt) q Q ${line("stays")}(Zorblatt)`),
  "in a stamp's appearance": onePage(line("stays"), {
    page: "/Annots[10 0 R]",
    objects: {
      10: "<</Subtype/Stamp/Rect[0 0 150 100]/AP<</N 11 0 R/D 12 0 R>>>>",
      11: form(SENTENCE),
      12: form(SENTENCE),
    },
  }),
};

/** These show in many places, nowhere, or where poppler makes out no words. */
const UNPLACED = {
  "of size zero": onePage(`BT /F 0 Tf (Zorblatt) Tj ET ${line("stays")}`),
  "on a slant": onePage(`q 0.8 0.6 -0.6 0.8 120 -90 cm ${SENTENCE}Q`),
  "in a pattern": onePage("/Pattern cs /P scn 0 0 300 200 re f", {
    resources: "/Pattern<</P 10 0 R>>",
    objects: {
      10: stream(
        line("a Zorblatt", 0, 5),
        `/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 70 20]/XStep 70/YStep 20/Resources<<${FONTS}>>`,
      ),
    },
  }),
  "in a Type 3 glyph": onePage("BT /T 1 Tf (a) Tj ET", {
    resources: "/Font<</T 10 0 R>>",
    objects: {
      10:
        `<<${TYPE3}/FirstChar 97/LastChar 97/Widths[10]/Encoding<</Differences[97/a]>>/CharProcs<</a 11 0 R>>/Resources<<${FONTS}>>>>`,
      11: stream(`10 0 d0 ${SENTENCE}`),
    },
  }),
};

/** Places outside the page's content. */
const STORED = {
  "in /Info, as a value and a key": {
    trailer: "/Info 10 0 R",
    objects: { 10: "<</Title(On Zorblatt)/Zorblatt(x)/Author<FEFF005A006F00720062006C006100740074>>>" },
  },
  "in XMP": xmp('dc:source="Zorblatt"><!-- Zorblatt --><dc:title>On Zorbl&#97;tt</dc:title>'),
  "in XMP that is not well-formed": xmp("><dc:title>Zorblatt</dc:oops>"),
  "in a note": note("/Subtype/Text/Contents(Ask Zorblatt)/T(Zorblatt)/RC(<p>Zor<b>blatt</b></p>)"),
  "in a link": note("/Subtype/Link/Border[0 0 0]/A<</S/URI/URI(https://example.com/%5Aorblatt)>>"),
  "in an attachment": {
    catalog: "/Names<</EmbeddedFiles<</Names[(a)10 0 R]>>>>/AF[10 0 R]",
    objects: { 10: "<</Type/Filespec/F(a.txt)/EF<</F 11 0 R>>>>", 11: stream("Zorblatt") },
  },
  "in the outline and its destination": {
    catalog:
      "/Outlines 10 0 R/Names<</Dests<</Names[(A)[3 0 R/Fit](Zorblatt)[3 0 R/Fit]]>>>>/Dests<</Zorblatt[3 0 R/Fit]>>",
    objects: { 10: "<</First 11 0 R/Last 11 0 R>>", 11: "<</Title(Zorblatt)/Parent 10 0 R/Dest/Zorblatt>>" },
  },
  "in a page label": { catalog: "/PageLabels<</Nums[0<</P(Zorblatt-)/S/D>>]>>" },
  "in scripts": {
    catalog:
      "/OpenAction<</S/JavaScript/JS(alert\\('\\\\u005Aorblatt'\\))>>/Names<</JavaScript<</Names[(a)<</S/JavaScript/JS 10 0 R>>]>>>>",
    objects: { 10: stream("var who = 'Zorblatt';") },
  },
  "in XFA": { catalog: "/AcroForm<</Fields[]/XFA 10 0 R>>", objects: { 10: stream("<data>Zorblatt</data>") } },
  "in tags": { catalog: "/StructTreeRoot<</K<</S/Figure/Alt(Zorblatt)/T(Zorblatt)/ID(Zorblatt)>>>>" },
  "in a thumbnail and private data": {
    page: "/Thumb 10 0 R/PieceInfo<</App<</Private(Zorblatt)>>>>/Own 11 0 R",
    objects: {
      10: stream("Zorblatt", "/Width 8/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray"),
      11: stream("Zorblatt"),
    },
  },
  "on a deleted page that a link still names": {
    catalog: "/OpenAction[10 0 R/Fit]",
    objects: { 10: "<</Type/Page/Contents 11 0 R>>", 11: stream(SENTENCE) },
  },
};

async function assertGone(path) {
  await assertSound(path);
  assert.ok(!spells(await decompressed(path), "orblatt"), "it is in an object");
  const mupdf = (await judge("mutool", ["draw", "-q", "-F", "text", "-o", "-", path])).stdout;
  for (const text of [await popplerText(path), mupdf]) assert.doesNotMatch(text.replace(/\s/g, ""), /zor|blatt/i);
}

Deno.test("a term goes from wherever it is, and nothing else changes", async (t) => {
  await using server = await Session.start();
  const stored = Object.entries(STORED).map(([name, parts]) => [name, onePage(line("stays"), parts)]);
  const revised = updated(onePage(SENTENCE), { 4: stream(line("stays")) });
  for (const [name, pdf] of [...Object.entries({ ...DRAWN, ...UNPLACED, "in an old revision": revised }), ...stored]) {
    await t.step(name, async () => {
      const { before, after, redactions } = await edit(server, "redact_pdf", pdf, { terms: ["zorblatt"] });
      await assertGone(after);
      if (name.includes("/ActualText that")) return assert.match(await popplerText(after), /Dear[^]*, welcome/);
      if (!(name in UNPLACED)) await assertRestUntouched(before, after, redactions);
    });
  }
});

Deno.test("an address goes from the page, the title, XMP and a mailto link", async () => {
  await using server = await Session.start();
  const { catalog, objects } = xmp("><dc:creator>ada@example.com</dc:creator>");
  const pdf = onePage(line("Write to ada@example.com today"), {
    catalog,
    page: "/Annots[<</Subtype/Link/Rect[0 0 9 9]/A<</S/URI/URI(mailto:ada%40example.com)>>>>]",
    trailer: "/Info 11 0 R",
    objects: { ...objects, 11: "<</Title(For ada@example.com)>>" },
  });
  const { after, redactions } = await edit(server, "redact_pdf", pdf, { types: ["email"] });
  assert.deepEqual(redactions.map(({ where }) => where).sort(), [
    "XMP metadata",
    "document information",
    "link",
    "page",
  ]);
  assert.doesNotMatch(await decompressed(after), /example\.com/);
  assert.match(await popplerText(after), /Write to\s+today/);
});

Deno.test("a field's value is masked, and an appearance that spells it otherwise is blacked out", async () => {
  await using server = await Session.start();
  const field = (name, look) =>
    `<</Subtype/Widget/FT/Tx/T(${name})/V(Mr Zorblatt)/Rect[0 0 300 200]/AP<</N ${look} 0 R>>>>`;
  const pdf = onePage("", {
    page: "/Annots[10 0 R 11 0 R]",
    catalog: "/AcroForm<</Fields[10 0 R 11 0 R]>>",
    objects: {
      10: field("a", 12),
      11: field("b", 13),
      12: form(line("Mr Zorblatt")),
      13: form(line("Mr Zorbl", 20, 50)),
    },
  });
  const { after } = await edit(server, "redact_pdf", pdf, { terms: ["Zorblatt"] });
  await assertGone(after);
  assert.deepEqual((await qpdfFields(after)).map(({ value }) => value), ["Mr ***", "Mr ***"]);
});

Deno.test("a watermark goes without a box over the text that stays", async () => {
  await using server = await Session.start();
  const body = [150, 135, 120, 105].map((y) => line("The body of the letter stays legible", 20, y)).join("");
  const pdf = onePage(`q 0.9 g BT /F 60 Tf 20 110 Td (Zorblatt) Tj ET Q ${body}`);
  const { after } = await edit(server, "redact_pdf", pdf, { terms: ["Zorblatt"] });
  await assertSamePixels(fileOf(onePage(body)), after);
});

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

Deno.test("an area takes the drawings, text, annotations and descriptions under it", async () => {
  await using server = await Session.start();
  const signature = "10 30 m 105 60 l 111.11 77.77 122.22 41.11 133.33 60 c 144.44 70 l 175 60 l 290 90 l S";
  const content = `0.9 g 0 0 300 200 re f 0 g ${signature} 155.55 50 5 5 re f /Figure<</MCID 0>>BDC ${
    line("Zorblatt", 110, 85)
  }EMC ${line("stays")}`;
  const pdf = onePage(content, {
    page: "/Annots[10 0 R]",
    catalog: "/AcroForm<</Fields[10 0 R]>>/StructTreeRoot<</K<</S/Figure/Pg 3 0 R/K 0/Alt(A signature)>>>>",
    trailer: "/Info 11 0 R",
    objects: { 10: "<</Subtype/Widget/FT/Tx/T(pin)/V(4711)/Rect[110 42 150 52]>>", 11: "<</Title(About Zorblatt)>>" },
  });
  const { before, after, redactions } = await edit(server, "redact_pdf", pdf, { areas: [area(100, 40, 180, 100)] });
  await assertGone(after);
  await assertRestUntouched(before, after, redactions);
  assert.doesNotMatch(await decompressed(after), /111\.11|133\.33|144\.44|155\.55|\(4711\)|A signature/);
});
