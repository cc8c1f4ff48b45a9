import assert from "node:assert/strict";
import { join } from "node:path";
import { folderWith, nextpdf, PROGRAM, refuse, succeed } from "../support/program.ts";
import { readBack } from "../support/read_back.ts";
import { Session } from "../support/session.ts";

async function created(files, ...args) {
  const { bytes, stderr } = await succeed(["create", ...args, "-o", "-"], { cwd: folderWith(files) });
  return { ...await readBack(bytes), stderr };
}

const sizeOf = ({ pages: [{ width, height }] }) => `${width.toFixed(1)} x ${height.toFixed(1)}`;

Deno.test("HTML with a sheet starts from a browser's look, and --theme forces either", async () => {
  const files = { "bare.html": "<!-- <style> --><h1>a</h1>", "styled.html": "<h1>a</h1><style></style>", "a.css": "" };
  const runs = [["bare.html"], ["styled.html"], ["bare.html", "--css", "a.css"], ["styled.html", "--theme", "house"]];
  const sizes = [];
  for (const args of runs) sizes.push((await created(files, ...args)).items[0].size);
  assert.deepEqual(sizes, [21, 24, 24, 21]);
  await refuse(["create", "bare.html", "--theme", "dark", "-o", "-"], /house or browser/, { cwd: folderWith(files) });
});

Deno.test("sheets come in order, each with its own folder, name and lines", async () => {
  const files = {
    "doc/a.md": "---\ncss: own.css\n---\n# One\n\n## Two\n\n### Three",
    "doc/own.css": "h1, h2, h3 { font-size: 30pt }",
    "look #1/first.css": "@import 'parts/more.css';",
    "look #1/parts/more.css": "h2, h3 { font-size: 20pt }",
    "last.css": "h3 { font-size: 8pt;\n colour: red }",
  };
  const pdf = await created(files, "doc/a.md", "--css", "look #1/first.css", "--css", "last.css");
  assert.deepEqual(pdf.items.map(({ size }) => size), [30, 20, 8]);
  assert.match(pdf.stderr, /^nextpdf: warning: \S*last\.css, line 2: .*colour.*\n$/);
});

Deno.test("a sheet reaches the rows of CSV, text and an operations file", async () => {
  const files = {
    "a.csv": "n\na\nb\nc\nd\n",
    "a.txt": "a",
    "a.yaml": "operations: [{op: add_markdown, markdown: a}]",
    "a.css": "tbody tr:nth-child(4), p { font-size: 20pt }",
  };
  const sizes = async (name) => (await created(files, name, "--css", "a.css")).items.map(({ size }) => size);
  assert.deepEqual([await sizes("a.csv"), await sizes("a.txt"), await sizes("a.yaml")], [[9, 9, 9, 9, 20], [20], [20]]);
});

Deno.test("a missing sheet or picture warns, and stops --strict; a missing --css is an error", async () => {
  const cwd = folderWith({ "a.html": "<link rel=stylesheet href=gone.css>\n<img src=gone.png alt=Logo>" });
  const { bytes, stderr } = await succeed(["create", "a.html", "-o", "-"], { cwd });
  assert.match(stderr, /a\.html, line 1: .*gone\.css[^]*a\.html, line 2: .*gone\.png/);
  assert.deepEqual((await readBack(bytes)).lines, ["Logo"]);
  assert.equal((await nextpdf(["create", "a.html", "--strict", "-o", "a.pdf"], { cwd })).code, 1);
  await refuse(["create", "a.html", "--css", "typo.css", "-o", "a.pdf"], /typo\.css: no such file/, { cwd });
});

