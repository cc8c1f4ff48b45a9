import assert from "node:assert/strict";
import { judge } from "../support/judges.ts";
import { drawnPdf, text } from "../support/drawn_pdf.ts";
import { folderWith, refuse, succeed } from "../support/program.ts";

const ARTICLE = `
#set page(header: [Quarterly notes #h(1fr) Draft], footer: context counter(page).display())
#set par(justify: true)
#align(center, text(20pt)[*A Study*])
#columns(2)[
= Left
Alpha #lorem(60)
- one
  - nested
#colbreak()
= Right
Beta #lorem(40)
#table(columns: 2, [*Key*], [*Note*], [x], [#lorem(12)], [y], [z])
]
= Wide
#table(columns: 3, stroke: none, [*Id*], [*Text*], [*Sum*], [A1], [#lorem(30)], [12.00], [B2], [Short], [3.50])
Gamma #lorem(40)
#pagebreak()
Delta
`;

Deno.test("a two-column article set by typst comes back in order, with its structure", async () => {
  const cwd = folderWith({ "a.typ": ARTICLE });
  await judge("typst", ["compile", "a.typ"], { cwd });
  const { stdout } = await succeed(["text", "a.pdf", "--format", "markdown"], { cwd });
  assert.deepEqual(stdout.replace(/Lorem ipsum[^|\n]*\./g, "…").split(/\n+/), [
    ...["# A Study", "## Left", "Alpha …", "- one", "    - nested", "## Right", "Beta …"],
    ...["| Key | Note |", "| --- | --- |", "| x | … |", "| y | z |", "## Wide"],
    ...[
      "| Id | Text | Sum |",
      "| --- | --- | --- |",
      "| A1 | … | 12.00 |",
      "| B2 | Short | 3.50 |",
      "Gamma …",
      "Delta",
      "",
    ],
  ]);
});

Deno.test("a PDF/UA file from typst scores 100", async () => {
  const cwd = folderWith({
    "a.typ": '#set document(title: "T")\n= Head\nText\n#table(columns: 2, table.header[A][B], [1], [2])',
  });
  await judge("typst", ["compile", "--pdf-standard", "ua-1", "a.typ"], { cwd });
  assert.equal(JSON.parse((await succeed(["check", "a.pdf", "--json"], { cwd })).stdout).score, 100);
});

Deno.test("a file that qpdf encrypted opens with either password, or with none if it needs none", async () => {
  const cwd = folderWith({
    "a.pdf": drawnPdf([text(50, 300, "Secret")], { trailer: "/Info @info", objects: { info: "<</Title(Plan)>>" } }),
  });
  await judge("qpdf", ["--encrypt", "pässword", "owner", "256", "--print=none", "--", "a.pdf", "locked.pdf"], { cwd });
  await judge("qpdf", [
    "--encrypt",
    "",
    "owner",
    "128",
    "--use-aes=y",
    "--",
    "--object-streams=generate",
    "a.pdf",
    "open.pdf",
  ], { cwd });
  const using = (password) => ({ cwd, env: { NEXTPDF_PASSWORD: password } });
  for (const [file, password] of [["locked.pdf", "pässword"], ["locked.pdf", "owner"], ["open.pdf", "wrong"]]) {
    assert.equal((await succeed(["text", file], using(password))).stdout, "Secret\n");
  }
  await refuse(["text", "locked.pdf"], /locked.pdf is encrypted and needs a password/, { cwd });
  await refuse(["text", "locked.pdf"], /the password is wrong/, using("wrong"));
  const facts = JSON.parse((await succeed(["inspect", "locked.pdf", "--json"], using("owner"))).stdout);
  assert.deepEqual([facts.metadata.title, facts.encryption.algorithm, facts.valid], ["Plan", "AES-256", true]);
  assert.ok(!facts.encryption.permissions.includes("print") && facts.encryption.permissions.includes("copy"));
});

Deno.test("a font's own superior figures are read as footnote marks", async () => {
  const cwd = folderWith({ "a.typ": "It cost 20#footnote[Ibid.]\n#pagebreak()\nThen 30#footnote[Ibid.]" });
  await judge("typst", ["compile", "a.typ"], { cwd });
  const { stdout } = await succeed(["text", "a.pdf", "--format", "markdown"], { cwd });
  assert.deepEqual(stdout.trim().split(/\n+/), ["It cost 20¹", "¹Ibid.", "Then 30²", "²Ibid."]);
});

Deno.test("a bracket after a Latin word in Hebrew closes it", async () => {
  const sentence = "מכרנו יחידות (כולל PDF) בעולם.";
  const cwd = folderWith({ "a.typ": `#set text(lang: "he")\n${sentence}` });
  await judge("typst", ["compile", "--ignore-system-fonts", "a.typ"], { cwd });
  assert.equal((await succeed(["text", "a.pdf"], { cwd })).stdout.trim(), sentence);
});
