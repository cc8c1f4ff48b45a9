import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { connect, GENERATIONS } from "../support/official_client.ts";
import { folderWith } from "../support/program.ts";
import { pdfOf, stream } from "../support/revisions.ts";
import { tokenIn } from "../support/session.ts";
import { makeSigner } from "../support/signers.ts";

/** A page whose content is a comment that does not compress. */
function pdfOfSize(bytes) {
  return pdfOf({
    1: "<< /Type /Catalog /Pages 2 0 R >>",
    2: "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    3: "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 200 200] /Contents 4 0 R >>",
    4: stream(randomBytes(bytes).toString("latin1").replace(/[\r\n]/g, " ").replace(/^/, "%")),
  });
}

const cwd = folderWith({
  "5mb.pdf": pdfOfSize(5_000_000),
  "3mb.pdf": pdfOfSize(3_800_000),
  "60kb.pdf": pdfOfSize(60_000),
});
const store = async (host, source) => (await host.ok("assemble_pdf", { parts: [{ source }] })).document_id;
const approved = async (host, name, args) =>
  host.call(name, { ...args, _confirmation_token: tokenIn(await host.call(name, args)) });

for (const [generation, mode] of GENERATIONS) {
  Deno.test(`a result past 10 MiB is refused, and the ${generation} client keeps its documents`, async () => {
    await using host = await connect(mode, { cwd });
    const document_id = await store(host, "5mb.pdf");
    const refused = await host.call("output_pdf", { document_id });
    assert.ok(refused.isError);
    assert.match(refused.content[0].text, /over 10 MiB[^]*Hint: give file_path/);
    const { key, certificate } = makeSigner("Clerk");
    const unsigned = await approved(host, "sign_pdf", { document_id, private_key: key, certificate });
    assert.match(unsigned.content[0].text, /over 10 MiB[^]*file_path/);
    assert.equal((await host.ok("diagnostic_doctor")).documents, 1);
    const saved = await approved(host, "output_pdf", { document_id, file_path: `${generation}.pdf` });
    assert.ok(saved.structuredContent.file_size > 4_900_000 && saved.structuredContent.destroyed);

    const justUnder = await host.ok("output_pdf", { document_id: await store(host, "3mb.pdf") });
    assert.equal(Uint8Array.fromBase64(justUnder.base64).length, justUnder.file_size);
  });
}

Deno.test("a result that a host may cut opens with a warning, and its document stays open", async () => {
  await using host = await connect("legacy", { cwd });
  const document_id = await store(host, "60kb.pdf");
  const { content, structuredContent } = await host.call("output_pdf", { document_id });
  assert.match(content[0].text.slice(0, 400), /tokens.*still open.*file_path.*"destroyed":false/);
  assert.equal((await host.ok("output_pdf", { document_id })).base64, structuredContent.base64);

  const small = await host.ok("output_pdf", { document_id: (await host.ok("create_pdf")).document_id });
  assert.deepEqual([small.destroyed, small.warnings], [true, undefined]);
});

Deno.test("a document that was kept open unasked gives up its place, unless it has been used since", async () => {
  await using host = await connect("legacy", { cwd, env: { NEXTPDF_MCP_MAX_DOCUMENTS: "1" } });
  await host.ok("output_pdf", { document_id: await store(host, "60kb.pdf") });
  const document_id = await store(host, "60kb.pdf");
  await host.ok("output_pdf", { document_id });
  await host.ok("parse_pdf", { document_id });
  assert.match((await host.call("create_pdf")).content[0].text, /store is full/);
});

Deno.test("text in parts of the default size is not warned of, and all of it at once is", async () => {
  await using host = await connect("legacy");
  const { document_id } = await host.ok("create_pdf");
  await host.ok("add_markdown", {
    document_id,
    markdown: `${"The tide came in over the flats. ".repeat(20)}\n\n`.repeat(200),
  });
  assert.equal((await host.ok("extract_text", { document_id })).warnings, undefined);
  assert.match((await host.ok("extract_text", { document_id, max_chars: 0 })).warnings[0], /tokens.*max_chars/);
});