Deno.test("a page may be measured, and one that is asked for wins over @page", async () => {
  const files = { "a.md": "Crate 12", "a.html": "<style>@page { size: A5; margin: 30mm } body { margin: 0 }</style>a" };
  const label = await created(files, "a.md", "--page", "62x29mm");
  assert.deepEqual([sizeOf(label), label.items[0].x.toFixed(1)], ["62.0 x 29.0", "2.9"]);
  assert.equal(sizeOf(await created(files, "a.md", "--page", "4 x 6 in landscape")), "152.4 x 101.6");
  const [own, asked] = [
    await created(files, "a.html"),
    await created(files, "a.html", "--page", "A6", "--margins", "5"),
  ];
  assert.deepEqual([own, asked].map((pdf) => [sizeOf(pdf), Math.round(pdf.items[0].x)]), [["148.0 x 210.0", 30], [
    "105.0 x 148.0",
    5,
  ]]);
  await refuse(["create", "a.md", "--page", "0x29mm", "-o", "-"], /3 pt to 200 in/, { cwd: folderWith(files) });
});

Deno.test("a template's data stays text in a sheet and in a style attribute, and keeps its line ends", async () => {
  const pdf = await created(
    {
      "a.html":
        "<style>p { font-size: {{ size }} } b::after { content: '{{ odd }}' }</style><p>{{ to }}<p><b style='color: {{ odd }}'>x</b>",
      "a.json": JSON.stringify({ size: "20pt", to: "Ann\nQuay 4", odd: "';display:none}p{display:none}" }),
    },
    "a.html",
    "--data",
    "a.json",
  );
  assert.deepEqual(pdf.lines.map((line) => line.replace(/\s/g, "")), [
    "Ann",
    "Quay4",
    "x';display:none}p{display:none}",
  ]);
  assert.equal(pdf.items[0].size, 20);
});

Deno.test("add_html reads the sheets beside its source, and only those that the policy allows", async () => {
  const cwd = folderWith({
    "open/a.html": "<link rel=stylesheet href='a.css?v=2'><link rel=stylesheet href=../closed/a.css><p>a<p><i>b</i>",
    "open/a.css": "p { font-size: 20pt }",
    "closed/a.css": "p { display: none }",
  });
  await using server = await Session.start({ cwd, env: { NEXTPDF_MCP_READ_DIRS: "open" } });
  const { document_id, orientation } = await server.ok("create_pdf", { page_size: "150x100mm" });
  assert.equal(orientation, "landscape");
  const { warnings } = await server.ok("add_html", { document_id, source: "open/a.html", css: "i { font-size: 8pt }" });
  assert.match(warnings.join(), /security policy.*closed/);
  await server.ok("add_table", { document_id, rows: [["c"]], css: "th { font-size: 7pt }" });
  assert.deepEqual((await readBack(await server.bytesOf(document_id))).items.map(({ size }) => size), [20, 8, 7]);
  assert.match(await server.error("add_html", { document_id }), /one of html and source/);
});

Deno.test("--watch builds again for a sheet that appears, for new data, and after a failure", async () => {
  const cwd = folderWith({ "a.html": "<link rel=stylesheet href=a.css><p>{{ word }}", "a.yaml": "word: one" });
  const args = ["create", "a.html", "--data", "a.yaml", "--watch", "-o", "a.pdf"];
  await using child = new Deno.Command(PROGRAM, { args, cwd, stdin: "null", stdout: "null", stderr: "piped" }).spawn();
  const messages = child.stderr.pipeThrough(new TextDecoderStream()).getReader();
  const built = async () => {
    let said = "";
    while (!said.includes("Watching")) said += (await messages.read()).value ?? assert.fail(said);
    const [{ text, size }] = (await readBack(Deno.readFileSync(join(cwd, "a.pdf")))).items;
    return `${text} ${size} ${said}`;
  };
  const save = (name, text) => {
    Deno.writeTextFileSync(join(cwd, "saving"), text);
    Deno.renameSync(join(cwd, "saving"), join(cwd, name));
  };
  assert.match(await built(), /^one 12 .*a\.css/);
  save("a.css", "p { font-size: 20pt }");
  assert.match(await built(), /^one 20 Watching 3 files/);
  save("a.yaml", "other: 1");
  assert.match(await built(), /^one 20 .*undefined variable/);
  save("a.yaml", "word: two");
  assert.match(await built(), /^two 20 Watching/);
  await messages.cancel();
  await refuse(["create", "a.html", "--watch", "-o", "-"], /--watch needs files/, { cwd });
});
