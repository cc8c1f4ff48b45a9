import assert from "node:assert/strict";
import { transformBox } from "../../../src/model/box.ts";
import { inLogicalOrder } from "../../../src/read/ligatures.ts";
import { readPdf } from "../../../src/read/mod.ts";
import { answer, guards, loadEngine } from "../../../src/read/operations.ts";
import { drawnForm, drawnPdf, endlessPdf, stream, text } from "../../support/drawn_pdf.ts";
import { IN_PROCESS, pagesOf, textOf } from "../../support/reading.ts";

Deno.test("a glyph's box maps back to user space on a cropped and rotated page", async () => {
  for (const angle of [0, 90, 180, 270]) {
    const [page] = await pagesOf(
      drawnPdf([{ content: text(120, 300, "H"), entries: `/CropBox[100 200 500 700]/Rotate ${angle}` }]),
    );
    const [{ x, y, style }] = page.glyphs;
    const { left, top } = transformBox({ left: x, right: x, top: y, bottom: y }, page.toUserSpace);
    assert.deepEqual([left, top, style.angle, page.width], [120, 500, angle, angle % 180 ? 500 : 400]);
  }
});

Deno.test("TeX's symbols are read though their font has no Unicode for them", async () => {
  const resources =
    `<</Font<</plain<</Type/Font/Subtype/Type1/BaseFont/ABCDEF+CMSY10/FirstChar 48/LastChar 48/Widths[300]
    /Encoding<</Differences[48/prime]>>/FontDescriptor<</Flags 4>>>>>>>>`;
  assert.equal(await textOf(text(50, 100, "0"), { objects: { resources } }), "′");
});

Deno.test("a Type 3 font measured in pixels gives whole words and lines", async () => {
  const resources = `<</Font<</plain<</Type/Font/Subtype/Type3/FontMatrix[1 0 0 1 0 0]/FontBBox[0 0 40 60]/FirstChar 97
    /LastChar 98/Widths[42 42]/Encoding<</Differences[97/a/b]>>/CharProcs<</a @glyph/b @glyph>>>>>>>>`;
  const page = "BT /plain 0.12 Tf 50 700 Td [(a)-3000(b)-28000(ba)]TJ 0 -12 Td (aa)Tj ET";
  assert.equal(
    await textOf(page, { objects: { resources, glyph: stream("42 0 0 0 40 60 d1 0 0 40 60 re f") } }),
    "ab ba\naa",
  );
});

Deno.test("lam-alef reads the same whichever way PDFium hands it over", () => {
  assert.deepEqual(["لا", "ال"].map(inLogicalOrder), ["لا", "لا"]);
});

Deno.test("the engine's heap is the same after many documents as after a few", async () => {
  const bytes = drawnForm();
  const cycle = async (count) => {
    for (let i = 0; i < count; i++) {
      await readPdf(
        IN_PROCESS,
        { bytes },
        (pdf) => Promise.all([pdf.page(0), pdf.render(0, { dpi: 20, format: "png" })]),
      );
    }
    return (await loadEngine()).memory.buffer.byteLength;
  };
  assert.equal(await cycle(40), await cycle(100));
});

Deno.test("a step that overruns its time fails with the reason, and the next file is read", async () => {
  await answer({ kind: "open", document: -1, input: { bytes: endlessPdf() } });
  const render = { kind: "ask", document: -1, question: "render", args: [0, { dpi: 72, format: "png" }] };
  await assert.rejects(answer(render, 0.2), /past the limit of 0.2 s/);
  assert.equal(await textOf(text(50, 100, "Next")), "Next");
});

Deno.test("a step that is cancelled stops halfway", async () => {
  await answer({ kind: "open", document: -1, input: { bytes: endlessPdf() } });
  guards.cancelled[0] = 1;
  const render = answer({ kind: "ask", document: -1, question: "render", args: [0, { dpi: 72, format: "png" }] });
  await assert.rejects(render.finally(() => guards.cancelled[0] = 0), /cancelled/);
});
