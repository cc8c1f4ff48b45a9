import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { connect, GENERATIONS } from "../support/official_client.ts";
import { Session, tokenIn } from "../support/session.ts";

const PARAGRAPH = "The tide came in over the flats, and the boats swung round on their moorings. ".repeat(8);
const LONG = {
  add_markdown: { markdown: `${PARAGRAPH}\n\n`.repeat(8000) },
  add_table: { rows: Array.from({ length: 60_000 }, (_, row) => [`Row ${row}`, "Quay", "12.50"]) },
};

const cancellation = (requestId) => ({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } });
const request = (id, name, args) => ({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: args } });

for (const [generation, mode] of GENERATIONS) {
  Deno.test(`long layout reports progress to the ${generation} client, and adds nothing once cancelled`, async () => {
    await using host = await connect(mode);
    const { document_id } = await host.ok("create_pdf");
    const before = await host.ok("preview_layout", { document_id });
    for (const [name, args] of Object.entries(LONG)) {
      const stop = new AbortController();
      await assert.rejects(
        host.call(name, { document_id, ...args }, { signal: stop.signal, onprogress: () => stop.abort() }),
      );
      assert.deepEqual(await host.ok("preview_layout", { document_id }), before);
    }
  });
}

Deno.test("a cancelled layout stops, where one that is left alone goes on reporting", async () => {
  await using server = await Session.start();
  const { document_id } = await server.ok("create_pdf");
  const call = (id) => ({
    name: "add_markdown",
    arguments: { document_id, ...LONG.add_markdown },
    _meta: { progressToken: id },
  });
  const reports = (id) =>
    server.messages.filter(({ params }) => params?.progressToken === id).map(({ params }) => params.progress);
  await server.send({ jsonrpc: "2.0", id: "stopped", method: "tools/call", params: call("stopped") });
  await server.send(cancellation("stopped"));
  const { result } = await server.request("tools/call", call("whole"));
  const whole = reports("whole");
  assert.ok(whole.length > 0 && whole.every((done, at) => at === 0 || done > whole[at - 1]));
  assert.ok(reports("stopped").length <= 1);
  assert.ok(result.structuredContent.position.page < 1500);
  assert.equal(server.messages.some(({ id }) => id === "stopped"), false);
});

Deno.test("a cancellation is seen behind other messages, by a tool that never pauses", async () => {
  await using server = await Session.start();
  const { document_id } = await server.ok("create_pdf");
  const text = `${PARAGRAPH}\n`.repeat(4000);
  const ping = { jsonrpc: "2.0", id: "b", method: "ping", params: { _meta: { padding: "x".repeat(300_000) } } };
  await server.send(request("a", "add_text", { document_id, text }), ping, cancellation("a"));
  assert.equal((await server.ok("preview_layout", { document_id })).total_pages, 1);
});

Deno.test("a cancelled output writes no file and keeps the document", async () => {
  await using server = await Session.start();
  const { document_id } = await server.ok("create_pdf");
  await server.ok("add_markdown", { document_id, markdown: `${PARAGRAPH}\n\n`.repeat(3000) });
  const args = { document_id, file_path: "a.pdf" };
  const _confirmation_token = tokenIn(await server.call("output_pdf", args));
  await server.send(request("a", "output_pdf", { ...args, _confirmation_token }));
  await server.send(cancellation("a"));
  await server.ok("preview_layout", { document_id });
  assert.equal(existsSync(`${server.tempDir}/a.pdf`), false);
});
