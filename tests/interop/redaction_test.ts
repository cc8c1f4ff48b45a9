import assert from "node:assert/strict";
import {
  assertGone,
  assertRestUntouched,
  assertSamePixels,
  decompressed,
  popplerText,
  qpdfFields,
} from "../support/edit_checks.ts";
import { area, edit, fileOf, FONTS, form, line, onePage } from "../support/edit_samples.ts";
import { stream, updated } from "../support/revisions.ts";
import { Session } from "../support/session.ts";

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
