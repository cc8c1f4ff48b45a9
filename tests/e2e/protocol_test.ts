import assert from "node:assert/strict";
import { join } from "node:path";
import { folderWith, nextpdf, PROGRAM } from "../support/program.ts";
import { readBack } from "../support/read_back.ts";
import { referenceExchange } from "../support/reference_exchange.ts";
import { INITIALIZE, Session } from "../support/session.ts";

const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
const callLine = (id, name, args) => request(id, "tools/call", { name, arguments: args });

async function piped(lines, args = []) {
  const cwd = folderWith();
  const { code, stdout } = await nextpdf(args, { cwd, stdin: lines.join("\n"), env: { NEXTPDF_MCP_TEMP_DIR: cwd } });
  assert.equal(code, 0);
  return stdout.trim().split("\n").map((line) => JSON.parse(line));
}

Deno.test("the reference exchange ends with a PDF on disk, under either name of the program", async () => {
  await using server = await Session.start({
    program: PROGRAM.replace(/nextpdf(?=(\.\w+)?$)/, "nextpdf-mcp"),
    args: [],
  });
  await referenceExchange((name, args) => server.call(name, args), join(server.tempDir, "report.pdf"));
  assert.equal(await server.close(), 0);
});

Deno.test("initialize counts the tools that are listed, tier by tier", async () => {
  await using server = await Session.start();
  const { protocolVersion, serverInfo, capabilities, instructions } = server.initialized.result;
  const { tools } = (await server.request("tools/list")).result;
  const { pro, enterprise } = capabilities.nextpdf.tiers;
  assert.ok(pro === 8 && enterprise >= 3);
  const nextpdf = {
    tiers: { core: tools.length - pro - enterprise, pro, enterprise },
    tool_count: tools.length,
    risk_model_version: 1,
    hitl_enabled: true,
  };
  assert.deepEqual([protocolVersion, serverInfo.name], ["2025-06-18", "NextPDF Connect"]);
  assert.deepEqual(capabilities, { tools: { listChanged: false }, nextpdf, experimental: { nextpdf } });
  assert.match(instructions, /Never retry in a loop or invent a token/);
});

Deno.test("each older revision is served as itself", async () => {
  for (const protocolVersion of ["2024-11-05", "2025-03-26", "2025-11-25"]) {
    const [{ result }] = await piped([request(1, "initialize", { ...INITIALIZE, protocolVersion })]);
    assert.equal(result.protocolVersion, protocolVersion);
  }
});

Deno.test("under 2025-03-26 a batch is answered with one array, and under other revisions it is refused", async () => {
  const start = (protocolVersion) => request(1, "initialize", { ...INITIALIZE, protocolVersion });
  const notice = (method, params) => JSON.stringify({ jsonrpc: "2.0", method, params });
  const batch = (...members) => `[${members.join(",")}]`;
  const brief = (answer) => Array.isArray(answer) ? answer.map(brief) : `${answer.id} ${answer.error?.code ?? "ok"}`;
  const answers = await piped([
    start("2025-03-26"),
    batch(notice("notifications/initialized")),
    batch(callLine(2, "create_pdf", {}), "7", request(3, "no/such"), request(4, "ping"), start("2025-03-26")),
    batch(callLine(5, "create_pdf", {}), notice("notifications/cancelled", { requestId: 5 }), request(6, "ping")),
    batch(),
    batch("null"),
    request(8, "ping"),
  ]);
  assert.deepEqual(answers.map(brief), [
    "1 ok",
    ["2 ok", "null -32600", "3 -32601", "4 ok", "1 -32600"],
    ["6 ok"],
    "null -32600",
    ["null -32600"],
    "8 ok",
  ]);
  assert.deepEqual((await piped([start("2025-06-18"), batch(request(2, "ping"))])).map(brief), ["1 ok", "null -32600"]);
});

Deno.test("the tool list is small, flat and truthful", async () => {
  await using server = await Session.start();
  const response = await server.request("tools/list");
  const size = new TextEncoder().encode(JSON.stringify(response)).length;
  assert.ok(size < 28_000, `${size} bytes`);
  const tools = Object.fromEntries(response.result.tools.map((tool) => [tool.name, tool]));
  const { tools: statuses } = await server.ok("diagnostic.capabilities");
  for (const { name, risk } of statuses) {
    const { inputSchema, annotations, description } = tools[name];
    assert.match(name, /^[a-z0-9_]+$/);
    assert.ok(inputSchema.type === "object" && !inputSchema.anyOf && !inputSchema.oneOf && !inputSchema.allOf, name);
    assert.equal(
      "_confirmation_token" in inputSchema.properties,
      "file_path" in inputSchema.properties || "output_dir" in inputSchema.properties,
      name,
    );
    assert.equal(annotations.readOnlyHint, risk === "safe" || name === "redact_pii", name);
    assert.equal(description.includes("Warn the person"), risk === "review", name);
  }
  assert.deepEqual([tools.create_pdf.annotations.destructiveHint, tools.create_pdf.annotations.idempotentHint], [
    false,
    false,
  ]);
  assert.deepEqual([tools.output_pdf.annotations.destructiveHint, tools.output_pdf.annotations.openWorldHint], [
    false,
    true,
  ]);
});

