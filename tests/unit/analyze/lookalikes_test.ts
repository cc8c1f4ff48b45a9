import assert from "node:assert/strict";
import { Lookalikes } from "../../../src/analyze/lookalikes.ts";

function alike(term, text, spellings = []) {
  const lookalikes = new Lookalikes(new Map([[term, spellings]]));
  lookalikes.note(text, 0);
  return lookalikes.all().map((each) => each.text);
}

Deno.test("a part of a name, a misreading and another order are lookalikes", () => {
  for (
    const [term, text, expected] of [
      ["Marisol Quiffenden", "Quiffenden, Marisol", ["Quiffenden", "Marisol"]],
      ["marisol quiffenden", "as Ms QUIFFENDEN said", ["QUIFFENDEN"]],
      ["Marisol Quiffenden", "to mquiffenden@example.org", ["mquiffenden"]],
      ["Marisol Quiffenden", "notes_QuiffendenFinal2.docx", ["QuiffendenFinal2"]],
      ["Quiffenden", "Quitfenden and Qu1ffcnden", ["Quitfenden", "Qu1ffcnden"]],
      ["Quiffenden", "by Quif fenden", ["fenden", "Quif fenden"]],
      ["Quiffenden", "by Quiffen-\nsigned", ["Quiffen"]],
      ["Quiffenden", "by Quit-\nfenden", ["Quitfenden"]],
      ["Renée Müllerová", "Frau Mullerova", ["Mullerova"]],
      ["Li Wu", "see Wu, Li on this", ["Wu, Li"]],
      ["Li Wu", "and Li Wv said", ["Li Wv"]],
      ["Mark Brown", "a brown hat for Mr Brown", ["Mr Brown"]],
      ["Mark Brown", "to M. Brown", ["M. Brown"]],
      ["Mark Brown", "a brown hat to Mark A. Brown", ["Mark A. Brown"]],
      ["John Smith", "Later, Smith left.", ["Smith"]],
      ["536-22-8417", "number 536 22 84l7", ["536 22 84l7"]],
      ["山田太郎", "山田さんが来た", ["山田"]],
    ]
  ) assert.deepEqual(alike(term, text), expected);
});

Deno.test("the ordinary words of a term are not", () => {
  for (
    const [term, text, spellings] of [
      ["Project Falcon", "The Project is late. Project Kite is a project."],
      ["Mark Brown", "Mark the brown box. Brown paper will do."],
      ["Acme Corporation", "Widget Corporation, or the Corporation"],
      ["notice period", "Notice is given. The Period ends.", ["notice period"]],
      ["offene menge", "jede offene Kugel", ["offene menge"]],
      ["Ann", "Annots and an anvil"],
      ["Carter", "Career and Charter"],
      ["INV-2026-0041", "INV-2026-0042"],
    ]
  ) assert.deepEqual(alike(term, text, spellings), [], term);
});
