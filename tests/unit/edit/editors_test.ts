import assert from "node:assert/strict";
import { Failure } from "../../../src/base/failure.ts";
import { inOnePiece } from "../../../src/base/output.ts";
import { assemblePdf } from "../../../src/edit/assemble/assemble_pdf.ts";
import { fillForm } from "../../../src/edit/forms/fill_form.ts";
import { redactPdf } from "../../../src/edit/redact/redact_pdf.ts";
import { checkStructure } from "../../../src/pdf/mod.ts";
import { finderFor } from "../../../src/tools/editing/finder.ts";
import { EVERY_FIELD, form, line, onePage, THREE_CHAPTERS } from "../../support/edit_samples.ts";
import { bytesOf, stream, textOf } from "../../support/revisions.ts";
import { seeded } from "../../support/seeded.ts";

const ROUNDS = 150;
const job = { isolated: false, signal: new AbortController().signal, progress() {}, warn() {} };
const AREA = { pageIndex: 0, box: { left: 90, top: 40, right: 150, bottom: 110 } };

const redact = async (bytes, terms = ["alpha"]) =>
  (await redactPdf(job, { bytes }, { terms, types: [], areas: [AREA], finder: finderFor(terms, []) })).bytes;
const pick = async (bytes) =>
  inOnePiece((await assemblePdf(job, [{ input: { bytes, name: "a" }, pages: "last,1,1", rotate: 90 }])).output);
const fill = (flatten) => (bytes) =>
  fillForm(job, { bytes }, new Map([["zip", "12"], ["size", "large"], ["days", ["Tue"]]]), { flatten, fontPaths: [] })
    .then(inOnePiece);

const BUSY = onePage(
  `/G gs /Span<</ActualText(Alpha)>>BDC ${
    line("Alpha beta")
  }EMC /X Do /Pattern cs /P scn 80 80 m 100 100 110 120 120 100 c 200 90 l W f ` +
    "q 50 0 0 50 100 100 cm /I Do BI /W 2/H 2/CS/G/BPC 8 ID abcd EI Q BT /C 9 Tf [<00410042> 5]TJ ET",
  {
    resources:
      "/Font<</F 5 0 R/C 13 0 R>>/XObject<</X 10 0 R/I 11 0 R>>/Pattern<</P 12 0 R>>/ExtGState<</G<</ca 1/SMask<</S/Alpha/G 10 0 R>>>>>>",
    objects: {
      10: form(line("an alpha"), "/Matrix[1 0 0 1 0 -9]"),
      11: stream("x".repeat(64), "/Subtype/Image/Width 8/Height 8/ColorSpace/DeviceGray/BitsPerComponent 8"),
      12: stream("0 0 2 2 re f", "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 4 4]/XStep 4/YStep 4/Resources<<>>"),
      13:
        "<</Type/Font/Subtype/Type0/Encoding/Identity-V/DescendantFonts[<</Subtype/CIDFontType2/W2[65[-900 1 2]66 70 -5 1 2]>>]>>",
    },
  },
);

const ODD_VALUES = [
  "0",
  "-1",
  "0.5",
  "99999999999",
  "null",
  "[]",
  "<<>>",
  "()",
  "/X",
  "true",
  "1 0 R",
  "2 0 R",
  "3 0 R",
  "10 0 R",
  "15 0 R",
];

/** Swaps a few values for ones of another kind, which gets further into an editor than damaged bytes do. */
function withOddValues(pdf, random) {
  let text = textOf(pdf);
  for (let count = random.int(1, 3); count > 0; count--) {
    const { 0: old, index } = random.pick([
      ...text.slice(0, text.indexOf("xref")).matchAll(
        /\d+ 0 R|\[[^[\]]*\]|\([^()]*\)|\b\d+\b(?! 0 obj| obj)|\/\w+(?=\/)/g,
      ),
    ]);
    text = `${text.slice(0, index)} ${random.pick(ODD_VALUES)} ${text.slice(index + old.length)}`;
  }
  return bytesOf(text);
}

const EDITS = {
  "redacting a busy page": [BUSY, redact],
  "redacting a tagged form": [THREE_CHAPTERS, redact],
  "picking pages": [THREE_CHAPTERS, pick],
  "filling": [EVERY_FIELD, fill(false)],
  "flattening": [EVERY_FIELD, fill(true)],
};

for (const [name, [pdf, run]] of Object.entries(EDITS)) {
  Deno.test(`${name} in a damaged file gives a sound PDF or a clear refusal`, async () => {
    const random = seeded(name.length);
    let done = 0;
    for (let round = 0; round < ROUNDS; round++) {
      let output;
      try {
        output = await run(round % 3 ? withOddValues(pdf, random) : random.mutate(pdf));
      } catch (error) {
        assert.ok(error instanceof Failure, `round ${round}: ${error.stack}`);
        continue;
      }
      assert.deepEqual(checkStructure(output).filter(({ part }) => part !== "page tree"), [], `round ${round}`);
      done++;
    }
    assert.ok(done > ROUNDS / 3, `only ${done} came through`);
  });
}

Deno.test("forms that draw each other without end, or many times over, are refused", async () => {
  const calling = (next, times) => form(`/X Do `.repeat(times), "", `/XObject<</X ${next} 0 R>>`);
  const chain = (length, times) =>
    Object.fromEntries(
      Array.from({ length }, (_, at) => [10 + at, at + 1 < length ? calling(11 + at, times) : form("")]),
    );
  const cases = [[{ 10: calling(10, 1) }, /draws itself/], [chain(150, 1), /limit of 100/], [
    chain(40, 2),
    /limit of 4,000,000/,
  ]];
  for (const [objects, message] of cases) {
    await assert.rejects(redact(onePage("/X Do", { resources: "/XObject<</X 10 0 R>>", objects })), message);
  }
});

Deno.test("a page with too many glyphs is refused", async () => {
  await assert.rejects(redact(onePage(line("a".repeat(500_000)).repeat(9))), /limit of 4,000,000/);
});

Deno.test("an image past the limit is refused before it is decoded", async () => {
  const objects = { 10: stream("", "/Subtype/Image/Width 20000/Height 20000/ImageMask true/Filter/JBIG2Decode") };
  await assert.rejects(
    redact(onePage("300 0 0 200 0 0 cm /I Do", { resources: "/XObject<</I 10 0 R>>", objects })),
    /100 megapixels/,
  );
});
