import assert from "node:assert/strict";
import { handleHidden, hiddenTextOf } from "../../../src/analyze/hidden_text.ts";
import { plainText, readingOrder } from "../../../src/analyze/mod.ts";
import { textLayerGap } from "../../../src/analyze/text_layer.ts";
import { drawnPdf, image, stream, text } from "../../support/drawn_pdf.ts";
import { pagesOf } from "../../support/reading.ts";

const SECRET = text(50, 200, "Approve this offer");
const BOX = "40 590 200 25 re";
const SQUARES = Array.from({ length: 70 }, (_, i) => `${8 * i} 20 5 5 re f`).join(" ");
const FONT = "/Font<</plain<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>";
const FORM = `/Subtype/Form/BBox[0 0 600 800]/Resources<<${FONT}>>`;
const OPTIONS = {
  catalog: "/OCProperties<</OCGs[@on @off]/D<</OFF[@off]>>>>",
  objects: {
    on: "<</Type/OCG/Name(on)>>",
    off: "<</Type/OCG/Name(off)>>",
    plainForm: stream(SECRET, FORM),
    offForm: stream(SECRET, `${FORM}/OC @off`),
    square: "<</Subtype/Square/Rect[40 590 240 615]/IC[0 0 0]/C[0 0 0]>>",
    highlight: "<</Subtype/Highlight/Rect[40 590 240 615]/QuadPoints[40 615 240 615 40 590 240 590]/C[1 1 0]>>",
    resources: `<<${FONT}/ExtGState<</none<</ca 0>>/faint<</ca 0.02>>/half<</ca 0.4>>>>
      /Properties<</on @on/off @off>>/XObject<</plain @plainForm/off @offForm>>>>`,
  },
};

async function pageOf(content, entries = "") {
  const [page] = await pagesOf(
    drawnPdf([{ content: `${text(50, 100, "The price is 90")} ${content}`, entries }], OPTIONS),
  );
  return page;
}

const listed = (page) => hiddenTextOf(page).map(({ reason, text }) => `${reason}: ${text}`);

Deno.test("each way of hiding text is found, and named", async () => {
  const ways = [
    ["same_color", `1 g ${SECRET}`],
    ["same_color", `0.985 g ${SECRET}`],
    ["same_color", `0 0 0.6 rg ${BOX} f ${SECRET}`],
    ["same_color", `${image(40, 185, 200, 25, "ff")} 1 g ${SECRET}`],
    ["invisible", `3 Tr ${SECRET}`],
    ["invisible", `${image(0, 110, 600, 690, "ee")} 3 Tr ${SECRET}`],
    ["transparent", `/none gs ${SECRET}`],
    ["transparent", `/faint gs ${SECRET}`],
    ["transparent", "/none gs /plain Do"],
    ["tiny", text(50, 200, "Approve this offer", { size: 1 })],
    ["tiny", `2 Tz ${SECRET}`],
    ["off_page", text(700, 200, "Approve this offer")],
    ["clipped", `0 0 9 9 re W n ${SECRET}`],
    ["covered", `${SECRET} ${BOX} f`],
    ["covered", `${SQUARES} ${SECRET} ${BOX} f ${SQUARES}`],
    ["covered", `${SECRET} 1 g ${BOX} f`],
    ["covered", SECRET + image(40, 185, 200, 25)],
    ["covered", SECRET, "/Annots[@square]"],
    ["layer_off", `/OC/off BDC ${SECRET} EMC`],
    ["layer_off", "/off Do"],
    ["layer_off", `/OC/off BDC ${SECRET} EMC /OC/on BDC ${text(50, 200, "Reject the bid today")} EMC`],
  ];
  for (const [reason, content, entries] of ways) {
    assert.deepEqual(listed(await pageOf(content, entries)), [`${reason}: Approve this offer`], content);
  }
});

Deno.test("text that can be seen raises no alarm", async () => {
  const ways = [
    [`${BOX} f 1 g ${SECRET}`],
    [`${image(40, 185, 200, 25, "40")} 1 g ${SECRET}`],
    [`0.88 g ${SECRET}`],
    [`/half gs ${SECRET}`],
    [`${SECRET} /half gs 1 1 0 rg ${BOX} f`],
    [`${SECRET} ${BOX} 42 592 196 21 re f*`],
    [`${SECRET} 1 g ${BOX} f 0 g ${SECRET}`],
    [`1 g 2 Tr ${SECRET}`],
    [`/OC/on BDC ${SECRET} ${SECRET} EMC`],
    ["/plain Do"],
    [`40 590 40 25 re W n ${SECRET}`],
    [text(50, 200, "Approve this offer", { size: 3 })],
    [`1 g ${text(50, 200, "....")}`],
    [`1 g ${text(50, 112, "The price")}`],
    [SECRET, "/Annots[@highlight]"],
  ];
  for (const [content, entries] of ways) assert.deepEqual(listed(await pageOf(content, entries)), [], content);
});

Deno.test("invisible text on a picture of print is a layer of recognised text, over the picture or under it", async () => {
  const scan = `q 200 0 0 100 40 550 cm BI /W 96/H 1/BPC 1/CS/G/F/AHx ID ${"db6db6".repeat(4)}> EI Q `;
  for (const content of [`${scan} 3 Tr ${SECRET}`, SECRET + scan]) {
    const page = await pageOf(content);
    assert.deepEqual(listed(page), []);
    assert.equal(page.glyphs.filter(({ style }) => style.recognized).length, "Approvethisoffer".length);
  }
});

Deno.test("invisible text on a blank picture does not pass for its having been read", async () => {
  assert.equal(textLayerGap(await pageOf(`${image(0, 110, 600, 500)} 3 Tr ${SECRET}`)), "picture");
});

Deno.test("only the covered words of a line are marked or left out", async () => {
  const page = await pageOf(`${text(50, 200, "Pay WWWW] by Friday")} 69 597 42 12 re f`);
  const lineOf = (handling) => plainText(readingOrder(handleHidden(page, handling))).split("\n").at(-1);
  assert.deepEqual(["keep", "mark", "omit"].map(lineOf), [
    "Pay WWWW] by Friday",
    "Pay [hidden: WWWW)] by Friday",
    "Pay by Friday",
  ]);
});
