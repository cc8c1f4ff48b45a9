import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { fromMarkdown } from "../support/documents.ts";
import { assertConforms, greyPixels, judge } from "../support/judges.ts";
import { execute, folderWith, ROOT, succeed } from "../support/program.ts";

const FILES = ["cover", "setup", "measuring", "care"].map((name) => `examples/manual/${name}.md`);

async function manual(...options) {
  const path = join(folderWith(), "manual.pdf");
  await succeed(["create", ...FILES, "--strict", "-o", path, ...options], { cwd: ROOT });
  return path;
}

Deno.test("the example manual passes veraPDF under each standard", async () => {
  const two = await manual("--conformance", "pdfa-2b,pdfua-1");
  const three = await manual("--conformance", "pdfa-3b");
  const four = await manual("--conformance", "pdfa-4,pdfua-2");
  const any = await manual("--conformance", "pdfa-4f", "--attach", "examples/manual/rainfall.csv");
  for (const [flavour, path] of Object.entries({ "2b": two, ua1: two, "3b": three, 4: four, ua2: four, "4f": any })) {
    await assertConforms(flavour, [path]);
  }
});

Deno.test("poppler reads the manual's numbers, its alt texts and its divided words", async () => {
  const path = await manual();
  const read = async (...options) => (await judge("pdftotext", [...options, path, "-"])).stdout;
  assert.match(await read("-layout"), /[a-z]-\n/);
  const text = (await read()).replace(/\s+/g, " ");
  const [paragraph] = Deno.readTextFileSync(join(ROOT, FILES[1])).match(/The RG-20 collects[^]*?first/);
  for (const part of [paragraph.replace(/\s+/g, " "), "Figure 2. Monthly", "See table 1", "section 1.2", "$12 and a"]) {
    assert.ok(text.includes(part), part);
  }
  const { stdout } = await judge("qpdf", ["--json", path]);
  for (const alt of ["\\\\frac{n V}", "The ridge is wetter"]) assert.ok(stdout.includes(alt), alt);
});

Deno.test("a formula stands on the baseline, and code is coloured by its language", async () => {
  const inked = async (markdown) => {
    const { path } = await fromMarkdown(markdown, ["--page", "A6", "--size", "40"]);
    return await greyPixels("mutool", path);
  };
  const footOf = ({ pixels, width }, left, right) =>
    Math.floor(pixels.findLastIndex((grey, at) => grey < 128 && at % width >= left && at % width < right) / width);
  const page = await inked("H $H_{\\phantom{g}}$");
  assert.ok(footOf(page, 0, 95) > 0 && Math.abs(footOf(page, 0, 95) - footOf(page, 95, 298)) <= 1);

  const coloursIn = async (language) => {
    const { path } = await fromMarkdown(`\`\`\`${language}\nif x: return "a" # b\n\`\`\``);
    const { stdout } = await judge("mutool", ["trace", path]);
    return new Set(stdout.match(/<fill_text[^>]* color="[^"]*"/g)).size;
  };
  assert.deepEqual([await coloursIn("python"), await coloursIn("unheard-of")], [4, 1]);
});

Deno.test("a document without maths, charts, code, emoji or hyphens runs without those engines", async () => {
  const [home, built] = [folderWith(), join(ROOT, "dist/portable")];
  for (const part of ["nextpdf", "app/js"]) cpSync(join(built, part), join(home, part), { recursive: true });
  Deno.symlinkSync(join(built, "app/deno"), join(home, "app/deno"));
  cpSync(join(built, "assets/fonts"), join(home, "assets/fonts"), {
    recursive: true,
    filter: (path) => !path.endsWith(".ttf"),
  });
  const engines = [
    ["Undefined control sequence", "$x$"],
    ["Invalid specification", "```vega-lite\n{}\n```"],
    ["triple-quoted-string", "```python\nx\n```"],
    ["slightly_smiling_face", ":rocket:"],
    ["engineReady", '<p lang="en" style="hyphens:auto">x</p>'],
  ];
  for (const { name } of [...Deno.readDirSync(join(home, "app/js"))]) {
    const code = Deno.readTextFileSync(join(home, "app/js", name));
    if (engines.some(([mark]) => code.includes(mark))) Deno.removeSync(join(home, "app/js", name));
  }
  const create = (stdin) => execute(join(home, "nextpdf"), ["create", "-", "-o", "-"], { stdin, cwd: folderWith() });
  assert.equal((await create("# A\n\n$5 and $10 at 10:30:00, `code`\n\n```\nplain\n```\n\n> [!NOTE]\n> b")).code, 0);
  for (const [, markdown] of engines) assert.match((await create(markdown)).stderr, /not found/i, markdown);
});
