import assert from "node:assert/strict";
import { getDocumentProxy } from "unpdf";
import { counterFormats } from "../../../src/boxes/counter_styles.ts";
import { readBack } from "../../support/read_back.ts";
import { attempt, documentOf } from "./in_process.ts";

const bytesOf = (html, css) => documentOf({}, [["add_html", { html, css, theme: "browser" }]]);
const page = async (html, css) => await readBack(await bytesOf(html, css));
/** Each line's letters. */
const linesOf = async (html, css) => (await page(html, css)).lines.map((line) => line.replace(/\s/g, ""));

async function warningsOf(html, css) {
  const { document_id } = await attempt("create_pdf", {});
  const result = await attempt("add_html", { document_id, html, css });
  await attempt("close_document", { document_id });
  return typeof result === "string" ? result : (result.warnings ?? []).join("\n");
}

/** The first page's structure tree, as in `P(text Link(text))`. */
async function structureOf(html, css) {
  const pdf = await getDocumentProxy(await bytesOf(html, css), { verbosity: 0 });
  const first = await pdf.getPage(1);
  const texts = new Map();
  let id;
  for (const item of (await first.getTextContent({ includeMarkedContent: true })).items) {
    if (item.type) id = item.id;
    else texts.set(id, (texts.get(id) ?? "") + item.str.trim());
  }
  const within = (node) => node.children.map(show).filter(Boolean).join(" ");
  const show = (node) => node.role ? `${node.role}(${within(node)})` : texts.get(node.id);
  const tree = within((await first.getStructTree()).children[0]);
  await pdf.loadingTask.destroy();
  return tree;
}

Deno.test("counter styles write numbers as the specification's examples do", () => {
  const defined = new Map([
    ["bracketed", { system: "extends", extends: "decimal", pad: [5, "0"], negative: ["(", ")"] }],
    ["dice", { system: "additive", additiveSymbols: [[6, "F"], [1, "A"]], range: [[1, 13]], fallback: "upper-roman" }],
    ["stars", { system: "symbolic", symbols: ["*", "†"] }],
    ["loop", { system: "fixed", symbols: ["x"], fallback: "loop" }],
  ]);
  const { format } = counterFormats(defined, assert.fail);
  const cases = [
    [1994, "upper-roman", "MCMXCIV"],
    [4000, "lower-roman", "4000"],
    [703, "lower-alpha", "aaa"],
    [0, "lower-alpha", "0"],
    [18, "lower-greek", "σ"],
    [7, "decimal-leading-zero", "07"],
    [115, "hebrew", "קטו"],
    [19999, "georgian", "ჵჰშჟთ"],
    [9999, "armenian", "ՔՋՂԹ"],
    [1011, "japanese-informal", "千十一"],
    [-12, "persian", "-۱۲"],
    [-12, "bracketed", "(012)"],
    [13, "dice", "FFA"],
    [14, "dice", "XIV"],
    [4, "stars", "††"],
    [2e9, "stars", "2000000000"],
    [2, "loop", "2"],
  ];
  for (const [value, style, text] of cases) assert.equal(format(value, style), text, style);
});

Deno.test("a counter's scope is its element's siblings and all within, and a hidden element counts for nothing", async () => {
  const css = "ol{counter-reset:n;list-style:none} li::before{counter-increment:n;content:counters(n,'.') ')'}";
  assert.deepEqual(await linesOf("<ol><li>a<ol><li>b<li hidden>x<li>c</ol><li>d</ol><ol><li>e</ol>", css), [
    "1)a",
    "1.1)b",
    "1.2)c",
    "2)d",
    "1)e",
  ]);
  assert.deepEqual(await linesOf("<ol reversed><li>a<li value=9>b<li>c</ol>"), ["3.a", "9.b", "8.c"]);
});

