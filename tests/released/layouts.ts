// Documents whose every line must stay where release 0.1.0 put it: settings, calls, and any leeway in millimetres.
import { join } from "node:path";
import { ROOT } from "../support/program.ts";

const PICTURE = `data:image/png;base64,${Deno.readFileSync(join(ROOT, "examples/figures/tide.png")).toBase64()}`;
const WORDS = "the tide turns twice a day and every berth in the harbour is sounded before a vessel may enter".split(
  " ",
);

const prose = (count, from = 0) =>
  Array.from({ length: count }, (_, at) => WORDS[(from + at * 7) % WORDS.length]).join(" ");
const times = (count, make, separator = "\n") => Array.from({ length: count }, (_, at) => make(at)).join(separator);
const markdown = (markdown, more = {}) => ["add_markdown", { markdown, ...more }];
const html = (text) => markdown(text, { format: "html" });
const table = (html, more = {}) => ["add_table", { html, ...more }];
const text = (text) => ["add_text", { text }];
const small = ["set_font", { size: 10.5 }];

export const LAYOUTS = {
  headings: [{}, [
    markdown(
      `${
        times(6, (at) => `${"#".repeat(at + 1)} Level ${at + 1}\n\n${prose(30, at)}\n`)
      }\n# One\n## Two\n### Three\n- item`,
    ),
    markdown("## Ends a call"),
    markdown("Starts the next"),
    text("After"),
    markdown("> Quoted first"),
  ]],
  inlines: [{ margins: 22 }, [
    small,
    markdown(
      `${
        prose(9)
      } **bold** *italic* ~~struck~~ \`some code\` [a link](https://example.com) x<sup>2</sup> H<sub>2</sub>O ` +
        `<small>small</small> <mark>marked</mark> ${prose(20)} <big>big</big> ${prose(20)}  \nbroken\n\n${
          "w".repeat(90)
        }`,
    ),
    html(`<p style="font-size:20pt;text-align:center">${prose(12)}<p align=right>right`),
    html(
      `<p style="text-align:justify">${prose(45)}</p>Loose <b>text</b><div>In a div</div><div><div>Deeper</div></div>`,
    ),
    html(
      "<dl><dt>Term<dd>Meaning</dl><address>Quay 4</address><center>Centred</center><details><summary>More</summary><p>Shown</details>",
    ),
  ]],
  // Such text is centred in its lines, where release 0.1.0 sets it on the baselines of body text.
  "small paragraphs": [{}, [
    small,
    html(`<p style="font-size:8pt">${prose(70)}<p>After<table style="font-size:8pt"><tr><td>a<td>b<tr><td>c`),
  ], 0.35],
  lists: [{}, [
    markdown(
      `- ${
        prose(30)
      }\n- two\n  - inner\n    1. deep\n    2. deeper\n  - inner two\n- three\n\nBetween\n\n1. loose\n\n   second\n\n2. items`,
    ),
    markdown(
      "98. a\n99. b\n100. c\n\n---\n\n- [ ] to do\n- [x] done\n\n* code\n  ```\n  x\n  ```\n* quote\n  > q\n*\n* last",
    ),
    html("<ol type=i><li>a<li>b<li>c</ol><ol type=a><li>p</li><ul><li>beside</ul><li>q</ol>"),
    markdown(times(22, (at) => `${"  ".repeat(at)}- level ${at}`)),
  ]],
  panels: [{}, [
    markdown(
      `> ${prose(40)}\n>\n> > inner\n>\n> - item\n\n\`\`\`\nif (a) {\n\tb();\n\n  ${
        prose(25)
      }\n}\n\`\`\`\n\n## Heading\n\n\`\`\`\nx\n\`\`\``,
    ),
    html(
      `<p>Before<div style="background:#eef"><p>${prose(30)}<p>second</div><p style="background:#fee">Alone<p>After`,
    ),
  ]],
  pictures: [{}, [
    markdown(`Before\n\n![tide](${PICTURE} "A caption")\n\nBetween\n\n<img alt=t width=120 src="${PICTURE}">\n\nAfter`),
    html(
      `<h2>Title</h2><p align=center><img width=20% src="${PICTURE}"></p><figure><img height=60 src="${PICTURE}"><figcaption>Under</figure>`,
    ),
    table(`<table><tr><td><img width=80 src="${PICTURE}"><td>Beside<tr><td>Under<td>it`),
  ]],
  pages: [{ page_size: "A5" }, [
    small,
    markdown(times(9, (at) => `## Part ${at}\n\n${prose(35 + 9 * at, at)}\n`)),
    markdown("One\n\n\\newpage\n\n# Two\n\n\\newpage"),
    markdown("\\newpage\n\nThree"),
    markdown(`Line\n  indented\tand tabbed\n\n${prose(40)}\fNext page`, { format: "text" }),
  ]],
  contents: [{ page_size: "A5" }, [
    small,
    markdown(
      `# Title\n\nOpening\n\n${
        times(3, (at) => `## ${prose(3 + 7 * at)}\n\n${prose(90)}\n\n### Sub ${at}\n\n#### Low\n\nx\n`)
      }`,
      { toc: true },
    ),
  ]],
  footnotes: [{ page_size: "A5" }, [
    small,
    markdown(
      `${times(11, (at) => `${prose(25, at)}[^${at}]\n`)}\nAgain[^0]\n\n${
        times(11, (at) => `[^${at}]: ${prose(4 + 3 * at)}`)
      }`,
    ),
    markdown("# Later[^a]\n\n[^a]: First\n\n    Second"),
  ]],
  tables: [{}, [
    markdown(
      `Before\n\n| Item | Qty | Note |\n|---|---|:-:|\n| Rope | 12 | ${
        prose(30)
      } |\n| Chain | 1,300.50 | |\n\n| | |\n|-|-|\n| no | header |`,
    ),
    table(
      "<table><caption>Caption</caption><tr><th rowspan=2>A<th colspan=2>B<tr><th>c<th>d<tr><td rowspan=2>e<td>1<td>2<tr><td>3<tfoot><tr><td>Sum<td>4<td>2",
    ),
    table("<table border=0><tr><td>From<br>Quay 4<td align=right>To<br>Pier 9</table>"),
    table("<table><tr><td>Net<td>10<tr style='font-size:115%'><td>Total<td>12"),
    table("<table border=0 width=100%><tr><td>Left<td align=right>Right</table>"),
    table(`<table border=1 width=50%><tr><td width=30%><p>one<p>two<td valign=bottom><ul><li>a<li>b</ul>c<tr><td><td>`),
    ["add_table", {
      rows: [["a", "b", "c"], ["x", prose(12), "3"], ["y"]],
      column_widths: [20, 0, 30],
      align: ["center", "left", "left"],
    }],
    ["add_table", {
      rows: [times(13, (at) => `Column${at}`).split("\n"), Array(13).fill("12,345.67"), [], Array(13).fill("1")],
    }],
    text("After"),
  ]],
  "long tables": [{ page_size: "A5" }, [
    ["set_font", { size: 9 }],
    ["add_table", {
      rows: [
        ["No", "Text", "Sum"],
        ...Array.from({ length: 45 }, (_, at) => [`R-${at}`, prose(1 + at % 13, at), `${at * 37}.50`]),
      ],
    }],
    table(
      `<table><thead><tr><th>Tall<th>Short<tbody><tr><td>${
        times(50, (at) => `line ${at}`, "<br>")
      }<td>one<tr><td>last<td>row`,
    ),
  ]],
  scripts: [{ language: "ja" }, [
    markdown(
      `# 請求書\n\n${
        "請求書を送ります。".repeat(12)
      }\n\n- 一つ\n- two\n\n| 品名 | Qty |\n|-|-|\n| 縄 | 3 |\n| rope | 4 |\n\nПривет, мир`,
    ),
  ]],
  "right to left": [{ language: "he" }, [
    markdown(
      "# שלום\n\nPDF הוא קובץ\n\nEnglish\n\n- אחד\n- Laptop\n- שלוש\n\n> ציטוט\n\n- only\n- Latin\n\n| שם | סכום |\n|-|-|\n| אחד | 12 |\n| two | 3 |",
    ),
  ]],
};
