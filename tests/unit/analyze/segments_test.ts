import assert from "node:assert/strict";
import { toMarkdown } from "../../../src/analyze/mod.ts";
import { grid, image, lines, text } from "../../support/drawn_pdf.ts";
import { segmentsOf } from "../../support/reading.ts";

const BODY = ["This paragraph is long enough that it has to wrap on to", "a second line, where it ends."];
const bold = (size) => ({ font: "bold", size });
const furniture = (page) =>
  text(50, 40, "Annual report", { size: 8 }) + text(280, 770, `Page ${page} of 2`, { size: 8 });

const REPORT = [
  furniture(1) + text(50, 90, "Results", bold(20)) + lines(50, 120, BODY) + text(50, 165, "Sales", bold(14)) +
  text(50, 190, "• Tea") + text(65, 202, "• Green") + text(50, 214, "• Rice") +
  grid([50, 150, 250], [240, 260, 280]) + text(55, 254, "Item", bold(10)) + text(155, 254, "A|B", bold(10)) +
  text(55, 274, "Tea") + text(155, 274, "3") + image(50, 300, 100, 80) + text(50, 400, "Made of *stars*"),
  furniture(2) + text(50, 90, "Costs", bold(14)) + lines(50, 120, BODY) + lines(50, 160, ["1. Rent", "2. Wages"]) +
  text(50, 200, "if (a)", { font: "mono" }) + text(62, 212, "b();", { font: "mono" }),
];

Deno.test("each kind of segment is found, in reading order and with its box", async () => {
  const [first] = await segmentsOf(REPORT);
  assert.deepEqual(first.map(({ type, level }) => type + (level ?? "")), [
    ...["header", "heading1", "paragraph", "heading2", "list_item1", "list_item2", "list_item1"],
    ...["table", "figure", "paragraph", "footer"],
  ]);
  assert.equal(first[2].text, BODY.join(" "));
  assert.deepEqual(first[7].cells, [["Item", "A|B"], ["Tea", "3"]]);
  assert.deepEqual(first[8].box, { left: 50, top: 300, right: 150, bottom: 380 });
});

Deno.test("a page has the same segments whether or not the others are asked for", async () => {
  assert.deepEqual((await segmentsOf(REPORT, [1]))[0], (await segmentsOf(REPORT))[1]);
});

Deno.test("Markdown has the structure, escapes what looks like markup, and drops running heads", async () => {
  const paragraph = BODY.join(" ");
  assert.deepEqual((await segmentsOf(REPORT)).map(toMarkdown), [
    `# Results\n\n${paragraph}\n\n## Sales\n\n- Tea\n    - Green\n- Rice\n\n` +
    "| Item | A\\|B |\n| --- | --- |\n| Tea | 3 |\n\n<!-- figure -->\n\nMade of \\*stars\\*",
    `## Costs\n\n${paragraph}\n\n1. Rent\n2. Wages\n\n\`\`\`\nif (a)\n  b();\n\`\`\``,
  ]);
});

Deno.test("numbered chapter titles at the top of each page are headings, not running heads", async () => {
  const pages = await segmentsOf([1, 2, 3].map((n) => text(50, 60, `Chapter ${n}`, bold(18)) + lines(50, 100, BODY)));
  assert.deepEqual(pages.map(([first]) => first.type), ["heading", "heading", "heading"]);
});

Deno.test("bullets that are drawn as shapes make list items", async () => {
  const dot = (y) =>
    `50 ${803 - y} m 50 ${805 - y} 54 ${805 - y} 54 ${803 - y} c 54 ${801 - y} 50 ${801 - y} 50 ${803 - y} c f\n`;
  const [segments] = await segmentsOf([dot(200) + text(62, 200, "One") + dot(212) + text(62, 212, "Two")]);
  assert.equal(toMarkdown(segments), "- One\n- Two");
});

Deno.test("footnotes are kept, though their numbers go up with the page and their words recur", async () => {
  const pages = [1, 2].map((page) =>
    lines(50, 100, BODY) + text(50, 140, "See.") + text(70.6, 136, `${page}`, { size: 6 }) +
    text(50, 750, `${page} Ibid.`, { size: 8 }) + text(300, 780, `${page}`, { size: 8 })
  );
  assert.deepEqual(
    (await segmentsOf(pages)).map((segments) => toMarkdown(segments).split("\n\n").slice(1)),
    [["See.¹", "1 Ibid."], ["See.²", "2 Ibid."]],
  );
});

Deno.test("a line in the margin is running for its number only if that stands apart", async () => {
  const running = async (x) => {
    const pages = ["Methods", "Results"].map((title, i) =>
      text(50, 40, `${i + 1}`) + text(x, 40, title) + lines(50, 100, BODY)
    );
    return (await segmentsOf(pages)).map(([first]) => first.running === true);
  };
  assert.deepEqual(await running(300), [true, true]);
  assert.deepEqual(await running(62), [false, false]);
});

Deno.test("what a lone page has beside its number is kept", async () => {
  const [segments] = await segmentsOf([lines(50, 100, BODY) + text(50, 770, "VAT DE123, page 1 of 1", { size: 8 })]);
  assert.match(toMarkdown(segments), /VAT DE123/);
});

Deno.test("a narrow sentence runs on, though its second line starts with a capital like that of an address", async () => {
  const caption = ["The two paths differ because of the", "Obstacle that is", "between them."];
  assert.match((await segmentsOf([lines(50, 100, caption)]))[0][0].text, /of the Obstacle/);
});
