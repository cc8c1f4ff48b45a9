// Flex, grid and multi-column containers, nested at random and broken over low pages, as poppler reads them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { judge } from "../../support/judges.ts";
import { folderWith, succeed } from "../../support/program.ts";
import { seeded } from "../../support/seeded.ts";

const MARGIN = 20;
const DEPTH = 3;
const SEEDS = [1, 2, 3, 4];

/** Every word is different. Unless `overflows`, no box has a height that its content could outgrow. */
function randomDocument(seed, overflows = false) {
  const { int, pick, next } = seeded(seed);
  const some = (styles) => styles.filter(() => next() < 0.15).join(";");
  const paragraphs = [];
  let count = 0;

  function lines() {
    const words = Array.from({ length: pick([1, 1, 2, 3, 5, 9, 24]) }, () => `w${count++}`);
    paragraphs.push(words);
    return words.join("<br>");
  }

  const aligned = () => `align-items:${pick(["normal", "normal", "start", "center", "end", "baseline"])}`;
  const fitting = [
    () => ["", []],
    () => [`display:flex;flex-direction:${pick(["row", "row-reverse"])};${aligned()}`, ["order:-1"], "flex:1"],
    () => [`display:flex;flex-wrap:${pick(["wrap", "wrap-reverse"])};${aligned()}`, ["flex-grow:1"], "width:40%"],
    () => [`display:flex;flex-direction:${pick(["column", "column-reverse"])}`, ["flex-grow:1", "order:1"]],
    () => [
      `display:grid;grid-template-columns:repeat(3,1fr);grid-auto-flow:${pick(["row", "dense"])};${aligned()}`,
      ["grid-row:span 2", "grid-row:span 3", "grid-column:span 2", "grid-column:2"],
    ],
    () => [`columns:${int(2, 3)};column-fill:${pick(["balance", "auto"])}`, ["column-span:all", "break-before:column"]],
  ];

  const high = () => `height:${int(0, 400)}pt`;
  // These overflow downwards only, since what overflows the top of a page is lost in a browser too.
  const overflowing = [
    () => ["", [high(), "float:left;width:30%"]],
    () => [`display:flex;flex-wrap:wrap;${pick(["", high()])}`, [high(), `max-${high()}`], "width:40%"],
    () => [`display:flex;flex-direction:column;${high()}`, ["flex:1 1 0;min-height:0", high()]],
    () => [`display:flex;flex-flow:column wrap;${high()}`, [high(), "flex:1"], "width:19%"],
    () => [`display:grid;grid-template-columns:1fr 1fr;grid-auto-rows:${int(0, 300)}pt`, [
      "grid-row:span 2",
      "grid-area:1/1",
    ]],
    () => ["display:table", [], "display:table-cell"],
  ];

  function box(depth, given) {
    const own = some([
      `margin:${int(1, 12)}pt 0`,
      `padding:${int(1, 8)}pt 0`,
      "border:1pt solid",
      `min-height:${int(20, 260)}pt`,
      "direction:rtl",
      pick(["break-inside:avoid", "break-after:avoid", "break-before:avoid"]),
      pick(["break-before:page", "break-after:page", "box-decoration-break:clone", "orphans:1;widows:1"]),
    ]);
    if (depth === DEPTH || depth > 0 && next() < 0.4) return `<div style="${given};${own}">${lines()}</div>`;
    const [style, ofSome, ofAll = ""] = pick(overflows ? overflowing : fitting)();
    const children = Array.from({ length: int(1, 5) }, () => box(depth + 1, `${ofAll};${some(ofSome)}`));
    return `<div style="${given};${own};gap:${int(0, 9)}pt;${style}">${children.join("")}</div>`;
  }

  const height = int(130, 300);
  const html = `<!doctype html><style>
    @page { size: 4000pt ${height}pt; margin: ${MARGIN}pt }
    @page :left { margin-left: ${pick([MARGIN, 300])}pt }
    body { margin: 0; font: 8pt/12pt sans-serif }
  </style>${Array.from({ length: 12 }, () => box(0, "")).join("\n")}`;
  return { html, paragraphs, height };
}

async function readBack(html, options = []) {
  const cwd = folderWith({ "in.html": html });
  await succeed(["create", "in.html", "-o", "out.pdf"], { cwd });
  return (await judge("pdftotext", ["-raw", ...options, join(cwd, "out.pdf"), "-"])).stdout;
}

async function wordsOf(html) {
  return (await readBack(html, ["-bbox"])).split("<page ").slice(1).flatMap((xml, page) =>
    [...xml.matchAll(/xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</g)].map((match) => {
      const [left, top, right, bottom] = match.slice(1, 5).map(Number);
      return { text: match[5], page, left, top, right, bottom };
    })
  );
}

for (const seed of SEEDS) {
  Deno.test(`content that overflows its container is still shown once (seed ${seed})`, async () => {
    const { html, paragraphs } = randomDocument(seed, true);
    assert.deepEqual((await readBack(html)).match(/w\d+/g).sort(), paragraphs.flat().sort());
  });

  Deno.test(`containers that break show each word once, in order, within the page and apart (seed ${seed})`, async () => {
    const { html, paragraphs, height } = randomDocument(seed);
    const words = await wordsOf(html);
    assert.deepEqual(words.map(({ text }) => text).sort(), paragraphs.flat().sort());
    assert.ok(words.at(-1).page > 5);
    assert.deepEqual(words.filter(({ top, bottom }) => top < MARGIN - 0.5 || bottom > height - MARGIN + 0.5), []);

    const pageOf = new Map(words.map(({ text, page }) => [text, page]));
    for (const paragraph of paragraphs) {
      const pages = paragraph.map((word) => pageOf.get(word));
      assert.deepEqual(pages, pages.toSorted((a, b) => a - b), paragraph[0]);
    }
    for (const onPage of Map.groupBy(words, ({ page }) => page).values()) {
      for (const a of onPage) {
        const over = onPage.find((b) =>
          a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
        );
        assert.equal(over, undefined, `${a.text} lies under ${JSON.stringify(over)}`);
      }
    }
  });
}