Deno.test("discovery first, malformed lines and a 40 MB line are each answered, in order, before the exit", async () => {
  const answers = await piped([
    request(1, "server/discover"),
    request(2, "initialize", INITIALIZE),
    '{"jsonrpc": "2.0", "method": "notifications/initialized"}',
    callLine(3, "extract_text", { source: "A".repeat(40_000_000) }),
    "{not json",
    "",
    '{"jsonrpc": "2.0", "id": 5}',
    "[]",
    request(6, "no/such"),
    request(7, "tools/call", {}),
    `${callLine(8, "no_such_tool", {})}\r`,
    request("last", "ping"),
  ]);
  assert.deepEqual(answers.map(({ id, error, result }) => [id, error?.code ?? result.isError ?? "ok"]), [
    [1, "ok"],
    [2, "ok"],
    [3, true],
    [null, -32700],
    [5, -32600],
    [null, -32600],
    [6, -32601],
    [7, -32602],
    [8, true],
    ["last", "ok"],
  ]);
  assert.deepEqual(answers[0].result.supportedVersions, ["2026-07-28"]);
});

Deno.test("a line past 128 MiB is refused, and the server goes on", async () => {
  const answers = await piped([request(1, "initialize", INITIALIZE), "x".repeat(129 * 2 ** 20), request(2, "ping")]);
  assert.match(answers[1].error.message, /128 MiB/);
  assert.deepEqual(answers[2].result, {});
});

Deno.test("pipelined edits all land, in order", async () => {
  await using server = await Session.start();
  const { document_id } = await server.ok("create_pdf");
  const texts = Array.from({ length: 30 }, (_, at) => at % 7 ? `line${at}` : `行${at}`);
  await Promise.all(texts.map((text) => server.ok("add_text", { document_id, text })));
  const { lines } = await readBack(await server.bytesOf(document_id));
  assert.deepEqual(lines.map((line) => line.replaceAll(" ", "")), texts);
});

Deno.test("numbers, booleans, lists and maps may come as JSON strings", async () => {
  await using server = await Session.start();
  const { document_id } = await server.ok("create_pdf", {
    page_size: "letter",
    margins: '{"left": "30"}',
    title: null,
  });
  await server.ok("add_table", { document_id, rows: '[["a@example.com", 2]]', header: "false" });
  await server.ok("add_page", { document_id, orientation: "LANDSCAPE" });
  assert.equal((await server.ok("add_text", { document_id, text: "[2]", y: "50" })).position.x, 30);
  assert.equal((await server.ok("extract_text", { document_id, page_start: "2" })).text.trim(), "[2]");
  assert.deepEqual((await server.ok("redact_pii", { document_id, types: '["email"]' })).scanned_types, ["email"]);
  assert.equal((await server.ok("output_pdf", { document_id, destroy: "false" })).destroyed, false);
});

Deno.test("a bad argument is named with its value, and an unknown one with the nearest", async () => {
  await using server = await Session.start();
  assert.match(
    await server.error("create_pdf", { pagesize: "A4" }),
    /unknown argument "pagesize"[^]*did you mean page_size/,
  );
  assert.match(await server.error("create_pdf", { page_size: "A9" }), /page_size must be one of A0.*"A9"/);
  assert.match(await server.error("create_pdf", { margins: 200 }), /margins leave no room/);
  assert.match(await server.error("add_text", { text: "a" }), /document_id is required/);
  assert.match(await server.error("add_text", { document_id: "doc_0", text: "a" }), /create a document first/);
  assert.match(await server.error("create_pfd"), /did you mean create_pdf/);
  assert.match(await server.error("extract_text"), /document_id, or source/);
});

Deno.test("a full store refuses and evicts nothing; idle documents expire", async () => {
  await using server = await Session.start({ env: { NEXTPDF_MCP_MAX_DOCUMENTS: "2" } });
  const [first, second] = [await server.ok("create_pdf"), await server.ok("create_pdf")];
  assert.match(await server.error("create_pdf"), /store is full/);
  await server.ok("close_document", { document_id: second.document_id });
  await server.ok("create_pdf");
  await server.ok("output_pdf", { document_id: first.document_id });
  await server.error("preview_layout", { document_id: first.document_id });

  await using forgetful = await Session.start({ env: { NEXTPDF_MCP_DOCUMENT_TTL: "0.05" } });
  const { document_id } = await forgetful.ok("create_pdf");
  await new Promise((resolve) => setTimeout(resolve, 100));
  assert.match(await forgetful.error("preview_layout", { document_id }), /expired/);
});

Deno.test("a call that fails halfway changes nothing", async () => {
  await using server = await Session.start({ env: { SOURCE_DATE_EPOCH: "1" } });
  const { document_id } = await server.ok("create_pdf", { conformance: ["pdfa-4"] });
  await server.ok("add_text", { document_id, text: "kept" });
  const before = await server.bytesOf(document_id);
  await server.error("add_markdown", {
    document_id,
    markdown: `${"# A heading\n\ntext[^1]\n\n".repeat(60)}[^1]: \u{13000}`,
  });
  assert.deepEqual(await server.bytesOf(document_id), before);
});
