import assert from "node:assert/strict";
import { readBack } from "../../support/read_back.ts";
import { seeded } from "../../support/seeded.ts";
import { documentOf } from "./in_process.ts";

const ALPHABETS = [
  "abcdefghijklmnopqrstuvwxyzAVWT",
  "0123456789",
  "éñüß€",
  "Привет",
  "請求書を送ります。「」",
  "한국어",
  "שלום",
  "مرحبا",
  "✓★",
];

/** Random content, and all the characters that it holds. */
function content(random, alphabets) {
  let typed = "";
  const word = () => {
    const letters = [...random.pick(alphabets)];
    const text = Array.from({ length: random.pick([1, 3, 5, 8, 12, 12, 70]) }, () => random.pick(letters)).join("");
    typed += text;
    return text;
  };
  const words = (most, separators = [" "]) =>
    Array.from({ length: random.int(0, most) }, () => word() + random.pick(separators)).join("");
  const cell = () => {
    const spans = random.next() < 0.15 ? ` colspan=${random.int(1, 3)} rowspan=${random.int(1, 4)}` : "";
    const inner = random.next() < 0.04 ? `<table><tr><td>${words(30)}</table>` : "";
    return `<td${spans}>${words(random.next() < 0.05 ? 150 : 5, [" ", " ", "<br>"])}${inner}`;
  };
  const rows = (count) =>
    Array.from({ length: count }, () => `<tr>${Array.from({ length: random.int(1, 3) }, cell).join("")}`).join("");
  const makers = [
    () => ["add_text", {
      text: words(120, [" ", " ", " ", "  ", "\n", "\t"]),
      align: random.pick(["left", "right", "center", "justify"]),
    }],
    () => ["add_table", {
      html: `<table><thead>${rows(random.int(0, 1))}<tbody>${rows(random.int(1, 12))}<tfoot>${rows(random.int(0, 1))}`,
    }],
    () => ["add_markdown", { markdown: `## ${word()}\n\n> ${word()} ${words(60)}\n\n\`\`\`\n${words(20)}\n\`\`\`` }],
    () => ["set_font", {
      family: random.pick(["helvetica", "times", "courier"]),
      size: random.int(7, 13),
      style: random.pick(["", "B"]),
    }],
  ];
  const calls = Array.from({ length: 6 }, () => random.pick(makers)());
  return { calls, typed };
}

const sorted = (text) => [...text.replace(/\s/g, "")].sort().join("");

Deno.test("every character of random text and tables comes back once, inside the margins", async () => {
  for (let seed = 1; seed <= 40; seed++) {
    const random = seeded(seed);
    const margins = random.int(5, 20);
    const { calls, typed } = content(random, ALPHABETS.slice(0, seed % 2 ? 3 : undefined));
    const bytes = await documentOf({ page_size: random.pick(["A5", "A4"]), margins }, calls);
    assert.notEqual(typeof bytes, "string", `seed ${seed}: ${bytes}`);
    const { pages, items } = await readBack(bytes);
    assert.equal(
      sorted(items.filter((item) => !item.artifact).map((item) => item.text).join("")),
      sorted(typed),
      `seed ${seed}`,
    );
    for (const { x, right, y, size, page, text } of items) {
      const { width, height } = pages[page];
      const inside = x > margins - 0.05 && right < width - margins + 0.05 && y - size * 0.25 > margins &&
        y < height - margins;
      assert.ok(inside, `seed ${seed}: ${text} at ${x} to ${right}, ${y}`);
    }
  }
});
