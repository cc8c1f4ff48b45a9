import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import * as pdf from "../../../src/pdf/mod.ts";
import { bytesOf, textOf } from "../../support/revisions.ts";
import { seeded } from "../../support/seeded.ts";

const file = pdf.emptyPdf("2.0");
const decoded = (entries, data) => pdf.decodeStream(pdf.PDFRawStream.of(file.parse(`<<${entries}>>`), data));

Deno.test("strings are read in every encoding and with every escape", () => {
  const cases = {
    "(a\\(b\\)\\\\ (c) \\101\\7\\n\\q)": "a(b)\\ (c) A\x07\nq",
    "(one \\\r\nline)": "one line",
    "(\\200\\240\xe9)": "•€é",
    "<FEFF 5C71 D83D DE00>": "山😀",
    "<fffe715c>": "山",
    "<efbbbfe5b1b1>": "山",
    "<feff001b6a61001b5c71>": "山",
    "<414>": "A@",
    "/#e5#B1#b1#20#23": "山 #",
    "/caf#E9": "café",
  };
  for (const [syntax, text] of Object.entries(cases)) assert.equal(pdf.textOf(file.parse(syntax)), text, syntax);
});

Deno.test("any text survives as a string and as a name", () => {
  const random = seeded(2);
  const alphabet = [..."ab()\\#/<>[]% \r\n\t41éÿþ山😀"];
  for (let round = 0; round < 500; round++) {
    const text = Array.from({ length: random.int(1, 12) }, () => random.pick(alphabet)).join("");
    for (const object of [pdf.textString(text), pdf.textName(text)]) {
      assert.equal(pdf.textOf(file.parse(pdf.serialize(object))), text);
    }
  }
});

Deno.test("numbers are read as readers do, and written without exponents", () => {
  assert.equal(
    pdf.serialize(file.parse("[+1 -.5 4. --2 0.0000001 1 0 R 1 0 nonsense 1000000000000000000000 0 R]")),
    "[1 -0.5 4 -2 0.0000001 1 0 R 1 0 null null]",
  );
  assert.throws(() => pdf.serialize(file.makeDict({ A: NaN })), /too large to be written/);
});

Deno.test("each general filter is decoded, alone or chained", () => {
  assert.equal(textOf(decoded("/Filter/ASCII85Decode", bytesOf("9jqo^~>"))), "Man ");
  assert.equal(textOf(decoded("/Filter[/AHx/RL]", bytesOf("fe41 0042 80>"))), "AAAB");
  // The example in ISO 32000-2, 7.4.4.2.
  const lzw = Uint8Array.fromHex("800b6050220c0c8501");
  assert.deepEqual([...decoded("/Filter/LZWDecode", lzw)], [45, 45, 45, 45, 45, 65, 45, 45, 45, 66]);
  assert.throws(() => decoded("/Filter/DCTDecode", lzw), /DCTDecode/);
});

Deno.test("PNG and TIFF prediction is undone", () => {
  const undone = (parameters, bytes) => [
    ...decoded(`/Filter/FlateDecode/DecodeParms<<${parameters}>>`, deflateSync(Uint8Array.from(bytes))),
  ];
  assert.deepEqual(
    undone("/Predictor 15/Columns 2", [1, 10, 5, 2, 1, 255, 3, 1, 1, 4, 1, 1, 0, 9, 9]),
    [10, 15, 11, 14, 6, 11, 7, 12, 9, 9],
  );
  assert.deepEqual(undone("/Predictor 2/Columns 2/Colors 2", [1, 2, 3, 255, 5, 5, 1, 1]), [1, 2, 4, 1, 5, 5, 6, 6]);
  assert.deepEqual(undone("/Predictor 2/Columns 4/BitsPerComponent 4", [0x11, 0x1f]), [0x12, 0x32]);
  assert.deepEqual(undone("/Predictor 2/Columns 2/BitsPerComponent 16", [0, 255, 0, 1]), [0, 255, 1, 0]);
});
