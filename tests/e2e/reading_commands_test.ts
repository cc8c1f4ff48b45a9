import assert from "node:assert/strict";
import { decodePng } from "../support/rendered_png.ts";
import { load } from "js-yaml";
import { drawnForm, drawnPdf, FORM_VALUES, lines, text, utf16 } from "../support/drawn_pdf.ts";
import { folderWith, nextpdf, refuse, succeed } from "../support/program.ts";

const cwd = folderWith({
  "a.pdf": drawnPdf([lines(50, 300, ["One", "Two", "Three"]), text(50, 300, "Mail ann@example.com")]),
  "b.pdf": drawnPdf([lines(50, 300, ["One", "Three"]), text(50, 300, "Mail ann@example.com")]),
  "form.pdf": drawnForm(),
  "escape.pdf": drawnPdf([`/Span<</ActualText${utf16("a\x1b[2Jb")}>>BDC ${text(50, 300, "abcdef")}EMC`], {
    trailer: "/Info @info",
    objects: { info: `<</Title${utf16("\x1b[2J")}>>` },
  }),
});

async function run(...args) {
  const { code, stdout } = await nextpdf(args, { cwd });
  return [code, stdout];
}

Deno.test("text prints the pages asked for, from a file or from stdin", async () => {
  assert.deepEqual(await run("text", "a.pdf", "--pages", "2-"), [0, "Mail ann@example.com\n"]);
  const piped = await succeed(["text", "-", "--json"], { stdin: Deno.readFileSync(`${cwd}/b.pdf`) });
  assert.equal(JSON.parse(piped.stdout).text, "One\nThree\n\f\nMail ann@example.com");
  for (const range of ["0", "3-1", "1,2"]) {
    await refuse(["text", "a.pdf", "--pages", range], /not a range of pages/, { cwd });
  }
});

Deno.test("segments and search print a line for each find; search exits 1 for none", async () => {
  assert.match((await run("segments", "a.pdf", "-p", "2"))[1], /^p2 +paragraph +Mail ann@example.com\n$/);
  assert.deepEqual(await run("search", "a.pdf", "MAIL"), [0, "page 2: Mail ann@example.com\n"]);
  assert.deepEqual(await run("search", "a.pdf", "absent"), [1, ""]);
});

Deno.test("compare prints a unified diff and exits 1, or nothing and exits 0", async () => {
  assert.deepEqual(await run("compare", "a.pdf", "b.pdf", "-U", "1"), [
    1,
    "--- a.pdf\n+++ b.pdf\n@@ -1,3 +1,2 @@ page 1\n One\n-Two\n Three\n",
  ]);
  assert.deepEqual(await run("compare", "a.pdf", "a.pdf"), [0, ""]);
});

Deno.test("pii exits 1 when it finds some, and refuses to look for nothing", async () => {
  assert.deepEqual(await run("pii", "a.pdf", "-p", "2"), [1, "Mail [EMAIL]\n"]);
  assert.equal((await run("pii", "a.pdf", "--types", "phone,ssn"))[0], 0);
  await refuse(["pii", "a.pdf", "--types", "emial"], /no known type/, { cwd });
});

Deno.test("check exits 1 for errors, unless the score is enough", async () => {
  const [code, report] = await run("check", "a.pdf");
  assert.equal(code, 1);
  assert.match(report, /page 1: error: The document has no tags.*WCAG 1\.3\.1\)\n {2}fix: [^]*Score: 45\/100/);
  assert.equal((await run("check", "a.pdf", "--min-score", "45"))[0], 0);
});

Deno.test("a document cannot send escape codes to the terminal", async () => {
  for (const command of ["text", "segments", "inspect"]) {
    const [code, output] = await run(command, "escape.pdf");
    assert.ok(code === 0 && output.includes("\\u001b") && !output.includes("\x1b"), output);
  }
});

Deno.test("render writes a PNG to a file or a pipe, and not over a PDF", async () => {
  await succeed(["render", "a.pdf", "--page", "2", "--dpi", "36", "-o", "page.png"], { cwd });
  assert.equal(decodePng(Deno.readFileSync(`${cwd}/page.png`)).width, 300);
  assert.equal(decodePng((await succeed(["render", "a.pdf", "-o", "-"], { cwd })).bytes).width, 800);
  await refuse(["render", "a.pdf", "-o", "b.pdf"], /writes a PNG/, { cwd });
});

Deno.test("what fields prints can be edited and given to fill", async () => {
  const [, values] = await run("fields", "form.pdf");
  const edited = values.replace('"007"', '"010"').replace('"news": "Off"', '"news": "On"').replace(
    '"size": "Large"',
    '"size": "Small"',
  );
  Deno.writeTextFileSync(`${cwd}/values.yaml`, edited);
  await succeed(["fill", "form.pdf", "values.yaml", "-o", "filled.pdf"], { cwd });
  assert.deepEqual(await run("fields", "filled.pdf"), [0, edited]);
});

Deno.test("fields prints the values that can be filled, as YAML", async () => {
  assert.deepEqual(load((await run("fields", "form.pdf"))[1]), FORM_VALUES);
});
