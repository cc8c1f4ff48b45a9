// What `create` is given: each input repeats or nests one thing.
import { rowsOf, workbook } from "../../tests/support/workbook.ts";
import { footnotes, invoiceRecords, tableCsv, tableHtml } from "../inputs.ts";
import { each, type Input, report, words } from "./input.ts";

type Text = (size: number) => string;

function file(name: string, usual: number, unit: string, input: string, text: Text, options = ""): Input {
  const commands = { [name]: `nextpdf create ${input} ${options} -o out.pdf` };
  return { usual, unit, files: (size) => ({ [input]: text(size) }), commands };
}

function markdown(name: string, usual: number, unit: string, text: Text, options = ""): Input {
  return file(name, usual, unit, "in.md", text, options);
}

function html(name: string, usual: number, unit: string, sheet: string, body: Text, options = ""): Input {
  const page = (size: number): string => `<!DOCTYPE html><title>Growth</title><style>${sheet}</style>${body(size)}`;
  return file(name, usual, unit, "in.html", page, `--theme browser ${options}`);
}

function svg(name: string, usual: number, unit: string, body: Text): Input {
  const files = (size: number) => ({
    "in.md": "![A drawing](in.svg)",
    "in.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 1000">${body(size)}</svg>`,
  });
  return { usual, unit, files, commands: { [name]: "nextpdf create in.md -o out.pdf" } };
}

const divs = (count: number, length = 4): string => each(count, (at) => `<div>${words(length, at)}</div>`);
const paragraphs = (count: number): string => each(count, (at) => `<p>${words(40, at)}</p>`);
const within = (body: Text): Text => (size) => `<main>${body(size)}</main>`;
/** Twenty times over, since one nest is too quick to time. */
const nest = (open: string, close: string): Text => (depth) =>
  `${open.repeat(depth)}${words(5)}${close.repeat(depth)}`.repeat(20);
const spot = (at: number): string => `x="${at * 37 % 990}" y="${at * 91 % 983}"`;
const rules = (count: number, selector: (at: number) => string): string =>
  `<style>${each(count, (at) => `${selector(at)}{padding-left:${at % 9}px}`)}</style>`;

const TEXT: Input[] = [
  markdown("markdown", 50, "sections", report),
  markdown("contents", 300, "headings", (n) => each(n, (at) => `# Part ${at}\n\nText.\n\n`), "--toc --numbering"),
  markdown("same-headings", 500, "headings", (n) => "## Notes\n\nText.\n\n".repeat(n), "--header {section}"),
  markdown(
    "links",
    500,
    "links",
    (n) => each(n, (at) => `## H${at}\n\n[back](#h${at >> 1}) <https://example.com>\n\n`),
  ),
  markdown("footnotes", 1000, "notes", footnotes),
  markdown("dense-footnotes", 300, "notes in a paragraph", (n) => each(n, (at) => `word^[Note ${at}.] `)),
  markdown("long-footnote", 5000, "words", (n) => `Text[^a]\n\n[^a]: ${words(n)}`),
  markdown("paragraph", 20_000, "words", words),
  markdown("styled-paragraph", 2000, "spans", (n) => each(n, (at) => `**${words(1, at)}** *${words(2, at)}* `)),
  markdown("long-word", 20_000, "letters", (n) => "m".repeat(n)),
  markdown("japanese", 10_000, "characters", (n) => "港の水位は、毎分。測る".repeat(n / 10)),
  markdown("bidi", 2000, "words", (n) => "مستوى الماء gauge 12 ".repeat(n / 4)),
  markdown("list", 1000, "items", (n) => each(n, (at) => `1. ${words(6, at)}\n`)),
  markdown("code", 500, "lines", (n) => `\`\`\`js\n${each(n, (at) => `const a${at} = f("x", ${at});\n`)}\`\`\``),
  markdown("maths", 100, "formulas", (n) => each(n, (at) => `Let $x_{${at}} = \\frac{a}{${at}}$ hold.\n\n`)),
  markdown("chart", 500, "points", (n) => {
    const values = Array.from({ length: n }, (_, x) => ({ x, y: x * 37 % 101 }));
    const encoding = { x: { field: "x", type: "quantitative" }, y: { field: "y", type: "quantitative" } };
    return `\`\`\`vega-lite\n${
      JSON.stringify({ description: "Dots", data: { values }, mark: "point", encoding })
    }\n\`\`\``;
  }),
  file("plain-text", 5000, "lines", "in.txt", (n) => each(n, (at) => `${words(9, at)}\n`)),
  file("operations", 500, "calls", "in.yaml", (n) => each(n, (at) => `- { op: add_text, text: ${words(9, at)} }\n`)),
  html("hyphens", 4000, "words", "p{hyphens:auto;text-align:justify;width:9em}", (n) => `<p lang=en>${words(n)}`),
  html("line-breaks", 2000, "lines", "", (n) => each(n, (at) => `${words(3, at)}<br>`)),
  html("inline-blocks", 1000, "boxes", "div{display:inline-block;width:9em}", divs),
  html("nested-spans", 9, "deep", "span{padding:1px}", nest("<span>a ", "</span>")),
  html("fields", 300, "fields", "", (n) => each(n, (at) => `<p><label>F${at} <input name=f${at}></label>`), "--form"),
  html(
    "page-references",
    200,
    "references",
    "a::after{content:target-counter(attr(href),page)}h2{string-set:s content()}@page{@top-left{content:string(s)}}",
    (n) => each(n, (at) => `<h2 id=h${at}>Part ${at}</h2><p>${words(40, at)} <a href=#h${n - at - 1}>page </a>`),
  ),
];

const TABLES: Input[] = [
  file("csv", 1000, "rows", "in.csv", tableCsv),
  file("html-table", 500, "rows", "in.html", tableHtml),
  {
    usual: 1000,
    unit: "rows",
    files: (n) => ({
      "in.md": "{% for row in rows %}{{ row.name }}: {{ row.level }}\n\n{% endfor %}",
      "in.xlsx": workbook({
        A: rowsOf([["name", "level"], ...Array.from({ length: n }, (_, at) => [words(2, at), at])]),
      }),
    }),
    commands: { workbook: "nextpdf create in.md --data in.xlsx -o out.pdf" },
  },
  html("wide-table", 100, "columns", "", (n) => `<table>${`<tr>${"<td>a".repeat(n)}`.repeat(10)}</table>`),
  html("many-tables", 200, "tables", "", (n) => each(n, (at) => `<table><tr><td>${words(3, at)}<td>b</table>`)),
  html("row-span", 500, "rows", "", (n) => `<table><tr><td rowspan=${n}>a${"<td>b<tr>".repeat(n)}</table>`),
  html("row-groups", 500, "groups", "", (n) => `<table>${"<tbody><tr><td>a<td>b".repeat(n)}</table>`),
  html("tall-cell", 200, "paragraphs", "", (n) => `<table><tr><td>a<td>${paragraphs(n)}</table>`),
  html("nested-tables", 2, "deep", "", nest("<table><tr><td>a<td>", "</table>")),
];

const LAYOUT: Input[] = [
  html("flex-wrap", 1000, "items", "main{display:flex;flex-wrap:wrap}div{width:30%}", within(divs)),
  html("flex-column", 1000, "items", "main{display:flex;flex-direction:column}", within(divs)),
  html("flex-line", 500, "items", "main{display:flex}div{flex:1}", within(divs)),
  html("tall-flex", 200, "paragraphs", "main{display:flex}", within((n) => `<nav>a</nav><div>${paragraphs(n)}</div>`)),
  html("nested-flex", 9, "deep", "div{display:flex}div>div{flex:1}", nest("<div>a", "</div>")),
  html("nested-flex-columns", 9, "deep", "div{display:flex;flex-direction:column;flex:1}", nest("<div>a", "</div>")),
  html("grid", 1000, "items", "main{display:grid;grid-template-columns:auto 1fr auto}", within(divs)),
  html(
    "dense-grid",
    1000,
    "items",
    "main{display:grid;grid:auto-flow dense/repeat(5,1fr)}div:nth-child(3n){grid-area:span 2/span 2}div{grid-column:span 2}",
    within(divs),
  ),
  html("nested-grids", 9, "deep", "div{display:grid;grid-template-columns:auto 1fr}", nest("<div>a", "</div>")),
  html("floats", 1000, "floats", "div{float:left;width:30%}", divs),
  html(
    "floats-in-text",
    300,
    "floats",
    "b{float:right;width:4em}",
    (n) => each(n, (at) => `<b>a</b>${words(30, at)} `),
  ),
  html("tall-float", 200, "paragraphs", "main{float:left;width:70%}", within(paragraphs)),
  html("nested-floats", 9, "deep", "div{float:left}", nest("<div>a", "</div>")),
  html("nested-inline-blocks", 9, "deep", "div{display:inline-block}", nest("<div>a", "</div>")),
  html("columns", 200, "paragraphs", "main{columns:3}", within(paragraphs)),
  html("column-paragraph", 8000, "words", "main{columns:3}", within(words)),
  html(
    "column-spans",
    100,
    "spanners",
    "main{columns:2}h2{column-span:all}",
    within((n) => `<h2>Part</h2>${paragraphs(2)}`.repeat(n)),
  ),
  html(
    "positioned",
    1000,
    "boxes",
    "div{position:absolute}",
    (n) => each(n, (at) => `<div style="top:${at * 20}px;z-index:${at % 7}">${words(3, at)}</div>`),
  ),
  html("kept-together", 500, "blocks", "div{break-after:avoid;break-inside:avoid}", divs),
  html("empty-blocks", 2000, "blocks", "div{margin:1px}", (n) => `${"<div></div>".repeat(n)}a`),
  html("nested-blocks", 9, "deep", "div{break-inside:avoid;margin:1px}", nest("<div>a<br>", "</div>")),
  html("effects", 300, "boxes", "div{opacity:.9;box-shadow:0 0 3px;background:linear-gradient(red,tan)}", divs),
];

const SHEETS: Input[] = [
  html(
    "classes",
    1000,
    "rules and elements",
    "",
    (n) => rules(n, (at) => `.c${at} p`) + each(n, (at) => `<div class=c${at}><p>a</div>`),
  ),
  html(
    "attributes",
    500,
    "rules and elements",
    "",
    (n) => rules(n, (at) => `[data-n="${at}"]`) + each(n, (at) => `<p data-n=${at}>a`),
  ),
  html(
    "siblings",
    1000,
    "elements",
    "h1~div,div:nth-last-of-type(2n),div:has(~h1),main:has(b) div{color:red}",
    within(divs),
  ),
  html(
    "variables",
    500,
    "variables and elements",
    "",
    (n) =>
      `<style>:root{${each(n, (at) => `--v${at}:${at % 9}px;`)}}*{--own:1}</style>${
        each(n, (at) => `<p style="margin:var(--v${at})">a`)
      }`,
  ),
  html("counters", 1000, "elements", 'div{counter-increment:n}div::before{content:counters(n,".")}', divs),
];

const DRAWINGS: Input[] = [
  svg(
    "svg-shapes",
    3000,
    "shapes",
    (n) => each(n, (at) => `<rect ${spot(at)} width="9" height="9" fill="#${100 + at % 900}"/>`),
  ),
  svg(
    "svg-path",
    20_000,
    "segments",
    (n) => `<path stroke="red" d="M0 0${each(n, (at) => `L${at % 997} ${at % 991}`)}"/>`,
  ),
  svg(
    "svg-text",
    1000,
    "spans",
    (n) => `<text>${each(n, (at) => `<tspan ${spot(at)}>${words(1, at)}</tspan>`)}</text>`,
  ),
  svg(
    "svg-references",
    300,
    "gradients, clips and uses",
    (n) =>
      each(
        n,
        (at) =>
          `<linearGradient id="g${at}"><stop stop-color="#${100 + at % 900}"/><stop offset="1"/></linearGradient>
      <clipPath id="c${at}"><circle r="${5 + at % 5}"/></clipPath><style>.s${at}{fill:url(#g${at})}</style>
      <rect id="r${at}" class="s${at}" width="9" height="9" clip-path="url(#c${at})"/><use href="#r${at}" ${
            spot(at)
          }/>`,
      ),
  ),
  html(
    "inline-svg",
    300,
    "drawings",
    "",
    (n) => each(n, (at) => `<svg width=20 height=20><circle r="${at % 19}"/></svg> `),
  ),
];

const BATCHES: Input[] = [{
  usual: 50,
  unit: "records",
  files: (n) => ({
    "in.md": "# {{ number }}\n\n{% for item in items %}- {{ item.description }}: {{ item.price }}\n{% endfor %}",
    "in.jsonl": invoiceRecords(n),
  }),
  commands: {
    each: "nextpdf create in.md --each in.jsonl -o 'out/{{ number }}.pdf'",
    join: "nextpdf create in.md --each in.jsonl --join -o out.pdf",
  },
}, {
  usual: 30,
  unit: "files",
  files: (n) => Object.fromEntries(Array.from({ length: n }, (_, at) => [`${at}.md`, `# ${at}\n\n${words(200, at)}`])),
  commands: { chapters: "nextpdf create *.md --toc -o out.pdf" },
}];

export const DOCUMENTS: Input[] = [...TEXT, ...TABLES, ...LAYOUT, ...SHEETS, ...DRAWINGS, ...BATCHES];
