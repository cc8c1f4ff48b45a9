import assert from "node:assert/strict";
import { join } from "node:path";
import { created, fromMarkdown, fromOperations } from "../support/documents.ts";
import { folderWith, refuse, succeed } from "../support/program.ts";

const MM = 25.4 / 72;
const DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>';
const BARS = { mark: "bar", encoding: { x: { field: "k" }, y: { field: "v", type: "quantitative" } } };

const chart = (spec) => `\`\`\`vega-lite\n${JSON.stringify({ ...BARS, ...spec })}\n\`\`\`\n`;
const furnitureOf = ({ items }) => items.filter(({ artifact }) => artifact).map(({ text }) => text).join(" ");
const plain = (lines) => lines.map((line) => line.replace(/\s+/g, " ").replace(/ ([.,])/g, "$1"));

Deno.test("several files make one document, and a name means what it does in its own file", async () => {
  const files = {
    "a.md": "# A\n\n## Same\n\n[one](sub/b.md#same) [two](sub/b.md) [three](c.html#x) [four](#same)[^1]\n\n[^1]: First",
    "sub/b.md":
      "# B\n\n![dot](dot.svg)\n\n\\newpage\n\n## Same\n\n[five](#same) [six](../a.md#same) [web](z.html)[^1]" +
      "\n\n[^1]: Second",
    "sub/dot.svg": DOT,
    "c.html": '<p id="x">C</p>',
  };
  const { pages, stderr } = await created("a.md", files, [
    "sub/b.md",
    "c.html",
    "--base-url",
    "https://example.com/d/",
  ]);
  assert.equal(stderr, "");
  assert.deepEqual(pages[0].links.slice(0, 4).map(({ page }) => page), [3, 2, 4, 1]);
  assert.deepEqual(pages[2].links.slice(0, 3).map(({ page, url }) => page ?? url), [
    3,
    1,
    "https://example.com/d/sub/z.html",
  ]);
  assert.deepEqual([pages[0].lines.at(-1), pages[2].lines.at(-1)], ["1 First", "2 Second"]);
});

Deno.test("every file is a template, and what cannot be joined is named", async () => {
  const files = { "a.md": "{{ x }} a", "b.md": "---\ntitle: B\n---\n{{ x }} b", "d.yaml": "x: $1$", "t.csv": "a\n1" };
  const { lines, stderr } = await created("a.md", files, ["b.md", "--data", "d.yaml"]);
  assert.deepEqual(lines, ["$1$ a", "$1$ b"]);
  assert.match(stderr, /b\.md: .*front matter is ignored/);
  const cwd = folderWith({ ...files, "bad.md": "ok\n\n$\\nope$" });
  await refuse(["create", "a.md", "t.csv", "-o", "o.pdf"], /t\.csv cannot be joined/, { cwd });
  await refuse(["create", "a.md", "./a.md", "-o", "o.pdf"], /a\.md is given twice/, { cwd });
  await refuse(["create", "a.md", "bad.md", "-o", "o.pdf"], /^nextpdf: bad\.md, line 3: /, { cwd });
  await refuse(["create", "a.md", "--base-url", "docs/", "-o", "o.pdf"], /not a web address/, { cwd });
});

Deno.test("an agent joins files, and numbers go on from call to call", async () => {
  const { lines } = await fromOperations(
    [
      { op: "add_markdown", source: "a.md", more: ["b.md", { name: "c.md", text: "# C\n\n[](b.md)" }] },
      { op: "add_markdown", markdown: "# D\n\n[](#c)" },
    ],
    { numbering: true },
    { "a.md": "# A", "b.md": "# B" },
  );
  assert.deepEqual(plain(lines), ["1 A", "2 B", "3 C", "2", "4 D", "3"]);
});

Deno.test("the cover is bare, and {section} follows the chapters", async () => {
  const long = "A very long title ".repeat(40).trim();
  const { pages } = await fromMarkdown(
    ["# Cover", "# One\n\n## Sub\n\n# Two", "more", "# 日本", `# ${long}`].join("\n\n\\newpage\n\n") +
      '\n\n<style>@page { @bottom-left { content: "box" } }</style>',
    ["--cover", "--toc", "--header", "{section}", "--language", "de"],
  );
  assert.deepEqual(pages[0].lines, ["Cover"]);
  assert.deepEqual(pages.slice(1, 5).map(furnitureOf), ["Inhalt box", "One box", "Two box", "日本 box"]);
  assert.match(furnitureOf(pages.at(-1)), /^A very long .*… box$/);
});

