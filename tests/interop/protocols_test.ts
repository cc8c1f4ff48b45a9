// The same work over stdio, REST, gRPC and MCP on HTTP, each with an outside client.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { judge, tryJudge } from "../support/judges.ts";
import { asMcpResult, idOf, jsonOf, makeKey, pdfOf, startServer } from "../support/network_server.ts";
import { connect, GENERATIONS } from "../support/official_client.ts";
import { folderWith, ROOT } from "../support/program.ts";
import { referenceExchange } from "../support/reference_exchange.ts";

const env = { SOURCE_DATE_EPOCH: "1700000000" };

/** Gives the replies, or the error's text. */
async function grpcurl(server, method, request, { key = server.key, transport = ["-plaintext"] } = {}) {
  const { code, stdout, stderr } = await tryJudge("grpcurl", [
    ...transport,
    ...["-import-path", join(ROOT, "proto"), "-proto", "nextpdf/v1/nextpdf.proto", "-d", "@"],
    ...key ? ["-H", `authorization: Bearer ${key}`] : [],
    server.grpc,
    `nextpdf.v1.NextPdf/${method}`,
  ], { stdin: JSON.stringify(request) });
  return code === 0 ? JSON.parse(`[${stdout.replaceAll("}\n{", "},{")}]`) : stderr;
}

async function connectOverHttp(server, mode, { key = server.key, capabilities = {} } = {}) {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode }, capabilities });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), { requestInit }));
  return Object.assign(client, { [Symbol.asyncDispose]: () => client.close() });
}

Deno.test("the reference exchange gives the same PDF over every protocol", async (t) => {
  const cwd = folderWith();
  await using server = await startServer({ cwd, env, grpc: true, args: ["--write-dir", "out"] });
  await using host = await connect("legacy", { env });
  await referenceExchange(host.call, join(host.cwd, "stdio.pdf"));
  await judge("qpdf", ["--check", join(host.cwd, "stdio.pdf")]);
  const exchange = async (name, call) => {
    const path = join(cwd, "out", idOf(server.key), `${name}.pdf`);
    await referenceExchange(call, path, /rest|grpc/.test(name) ? ({ challenge }) => challenge : undefined);
    assert.deepEqual(Deno.readFileSync(path), Deno.readFileSync(join(host.cwd, "stdio.pdf")));
  };

  await t.step("REST, with fetch", () =>
    exchange("rest", async (name, args) => {
      const response = await server.post(`tools/${name}`, args), fields = await response.json();
      return asMcpResult(response.status === 428 ? { challenge: fields.confirmation_token } : { fields });
    }));

  await t.step("gRPC, with grpcurl", () =>
    exchange("grpc", async (name, { _confirmation_token, ...args }) => {
      const request = { name, arguments_json: JSON.stringify(args), confirmation_token: _confirmation_token };
      const replies = await grpcurl(server, "CallTool", request);
      assert.ok(Array.isArray(replies), replies);
      const [{ challenge, resultJson }] = replies;
      return asMcpResult(challenge ? { challenge: challenge.confirmationToken } : { fields: JSON.parse(resultJson) });
    }));

  for (const [year, mode] of GENERATIONS) {
    await t.step(`MCP ${year} on HTTP, with the official client`, async () => {
      await using client = await connectOverHttp(server, mode);
      assert.deepEqual((await client.listTools()).tools, (await host.client.listTools()).tools);
      await exchange(year, (name, args) => client.callTool({ name, arguments: args }));
    });
  }

  const narrow = await makeKey(server.keys, "--tools", "extract_text");
  await t.step("a limited key is limited over MCP too", async () => {
    await using client = await connectOverHttp(server, "legacy", { key: narrow });
    assert.deepEqual((await client.listTools()).tools.map(({ name }) => name), ["extract_text"]);
    assert.match(
      (await client.callTool({ name: "create_pdf", arguments: {} })).content[0].text,
      /may not use create_pdf/,
    );
  });

  await t.step("gRPC streams a render in pieces, takes files, and gives each failure its status", async () => {
    const request = { markdown: Array.from({ length: 700 }, (_, n) => `# Part ${n}\n\n\\newpage\n`).join("\n") };
    const events = await grpcurl(server, "Render", { request_json: JSON.stringify(request) });
    const chunks = events.flatMap(({ chunk }) => chunk ? Buffer.from(chunk, "base64") : []);
    const pdf = await pdfOf(server.post("render", request));
    assert.ok(chunks.length > 1 && Buffer.concat(chunks).equals(pdf), `${chunks.length} pieces of ${pdf.length} bytes`);
    assert.equal(JSON.parse(events.at(-1).resultJson).file_size, pdf.length);

    const files = { "in.pdf": Buffer.from(pdf).toString("base64") };
    const reading = { name: "extract_text", arguments_json: '{"source": "in.pdf", "page_end": 1}', files };
    assert.equal(JSON.parse((await grpcurl(server, "CallTool", reading))[0].resultJson).text, "Part 0");
    assert.equal((await grpcurl(server, "Health", {}, { key: "" }))[0].ready, true);
    assert.deepEqual((await grpcurl(server, "ListTools", {}, { key: narrow }))[0].tools.map(({ name }) => name), [
      "extract_text",
    ]);
    assert.match(await grpcurl(server, "ListTools", {}, { key: "" }), /Code: Unauthenticated/);
    assert.match(await grpcurl(server, "CallTool", { name: "create_pdf" }, { key: narrow }), /Code: PermissionDenied/);
    assert.match(await grpcurl(server, "CallTool", { name: "請求書" }), /Code: NotFound[^]*請求書/);
    assert.match(await grpcurl(server, "Render", { request_json: "{" }), /Code: InvalidArgument[^]*not valid JSON/);
  });
});

Deno.test("both protocols are served over TLS; with approval: elicit only an MCP host can approve", async () => {
  const cwd = folderWith(), cert = join(cwd, "cert.pem");
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -days 2 " +
    "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
  await judge("openssl", request.split(" "), { cwd });
  await using secure = await startServer({ cwd, grpc: true, args: ["--tls-cert", "cert.pem", "--tls-key", "key.pem"] });
  using client = Deno.createHttpClient({ caCerts: [Deno.readTextFileSync(cert)] });
  assert.match(secure.url, /^https:/);
  await pdfOf(secure.post("render", { markdown: "a" }, { client }));
  assert.equal((await grpcurl(secure, "Health", {}, { transport: ["-cacert", cert] }))[0].ready, true);

  const gated = { NEXTPDF_MCP_APPROVAL: "elicit", NEXTPDF_MCP_RISK_LEVEL_OVERRIDES: "{create_pdf: approval_required}" };
  await using server = await startServer({ env: gated });
  assert.match((await jsonOf(server.post("sessions"), 403)).detail, /only an MCP host/);
  await using host = await connectOverHttp(server, GENERATIONS[1][1], { capabilities: { elicitation: {} } });
  const actions = ["decline", "accept"];
  host.setRequestHandler("elicitation/create", () => ({ action: actions.shift(), content: {} }));
  const create = () => host.callTool({ name: "create_pdf", arguments: {} });
  assert.deepEqual([(await create()).isError, (await create()).isError, actions], [true, false, []]);
});
