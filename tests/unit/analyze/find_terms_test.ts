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
      ["علي كريمي", "علی کریمی"],
      ["علی کریمی", "ﻋﻠﻲ ﻛﺮﻳـــﻤﻲ"],
      ["مصطفى شاه", "مصطفي شاہ"],
    ]
  ) assert.deepEqual(found(term, `ﬂ İ 😀 ${written} ﬂ`), [written]);
});

Deno.test("a term is found with other accents, with none, and with loose ones", () => {
  for (
    const [term, written] of [
      ["Renée Müllerová", "Renee Mullerova"],
      ["Renee Mullerova", "RENÉE MÜLLEROVÁ"],
      ["Renée Müllerová", "Renee Muellerova"],
      ["Mueller", "Müller"],
      ["Renée Müllerová", "Ren´ee M¨ullerov´a"],
      ["Renée Müllerová", "Rene´ e Mu¨ llerova´"],
      ["Émile Šimek", "´Emile ˇSimek"],
      ["Anaïs", "Ana¨ıs"],
      ["Νίκος Ζάρκος", "ΝΙΚΟΣ ΖΑΡΚΟΣ"],
      ["Lukasz Sorensen", "Łukasz Sørensen"],
      ["Håkon Sørby", "Haakon Soerby"],
      ["Nguyễn Đức", "Nguyen Duc"],
      ["Пётр", "Петр"],
      ["José", "Jose"],
      ["محمد", "مُحَمَّدٌ"],
      ["O'Quarrel", "O´Quarrel"],
      ["O'Quarrel", "Oʼ Quarrel"],
    ]
  ) assert.deepEqual(found(term, `ﬂ İ 😀 ${written} ﬂ`), [written]);
});

Deno.test("a term is found where a sign, an escape or nothing stands for its space, and spaced out", () => {
  for (const space of ["_", "-", ".", "+", "%20", "%2520", "2520", "20", "#20", "_x0020_", "_20_", "&nbsp;", ""]) {
    assert.deepEqual(found("Li Wu", `by_Li${space}Wu_final.docx`), [`Li${space}Wu`]);
  }
  assert.deepEqual(found("Anna Kolb-Zarn", "Anna Kolb Zarn"), ["Anna Kolb Zarn"]);
  assert.deepEqual(found("Mark Brown", "markbrown@example.org"), ["markbrown"]);
  assert.deepEqual(found("Mark Brown", "by M A R K  B R O W N."), ["M A R K  B R O W N"]);
});

Deno.test("line numbers and quote marks within a match are no part of it", () => {
  for (
    const margin of [
      "5   ",
      "> > ",
      ">> ",
      "12\t",
      "7 10:42:13 ",
      "| ",
      "JD> ",
      ": ",
      "·5· · · ",
      "0012:25 ",
      "\n5\n\n",
    ]
  ) {
    for (const [head, tail] of [["Marisol", "Quiffenden"], ["Marisol Quif-", "fenden"]]) {
      const text = `by ${head}\n${margin}${tail}, then`;
      const [{ parts }] = termFinder(["Marisol Quiffenden"])(text);
      assert.deepEqual(parts.map(({ start, end }) => text.slice(start, end)), [head, tail]);
    }
  }
  assert.deepEqual(found("Quiffenden", "by Quif=\nfenden"), ["Quif=\nfenden"]);
  assert.deepEqual(found("Ms. Quiffenden", "by Ms.· Quiffenden"), ["Ms.· Quiffenden"]);
  assert.deepEqual(found("Room 12", "Room\n5 12 is"), ["Room\n5 12"]);
});

Deno.test("a term is not found in what only resembles it", () => {
  for (
    const [term, text] of [
      ["Anna", "an\nnational"],
      ["therapist", "the rapist"],
      ["the rapist", "a therapist"],
      ["Léa", "please"],
      ["año", "another"],
      ["notice period", "notice. Period"],
      ["Li Wu", "Ali-Wurst"],
      ["12 50", "12.50"],
      ["か", "が"],
      ["a.c", "abc"],
      [" ", "a b"],
    ]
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
