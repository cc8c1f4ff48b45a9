import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { folderWith, nextpdf, succeed } from "../support/program.ts";
import { Session } from "../support/session.ts";
import { makeSigner } from "../support/signers.ts";

const WARNS = "See [the annex](#nowhere).";
const contents = (folder) => readdirSync(folder, { recursive: true }).map((name) => name.replaceAll("\\", "/")).sort();

/** The run must warn and succeed as it is; with --strict it must give status 1, and leave the folder as it was. */
async function assertStopped(args, cwd, warning = /warning/) {
  const before = contents(cwd);
  const { code, stdout, stderr } = await nextpdf([...args, "--strict"], { cwd });
  assert.deepEqual([code, stdout, contents(cwd)], [1, "", before], stderr);
  assert.match(stderr, warning);
  assert.match(stderr, /stopped by --strict after \d+ warnings?; nothing was written/);
  assert.match((await succeed(args, { cwd })).stderr, warning);
}

async function assertSilent(args, cwd) {
  const result = await succeed([...args, "--strict"], { cwd });
  assert.equal(result.stderr, "");
  return result;
}

Deno.test("a warning under --strict leaves no file, no folder and nothing on stdout", async () => {
  const cwd = folderWith({ "warns.md": WARNS, "key.md": "---\ncolour: red\n---\nText" });
  await assertStopped(["create", "warns.md", "-o", "new/deep/a.pdf", "--json"], cwd, /nowhere/);
  await assertStopped(["create", "warns.md", "-o", "-"], cwd, /nowhere/);
  await assertStopped(["create", "key.md", "-o", "b.pdf"], cwd, /colour/);
});

Deno.test("a warning under --strict keeps the file that was there", async () => {
  const cwd = folderWith({ "warns.md": WARNS, "a.pdf": "the old one" });
  assert.equal((await nextpdf(["create", "warns.md", "-o", "a.pdf", "--strict"], { cwd })).code, 1);
  assert.equal(Deno.readTextFileSync(join(cwd, "a.pdf")), "the old one");
});

Deno.test("a clean run under --strict is silent, and writes what it would without", async () => {
  const cwd = folderWith({ "a.md": "One\n\n\\newpage\n\nTwo" });
  await assertSilent(["create", "a.md", "-o", "new/a.pdf"], cwd);
  assert.match((await assertSilent(["create", "a.md", "-o", "-"], cwd)).stdout, /^%PDF-[^]*%%EOF\s*$/);
  await assertSilent(["pages", "new/a.pdf", "-o", "split/{page}.pdf"], cwd);
  await assertSilent(["merge", "split/2.pdf", "split/1.pdf", "-o", "b.pdf"], cwd);
  await assertSilent(["render", "b.pdf", "-o", "b.png"], cwd);
  assert.match((await assertSilent(["text", "b.pdf"], cwd)).stdout, /Two\s+One/);
  assert.deepEqual(contents(cwd), [
    "a.md",
    "b.pdf",
    "b.png",
    "new",
    "new/a.pdf",
    "split",
    "split/1.pdf",
    "split/2.pdf",
  ]);
});

Deno.test("a batch under --strict is written whole or not at all, whichever thread meets the warning", async () => {
  const records = (odd) => `id,note\n${Array.from({ length: 90 }, (_, id) => `${id},${odd[id] ?? "fine"}\n`).join("")}`;
  const cwd = folderWith({
    "t.md": "{{ note | raw }}",
    "clean.csv": records({}),
    "warns.csv": records({ 88: WARNS }),
    "both.csv": records({ 3: ">".repeat(101), 88: WARNS }),
  });
  const each = (name) => ["create", "t.md", "--each", `${name}.csv`, "-o", `${name}/{{ id }}.pdf`];
  const before = contents(cwd);
  assert.equal((await nextpdf([...each("both"), "--strict"], { cwd })).code, 2);
  assert.deepEqual(contents(cwd), before);
  await assertStopped(each("warns"), cwd, /row 90.*nowhere/);
  await assertSilent(each("clean"), cwd);
  assert.equal(contents(join(cwd, "clean")).length, 90);
  assert.deepEqual(contents(cwd).filter((name) => name.includes("partial")), []);
});

Deno.test("--strict holds for editing, splitting, reading, sealing and call", async () => {
  const { key, certificate } = makeSigner("Clerk");
  const cwd = folderWith({
    "a.md": "One\n\n\\newpage\n\nTwo",
    "blank.json": '{"operations": [{"op": "add_page"}]}',
    "key.pem": key,
    "cert.pem": certificate,
  });
  await succeed(["create", "a.md", "-o", "a.pdf"], { cwd });
  await succeed(["create", "blank.json", "-o", "blank.pdf"], { cwd });
  await assertSilent(["sign", "a.pdf", "--key", "key.pem", "--cert", "cert.pem", "-o", "signed.pdf"], cwd);
  await assertStopped(["redact", "a.pdf", "Three", "-o", "r.pdf"], cwd, /matched nothing/);
  await assertStopped(["pages", "signed.pdf", "-o", "split/{page}.pdf"], cwd, /is signed/);
  await assertStopped(["merge", "signed.pdf", "a.pdf", "-o", "-"], cwd, /is signed/);
  await assertStopped(["text", "blank.pdf"], cwd);
  await assertStopped(["seal-key", "key.pem", "-o", "sealed.json"], cwd, /hides nothing/);
  const parts = [{ source: "signed.pdf" }, { source: "a.pdf" }];
  await assertStopped(["call", "assemble_pdf", JSON.stringify({ parts, file_path: "c.pdf" })], cwd);
  await assertStopped(["call", "extract_text", '{"source": "a.pdf", "password": "x"}'], cwd, /other users/);
});

Deno.test("a server under --strict fails a call that warns, and changes nothing", async () => {
  await using server = await Session.start({ args: ["mcp", "--strict"] });
  const { document_id } = await server.ok("create_pdf");
  assert.match(await server.error("add_markdown", { document_id, markdown: WARNS }), /--strict[^]*nowhere/);
  assert.equal((await server.ok("preview_layout", { document_id })).cursor_position.y, 10);
  await server.ok("add_markdown", { document_id, markdown: "Fine" });
  const env = { NEXTPDF_MCP_RISK_LEVEL_OVERRIDES: '{"sign_pdf": "safe"}' };
  assert.equal((await nextpdf(["mcp", "--strict"], { env })).code, 1);
});

Deno.test("--strict and --config may stand before the command", async () => {
  const cwd = folderWith({ "a.md": WARNS, "text": "approval: token" });
  const { code, stderr } = await nextpdf(["--config", "text", "--strict", "create", "a.md", "-o", "a.pdf"], { cwd });
  assert.equal(code, 1);
  assert.match(stderr, /stopped by --strict/);
});

Deno.test("an edit that had to repair its input says so", async () => {
  const { bytes } = await succeed(["create", "-", "-o", "-"], { stdin: "One word" });
  const cwd = folderWith({ "cut.pdf": bytes.subarray(0, -30) });
  await assertStopped(["pages", "cut.pdf", "1", "-o", "a.pdf"], cwd, /cut\.pdf is damaged/);
  await assertStopped(["redact", "cut.pdf", "word", "-o", "b.pdf"], cwd, /cut\.pdf is damaged/);
});
