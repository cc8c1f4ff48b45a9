import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { unwrap } from "../../../src/analyze/plain_text.ts";
import { assembleFont, bytesOf, tablesOf } from "../../../src/fonts/sfnt.ts";
import { readAsset } from "../../../src/host/assets.ts";
import { lines, stream, text } from "../../support/drawn_pdf.ts";
import { segmentsOf, textOf } from "../../support/reading.ts";

const PROSE = [
  "The parties agree that the goods will be delivered to the harbour",
  "store before the end of March, and that payment falls due thirty",
  "days after delivery. Any dispute about the quality of the goods",
  "must be raised in writing within ten days of the date on which",
  "they were counted at the store by the staff of the buyer, who will",
  "sign for them.",
];

function withFont(font) {
  return { objects: { resources: `<</Font<</F ${font}>>>>` } };
}

Deno.test("numbers in the margin come after the text, on either side and at any step", async () => {
  const every = lines(30, 100, ["1", "2", "3", "4", "5", "6"]);
  const second = [2, 4, 6].map((number) => text(400, 88 + 12 * number, `${number}`)).join("");
  assert.equal(await textOf(every + lines(60, 100, PROSE)), `${PROSE.join("\n")}\n\n1, 2, 3, 4, 5, 6`);
  assert.equal(await textOf(lines(60, 100, PROSE) + second), `${PROSE.join("\n")}\n\n2, 4, 6`);
  const [segments] = await segmentsOf([every + lines(60, 100, PROSE)]);
  assert.deepEqual(segments.map(({ type }) => type), ["paragraph", "line_numbers"]);
});

Deno.test("pleading paper's numbers are found beside short lines too", async () => {
  const numbers = Array.from({ length: 28 }, (_, i) => `${i + 1}`);
  const read = await textOf(lines(30, 100, numbers) + lines(60, 124, ["SUPERIOR COURT", "County of Kent"]));
  assert.equal(read, `SUPERIOR COURT\nCounty of Kent\n\n${numbers.join(", ")}`);
});

Deno.test("a table's or a list's own numbers stay with their rows", async () => {
  const numbers = lines(30, 100, ["1", "2", "3", "4", "5", "6"]);
  const headed = text(28, 88, "No.") + text(60, 88, "Remark") + numbers + lines(60, 100, PROSE);
  assert.match(await textOf(headed), /^2\sstore before/m);
  assert.match(await textOf(numbers + lines(60, 100, ["Oak", "Elm", "Ash", "Yew", "Fir", "Box"])), /^2\sElm/m);
  const items = [1, 2, 3].map((n) => text(30, 76 + 24 * n, `${n}`)).join("") + lines(60, 100, PROSE);
  assert.match(await textOf(items), /^2\sdays after/m);
});

Deno.test("a tilted layer of text reads line by line, whether or not its words lean", async () => {
  for (const [degrees, leans] of [[1.5, true], [-2, true], [2.5, false], [0.6, false], [8, true]]) {
    const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio(degrees * Math.PI / 180));
    const words = PROSE.flatMap((line, row) =>
      [...line.matchAll(/\S+/g)].map(({ index, 0: word }) => {
        const [along, below] = [6 * index, 13 * row];
        const [x, y] = [60 + cos * along + sin * below, 200 - sin * along + cos * below];
        return text(+x.toFixed(2), +y.toFixed(2), `${word} `, { font: "mono", angle: leans ? degrees : 0 });
      })
    );
    assert.equal(await textOf(`3 Tr ${words.join("")}`), PROSE.join("\n"), `${degrees}`);
  }
});

Deno.test("TeX's accents join their letters, also when raised or as wide as the letter", async () => {
  const content = `BT /F 11 Tf 50 700 Td [(Dvo\\317)333(r)-55(\\302)388(ak)] TJ ET
    BT /F 11 Tf 50 686 Td (the witness) Tj 53.5 2.5 Td (\\302) Tj -1.53 -2.5 Td (Emile Roux, in person) Tj ET`;
  const font = withFont("<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>");
  assert.equal(await textOf(content, font), "Dvořák\nthe witness Émile Roux, in person");
});

Deno.test("a stroke through a relation negates it, and a slash beside one does not", async () => {
  const content = `BT /F 11 Tf 50 700 Td [(x =)420(/)-140( y, a =)420(\\001)-140( b, c /= 2)] TJ ET`;
  const font = withFont("<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding<</Differences[1/slash]>>>>");
  assert.equal(await textOf(content, font), "x ≠ y, a ≠ b, c /= 2");
});

Deno.test("a narrow space made by kerning parts words, and even letter spacing does not", async () => {
  assert.equal(await textOf("BT /mono 20 Tf 50 700 Td [(for)-190(Windows)] TJ ET"), "for Windows");
  assert.equal(await textOf("BT /mono 20 Tf 3.8 Tc 50 700 Td (Windows) Tj ET"), "Windows");
});

Deno.test("a compound keeps its hyphen at a line end, and a broken word loses it", () => {
  const joined = (broken) => unwrap(broken.split("|").map((text) => ({ text, wraps: true })));
  for (const kept of ["third-|party", "well-|known", "self-|contained", "state-of-|the-art", "machine-|readable"]) {
    assert.equal(joined(kept), kept.replace("|", ""));
  }
  for (const lost of ["under-|stand", "frame-|work", "self-con-|tained", "pay-|able", "Ver-|trag", "sub-|routine"]) {
    assert.equal(joined(lost), lost.replace("-|", ""));
  }
});

Deno.test("a symbolic font with only a Macintosh cmap is read by its own encoding", async () => {
  const tables = tablesOf(readAsset("fonts/Cousine-Regular.ttf"));
  const cmap = Uint8Array.from([0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 12, 0, 0, 1, 6, 0, 0, ...Array(256).fill(40)]);
  const kept = ["head", "hhea", "maxp", "hmtx", "loca", "glyf"].map((tag) => [tag, bytesOf(tables(tag))]);
  const program = stream(
    Buffer.from(assembleFont({ ...Object.fromEntries(kept), cmap })).toString("hex"),
    "/Filter/ASCIIHexDecode",
  );
  for (const [encoding, code] of [["WinAnsi", "\\351"], ["MacRoman", "\\216"]]) {
    const { objects } = withFont(`<</Type/Font/Subtype/TrueType/BaseFont/Own/Encoding/${encoding}Encoding
      /FontDescriptor<</Type/FontDescriptor/FontName/Own/Flags 4/FontFile2 @program>>>>`);
    assert.equal(
      await textOf(`BT /F 10 Tf 50 700 Td (Dur${code}e) Tj ET`, { objects: { ...objects, program } }),
      "Durée",
    );
  }
});
