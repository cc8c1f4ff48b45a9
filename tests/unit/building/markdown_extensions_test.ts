import assert from "node:assert/strict";
import { takeCodeBlocks } from "../../../src/markup/code_blocks.ts";
import { attribute, forEachElement, textWithin } from "../../../src/markup/dom.ts";
import { emojiFor } from "../../../src/markup/emoji.ts";
import { parseMarkdown } from "../../../src/markup/markdown.ts";
import { shield } from "../../../src/model/shield.ts";

const parsed = (markdown, emoji) => parseMarkdown(markdown, assert.fail, emoji);
const formulasIn = (markdown) => [...takeCodeBlocks(parsed(markdown)).formulas.values()];

Deno.test("dollar signs that are not maths stay as typed", () => {
  for (
    const text of [
      "$5 and $10",
      "from $5-$10, or $5/$6",
      "US$5 or CA$7",
      "5$ and 10$",
      "Price ($) and tax ($)",
      "$HOME/$USER and $A/${B} and $(a)/$(b)",
      "$ x $",
      "rated $$$ or $$$$",
      "$$ and no end",
    ]
  ) assert.deepEqual([formulasIn(text), textWithin(parsed(text)).trim()], [[], text]);
  for (const text of ["\\$x\\$", "`$x$`", "$5 `or$`", "**$5** or **5$**", "<b>$5</b> or <b>5$</b>", "    $$x$$"]) {
    assert.deepEqual(formulasIn(text), [], text);
  }
  assert.deepEqual(formulasIn(`$${shield("5")}-$${shield("7")}\n\n${shield("5")}$-${shield("7")}$`), []);
});

Deno.test("TeX is taken whole, whatever Markdown would make of it", () => {
  for (
    const [text, tex] of [
      ["($a*b*c_1$)", "a*b*c_1"],
      ["$5 for $x$.", "x"],
      ["$\\$5 < b$", "\\$5 < b"],
      ["a$`x`$b", "x"],
      ["$[0, 1)$", "[0, 1)"],
      ["式$x$です", "x"],
      ["text\n$$\na\n- b \\\\\n= c\n$$\nmore", "a\n- b \\\\\n= c"],
      ["> - $$\n>   x\n>   $$", "x"],
      ["so $$ x $$ holds", "x"],
      ["```math\n\\{x\\}\n```", "\\{x\\}"],
      ["| a |\n|---|\n| $x$ |", "x"],
    ]
  ) assert.deepEqual(formulasIn(text), [tex], text);
});

Deno.test("a formula knows its line", () => {
  const { formulas } = takeCodeBlocks(
    parsed("a\nb $x$\n\n> [!NOTE]\n> $y$\n\n$$\nz\n$$\n\n| h |\n|-|\n| a |\n| $w$ |"),
  );
  assert.deepEqual([...formulas.keys()].map(({ line }) => line), [2, 5, 7, 14]);
});

Deno.test("a template's data is neither TeX nor a part of a chart's JSON", () => {
  assert.deepEqual(formulasIn(`$x = ${shield("5% \\a{")}$`), ["x = 5\\% \\unicode{92}a\\{"]);
  const [odd, rows] = ['", "mark": "x', [{ a: 1 }]];
  const fence = `{"title": "a ${shield(odd)}", "b": ${shield(odd)}, "values": ${shield(JSON.stringify(rows))}}`;
  const [source] = takeCodeBlocks(parsed(`\`\`\`vega-lite\n${fence}\n\`\`\``)).charts.values();
  assert.deepEqual(JSON.parse(source), { title: `a ${odd}`, b: odd, values: rows });
});

Deno.test("braces name a heading, a picture or a table only in the form of a label", () => {
  const root = parsed(
    "# A {#a}\n# B {x}\n# C \\{#c}\n![i](i.png){#i} t\n\n|h|\n|-|\n\nTable: *T* {#t}\n\nTable: loose",
  );
  const named = [];
  forEachElement(root, (element) => attribute(element, "id") && named.push(element.tagName + attribute(element, "id")));
  assert.deepEqual(named, ["h1a", "imgi", "tablet"]);
  assert.equal(textWithin(root).replace(/\s+/g, " ").trim(), "A B {x} C {#c} t T h Table: loose");
});

Deno.test("short codes give emoji in text alone", async () => {
  const text = ":rocket::+1: `:x:` \\:x: :no_such: :constructor: 10:100:20 http://a.example/:x:/b";
  assert.equal(
    textWithin(parsed(text, await emojiFor(text))).trim(),
    "🚀👍 :x: :x: :no_such: :constructor: 10:100:20 http://a.example/:x:/b",
  );
  assert.equal(await emojiFor("at 10:30:00 |:--:|"), undefined);
});
