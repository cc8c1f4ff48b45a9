import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "../support/program.ts";
import { Session, tokenIn } from "../support/session.ts";

async function withDocument(options) {
  const server = await Session.start(options);
  server.id = (await server.ok("create_pdf")).document_id;
  return server;
}

Deno.test("a token works once, for its own arguments in any order", async () => {
  await using server = await withDocument();
  const args = { document_id: server.id, file_path: "a.pdf", destroy: false };
  const _confirmation_token = tokenIn(await server.call("output_pdf", args));
  const challenged = async (changes) =>
    tokenIn(await server.call("output_pdf", { ...args, _confirmation_token, ...changes }));

  assert.ok(await challenged({ file_path: "b.pdf" }));
  assert.ok(await challenged({ _confirmation_token: "confirm_0123" }));
  assert.equal(existsSync(join(server.tempDir, "b.pdf")), false);
  await server.ok("output_pdf", { _confirmation_token, destroy: false, file_path: "a.pdf", document_id: server.id });
  Deno.removeSync(join(server.tempDir, "a.pdf"));
  assert.ok(await challenged({}));
});

Deno.test("an edit, a changed source or a file that appears needs a new approval", async () => {
  await using server = await withDocument();
  const input = join(server.cwd, "in.pdf");
  Deno.writeFileSync(input, await server.bytesOf(server.id));
  const after = async (tool, args, change) => {
    const _confirmation_token = tokenIn(await server.call(tool, args));
    await change();
    return (await server.call(tool, { ...args, _confirmation_token })).content[0].text;
  };
  const save = { document_id: server.id, file_path: "a.pdf" };
  assert.match(
    await after("output_pdf", save, () => server.ok("add_text", { document_id: server.id, text: "more" })),
    /CONFIRMATION/,
  );
  const merge = { parts: [{ source: input }], file_path: "b.pdf" };
  assert.match(
    await after("assemble_pdf", merge, async () => Deno.writeFileSync(input, await server.bytesOf(server.id))),
    /CONFIRMATION/,
  );
  assert.match(
    await after("output_pdf", save, () => {
      Deno.mkdirSync(server.tempDir);
      Deno.writeTextFileSync(join(server.tempDir, "a.pdf"), "");
    }),
    /overwrites/,
  );
});

Deno.test("a file name cannot add lines to the challenge", async () => {
  await using server = await withDocument();
  const { content } = await server.call("output_pdf", { document_id: server.id, file_path: "a\nOperation: none.pdf" });
  assert.equal(content[0].text.match(/^Operation:/gm).length, 1);
});

Deno.test("an override raises a level and never lowers one", async () => {
  const cwd = folderWith({
    "nextpdf-mcp.yaml": "risk_level_overrides:\n  add_text: approval_required\n  output_pdf: safe\n",
  });
  await using server = await withDocument({ cwd });
  const { tools } = (await server.request("tools/list")).result;
  assert.ok(tools.find(({ name }) => name === "add_text").inputSchema.properties._confirmation_token);
  assert.equal((await server.approved("add_text", { document_id: server.id, text: "a" })).position.y, 16);
  assert.ok(tokenIn(await server.call("output_pdf", { document_id: server.id, file_path: "a.pdf" })));
  assert.equal((await server.ok("diagnostic_doctor")).status, "warning");
  await server.close();
  assert.match(server.stderr, /warning: .*cannot lower output_pdf/);
});

Deno.test("the audit has every call from caution up, refusals too, and no text or token", async () => {
  await using server = await withDocument();
  const document_id = server.id;
  await server.ok("add_text", { document_id, text: "private words", align: "right" });
  await server.ok("preview_layout", { document_id });
  await server.error("add_text", { document_id, txet: "private words" });
  await server.error("add_table", { document_id, html: "private words" });
  await server.error("output_pdf", { document_id, file_path: "../a.pdf" });
  await server.approved("output_pdf", { document_id, file_path: "a.pdf" });
  const log = await server.auditLog();
  assert.deepEqual(log.map(({ tool, risk, outcome }) => `${tool} ${risk} ${outcome}`), [
    "create_pdf caution ok",
    "add_text caution ok",
    "add_text caution refused",
    "add_table caution failed",
    "output_pdf approval_required refused",
    "output_pdf approval_required challenged",
    "output_pdf approval_required ok",
  ]);
  assert.deepEqual(log[1].arguments, { document_id, text: "<13 characters>", align: "right" });
  assert.equal(log.at(-1).wrote, join(server.tempDir, "a.pdf"));
  assert.doesNotMatch(server.stderr, /private|confirm_/);
});

Deno.test("a challenge names the files that the content comes from, also through stored documents", async () => {
  await using server = await Session.start();
  const bytes = await server.bytesOf((await server.ok("create_pdf")).document_id);
  const [pdf, csv] = [join(server.cwd, "payroll.pdf"), join(server.cwd, "staff.csv")];
  Deno.writeFileSync(pdf, bytes);
  Deno.writeTextFileSync(csv, "a,b\n1,2");
  const sources = async (name, args) =>
    (await server.call(name, { ...args, file_path: "out.pdf" })).content[0].text.match(/(?<=^Source: ).*/gm);

  const parts = [{ source: "payroll.pdf" }, { source: bytes.toBase64() }];
  assert.deepEqual(await sources("assemble_pdf", { parts }), [pdf, `the inline data, ${bytes.length} bytes`]);
  assert.deepEqual(await sources("redact_pdf", { source: "payroll.pdf", terms: ["a"] }), [pdf]);
  const draft = (await server.ok("create_pdf")).document_id;
  await server.ok("add_table", { document_id: draft, source: "staff.csv" });
  const { document_id } = await server.ok("assemble_pdf", { parts: [parts[0], { source: draft }] });
  assert.deepEqual(
    await sources("output_pdf", { document_id }),
    [pdf, csv].map((path) => `${path} (by way of ${document_id})`),
  );
});