Deno.test("headings, figures, tables and equations are numbered, and empty links print the numbers", async () => {
  const text = "# Title\n\n[](#b), [](#sub), [](#f), [](#t), [](#e), [](#end)\n\n## A\n\n## B {#b}\n\n### Sub\n\n" +
    '![d](dot.svg "Erste")\n\n![d](dot.svg "Zweite"){#f}\n\nTable: Werte {#t}\n\n|h|\n|-|\n\n$$x$$ {#e}\n\n## End {-}';
  const { lines, outline, stderr } = await fromMarkdown(text, ["--numbering", "--language", "de"], { "dot.svg": DOT });
  assert.deepEqual([stderr, ...plain(lines)], [
    "",
    "Title",
    "2, 2.1, 2, 1, 1, End",
    "1 A",
    "2 B",
    "2.1 Sub",
    "Abbildung 1. Erste",
    "Abbildung 2. Zweite",
    "Tabelle 1. Werte",
    "h",
    "End",
  ]);
  assert.deepEqual(outline[0].items.map(({ title }) => title), ["1 A", "2 B", "End"]);
  assert.match((await fromMarkdown(text, [], { "dot.svg": DOT })).stderr, /link to #f prints nothing.*numbering/);
});

Deno.test("formulas are tagged, keep their macros, and load the letters that they need", async () => {
  const { roles, stderr, lines, outline } = await fromMarkdown(
    "# The $n$-th\n\na $\\newcommand{\\R}{\\mathbb{R}}\\R$ b\n\n$$\\R \\mathfrak{g} \\text{é 日本 א}$$\n\n> [!TIP]\n> Hi",
    ["--language", "fr"],
  );
  assert.deepEqual([stderr, roles.filter((role) => role === "Formula").length], ["", 3]);
  assert.equal(outline[0].title, "The n-th");
  assert.deepEqual([lines[1], ...lines.slice(-2)], ["a b", "Conseil", "Hi"]);
});

Deno.test("any sign in a template's data can stand in a formula", async () => {
  const files = { "d.json": JSON.stringify({ x: "\\a{$%&#_^~" }) };
  const { roles, stderr } = await fromMarkdown("$a {{ x }} \\text{ {{ x }} }$", ["--data", "d.json"], files);
  assert.deepEqual([stderr, roles.includes("Formula")], ["", true]);
});

Deno.test("a chart takes its data from the fence, a file or the template", async () => {
  const lying = { x: BARS.encoding.y, y: BARS.encoding.x };
  const text = chart({ data: { values: [{ k: "inline", v: 1 }] }, encoding: lying }) +
    chart({ data: { url: "d.csv" } }) +
    chart({ data: { values: "ROWS" } }).replace('"ROWS"', "{{ rows | json }} ");
  const files = { "d.csv": "k;v\nfile;2000\n", "d.yaml": "rows: [{k: 'a \"b\"', v: 3.5}]" };
  const { find, roles, stderr } = await fromMarkdown(text, ["--data", "d.yaml", "--language", "de"], files);
  assert.deepEqual([stderr, roles.filter((role) => role === "Figure").length], ["", 3]);
  for (const label of ["inline", "file", "2.000", 'a "b"']) assert.ok(find(label), label);
});

Deno.test("a bad formula or chart is an error with its line", async () => {
  const values = [{ k: "a", v: 1 }];
  for (
    const [block, message] of [
      ["$\\nope$", /the formula "\\nope" cannot be set: Undefined control sequence/],
      ["$$\\frac{1}{$$", /Missing close brace/],
      ["$\\def\\a{\\a}\\a$", /macro substitution/],
      ["$\\eqref{later}$", /\\label/],
      ["```vega-lite\n{mark}\n```", /not valid JSON/],
      [chart({}), /has no data/],
      [chart({ data: { values }, mark: undefined }), /"mark"/],
      [chart({ data: { values }, mark: "pie" }), /no mark "pie"/],
      [chart({ data: { sequence: { start: 0, stop: 1e9 } } }), /limit of 100000 rows/],
      [chart({ data: { values }, encoding: { href: { field: "k" } } }), /can hold no links/],
      [chart({ data: { url: "none.csv" } }), /none\.csv/],
      [chart({ data: { name: "sales" } }), /no data is named "sales"\n.*\| json/],
      [chart({ data: { values: [{ k: "a", w: 1 }] } }), /no field "v"/],
      [chart({ data: { values: [{ k: "a", v: "1,5" }] } }), /"1,5" in the field "v" is not a number/],
      [chart({ data: { values }, transform: [{ calculate: "nope(1)", as: "z" }] }), /nope/],
    ]
  ) {
    const expected = new RegExp(`^nextpdf: a\\.md, line 6: .*${message.source}`);
    const cwd = folderWith({ "a.md": `---\ntitle: T\n---\ntext\n\n${block}` });
    await refuse(["create", "a.md", "-o", "o.pdf"], expected, { cwd });
  }
});

Deno.test("words are divided by their language, and read back whole", async () => {
  const words = { en: "characteristically", de: "Geschäftsbedingungen", fr: "développement", es: "responsabilidades" };
  const block = (language, text) => `<p lang="${language}" style="width:40mm;hyphens:auto">${text}</p>`;
  const html = Object.entries(words).map(([language, word]) => block(language, `${word} `.repeat(3))).join("");
  const { items, path, stderr } = await created("a.html", { "a.html": html + block("sv", "arbetsmarknad") });
  assert.match(stderr, /no patterns for the language sv/);
  const marks = items.filter(({ text }) => text.includes("-"));
  assert.ok(marks.length >= 4 && marks.every(({ artifact }) => artifact));
  const { stdout } = await succeed(["text", path], { cwd: join(path, "..") });
  for (const word of Object.values(words)) assert.equal(stdout.split(word).length - 1, 3, word);
  const { lines } = await created("a.html", { "a.html": block("de", "Die neuen Geschäftsbedingungen") });
  assert.deepEqual(lines, ["Die neuen Geschäftsbe -", "dingungen"]);
});

Deno.test("Japanese punctuation is compressed, and Western text is set off without a space", async () => {
  const widthOf = async (text, style = "") => {
    const { items } = await created("a.html", {
      "a.html": `<p lang="ja" style="font-size:10pt;text-align:right;${style}">${text}</p>`,
    });
    assert.equal(items.map((item) => item.text).join(""), text);
    return (items.at(-1).right - items[0].x) / MM / 10;
  };
  for (const [text, ems] of [["あ」「い", -0.5], ["「あ」", -1], ["あ。」い", -0.5], ["あAい", 0.5], ["あ、い", 0]]) {
    const change = await widthOf(text) - await widthOf(text, "text-autospace:no-autospace;text-spacing-trim:space-all");
    assert.ok(Math.abs(change - ems) < 0.01, `${text}: ${change}`);
  }
});
