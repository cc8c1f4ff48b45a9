import assert from "node:assert/strict";
import { boxesOf, pageText, termFinder } from "../../../src/analyze/mod.ts";
import { drawnPdf, lines } from "../../support/drawn_pdf.ts";
import { pagesOf } from "../../support/reading.ts";

const found = (term, text) => termFinder([term])(text).map(({ start, end }) => text.slice(start, end));

Deno.test("a term is found whatever its case, width, composition or line breaks", () => {
  for (
    const [term, written] of [
      ["acme corp", "ＡＣＭＥ　Corp"],
      ["STRASSE", "Straße"],
      ["office", "ofﬁce"],
      ["café", "cafe\u0301"],
      ["ガス", "ｶﾞｽ"],
      ["don't", "don’t"],
      ["notice period", "notice\r\nperiod"],
      ["confidential", "confi-\ndential"],
      ["well-known", "well-\nknown"],
      ["山田太郎", "山田\n太郎"],
      ["山田 太郎", "山田太郎"],
      ["a+b (c)", "A+B (C)"],
      ["𠮷野家", "𠮷野家"],
    ]
  ) assert.deepEqual(found(term, `ﬂ İ 😀 ${written} ﬂ`), [written]);
});

Deno.test("a term is not found in what only resembles it", () => {
  for (
    const [term, text] of [["Anna", "an\nnational"], ["therapist", "the rapist"], ["か", "が"], ["a.c", "abc"], [
      " ",
      "a b",
    ]]
  ) {
    assert.deepEqual(found(term, text), []);
  }
});

Deno.test("a match that wraps has a box on each line", async () => {
  const [page] = await pagesOf(drawnPdf([lines(50, 100, ["0123 secret", "plan 4567"], { font: "mono" })]));
  const text = pageText(page), [match] = termFinder(["Secret plan"])(text.text);
  assert.deepEqual(boxesOf(text, match).map(({ left, right }) => [Math.round(left), Math.round(right)]), [[80, 116], [
    50,
    74,
  ]]);
});