Deno.test("a reference gives the page, the counter and the text of a later element", async () => {
  const css = `body{counter-reset:h} h2{counter-increment:h;break-before:page}
    a::after{content:target-counter(attr(href),h,upper-alpha) target-text(attr(href)) target-counter(attr(href),page)}`;
  const html = "<a href=#Two></a><h2>One</h2><h2 id=two>Two<span hidden>secret</span></h2>";
  assert.equal((await linesOf(html, css))[0], "BTwo3");
  assert.match(await warningsOf("<a href=#none>x</a>", css), /#none/);
});

Deno.test("margin boxes show named strings and running elements, which are no content", async () => {
  const pdf = await page(
    "<header>Acme</header><h1>One</h1><h1>Two</h1>",
    `header{position:running(top)} h1{string-set:title "§" content();break-after:page}
     @page{margin:20mm;@top-left{content:element(top)}@bottom-left{content:string(title) counter(page)}}`,
  );
  const margins = pdf.pages.map(({ items }) => items.filter((item) => item.artifact).map(({ text }) => text).join(""));
  assert.deepEqual(margins, ["Acme§One1", "Acme§Two2"]);
});

Deno.test("a bookmark has only the text that is shown, without a footnote's", async () => {
  const pdf = await page(
    "<h1>Price<i hidden> and cost</i><b>Note</b><br>list</h1><h2>No</h2>",
    "b{float:footnote} h2{bookmark-level:none}",
  );
  assert.deepEqual(pdf.outline.map(({ title, items }) => [title, items.length]), [["Price list", 0]]);
  assert.ok(pdf.find("Note").y > 280);
});

Deno.test("footnotes count on from call to call, whether of Markdown or of CSS", async () => {
  const pdf = await readBack(
    await documentOf({}, [
      ["add_markdown", { markdown: "a[^x]\n\n[^x]: first" }],
      ["add_html", { html: "<p>b<i>second</i>", css: "i{float:footnote}" }],
    ]),
  );
  assert.deepEqual(pdf.lines.map((line) => line.replace(/\s/g, "")).filter((line) => line.length > 2), [
    "1first",
    "2.second",
  ]);
});

Deno.test("a footnote that a sheet hides has no call, and the root is never one", async () => {
  const calls = [["add_markdown", { markdown: "a[^x]\n\n[^x]: secret", css: ".pdf-footnote{display:none}" }]];
  assert.deepEqual((await readBack(await documentOf({}, calls))).lines, ["a"]);
  assert.deepEqual(await linesOf("b", "html{float:footnote}"), ["b"]);
});

Deno.test("footnotes that cite each other end, and a long chain of them is refused", async () => {
  const markdown = (text) => documentOf({}, [["add_markdown", { markdown: text }]]);
  assert.ok((await readBack(await markdown("x[^a]\n\n[^a]: one[^b]\n[^b]: two[^a]"))).find("two"));
  const chain = Array.from({ length: 50 }, (_, at) => `[^${at}]: n[^${at + 1}]`).join("\n");
  assert.match(await markdown(`x[^0]\n\n${chain}`), /limit of 10 levels/);
});

Deno.test("white space collapses across elements, and a word is capitalised once", async () => {
  const [folded, plain] = (await page("<p>a <b> </b>\n <i> </i>b|<p>a b|")).pages[0].items.filter(({ text }) =>
    text.includes("|")
  );
  assert.equal(folded.right.toFixed(2), plain.right.toFixed(2));
  assert.deepEqual(
    await linesOf(
      "<p>it's o<b>ne</b> 2nd-rate<p lang=tr id=a>iß",
      "p{text-transform:capitalize}#a{text-transform:uppercase}",
    ),
    [
      "It'sOne2nd-Rate",
      "İSS",
    ],
  );
});

Deno.test("::first-letter takes the punctuation around the letter, within nested boxes", async () => {
  const { items } = await page("<div><p><b>“A”, then</b></p></div>", "div::first-letter{font-size:30pt}");
  assert.deepEqual(items.map(({ text, size }) => [text.trim(), size]), [["“A”,", 30], ["then", 12]]);
});

Deno.test("cells outside a table share an anonymous row, and a block parts an inline", async () => {
  assert.deepEqual(await linesOf("x<i>a</i> <i>b</i>y", "i{display:table-cell}"), ["x", "ab", "y"]);
  assert.deepEqual(await linesOf("<span>a<b>b</b>c</span>", "b{display:block}"), ["a", "b", "c"]);
});

Deno.test("controls show their values, and a password does not", async () => {
  const pdf = await page(
    "<p><input value=Ann><p><input placeholder=Hint><p><input type=password value=abc><p><input type=hidden value=no>" +
      "<select><option>a<optgroup><option selected>Picked</select><p><input type=submit><p><textarea>one\ntwo</textarea>" +
      "<details><summary>Shut</summary>inside</details>",
  );
  assert.deepEqual(pdf.lines, ["Ann", "Hint", "•••", "Picked", "Submit", "one", "two", "Shut"]);
});

Deno.test("tags follow the source, whatever floats or is reordered", async () => {
  const html = "<main><h1>a</h1><div>b <a href='https://example.com'>c</a> d</div><p>e</main>";
  assert.equal(
    await structureOf(html, "main{display:flex;flex-direction:column-reverse} h1{z-index:2} a{position:relative}"),
    "H1(a) P(b Link(c) d) P(e)",
  );
});

Deno.test("tags nest as the standard allows, whatever the markup does", async () => {
  assert.equal(
    await structureOf("<li>a</li><ul><li>b</li>c</ul>"),
    "L(LI(Lbl(•) LBody(P(a)))) L(LI(Lbl(•) LBody(P(b) P(c))))",
  );
  assert.equal(
    await structureOf("<table><tfoot><tr><td>f<tbody><tr><th>a<td>b</table>"),
    "Table(TBody(TR(TH(a) TD(b))) TFoot(TR(TD(f) TD())))",
  );
  assert.equal(await structureOf("<table role=presentation><tr><td>a<td>b</table>"), "P(a) P(b)");
});

Deno.test("what cannot be given is named in a warning", async () => {
  const cases = [
    ["<p>\n<img src=absent.png alt=Logo>", "", /^line 2: .*alt text.*absent\.png/],
    ["<img src='https://example.com/a.png'>", "", /no network/],
    ["<script src=a.js></script>x", "", /scripts are not run/],
    ["<canvas></canvas>", "", /<canvas> is not drawn/],
    ["<ol><li>a", "ol{list-style:runic}", /"runic" is not known/],
    ["<p>a", "p{counter-reset:page 3}", /page counter/],
    ["<script type='application/ld+json'>{}</script><a href='#'>top</a>", "a{color:red}", /^$/],
  ];
  for (const [html, css, warning] of cases) assert.match(await warningsOf(html, css), warning);
});
