import assert from "node:assert/strict";
import { SUPPORTED_PROTOCOL_VERSIONS } from "@modelcontextprotocol/server";
import { execute, folderWith, PROGRAM } from "../support/program.ts";
import { INITIALIZE } from "../support/session.ts";

/** It changes nothing, but a server with any override has no use for the recording. */
const UNRECORDED = { NEXTPDF_MCP_RISK_LEVEL_OVERRIDES: '{"sign_pdf": "approval_required"}' };
const ENVELOPE = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {},
};

const request = (id, method, params) => ({ jsonrpc: "2.0", id, method, params });
const hello = (changes) => request(1, "initialize", { ...INITIALIZE, ...changes });
const READY = { jsonrpc: "2.0", method: "notifications/initialized" };
const LIST = request("list", "tools/list");
const CALL = request(3, "tools/call", { name: "close_document", arguments: { document_id: "none" } });

const EXCHANGES = [
  ...SUPPORTED_PROTOCOL_VERSIONS.map((protocolVersion) => [hello({ protocolVersion }), READY, LIST]),
  [hello(), READY, LIST, CALL, LIST],
  [hello(), READY, request(1, "ping")],
  [hello({ protocolVersion: "1999-01-01" }), READY, LIST],
  [hello({ clientInfo: undefined }), LIST],
  [hello(), hello({ protocolVersion: "2024-11-05" }), LIST],
  [hello({ protocolVersion: "2025-03-26" }), [LIST, CALL]],
  [request(1, "server/discover", { _meta: ENVELOPE }), request(2, "tools/list", { _meta: ENVELOPE })],
  [request(0, "server/discover", { _meta: ENVELOPE }), hello(), READY, LIST],
  [request(2, "tools/list", { _meta: ENVELOPE }), request(3, "tools/call", { ...CALL.params, _meta: ENVELOPE })],
  [request(2, "tools/list", { _meta: ENVELOPE }), LIST],
];

Deno.test("the recorded answers are those of the server proper, each given once", async () => {
  for (const exchange of EXCHANGES) {
    const [recorded, proper] = await Promise.all([{}, UNRECORDED].map(async (env) => {
      const stdin = exchange.map((message) => `${JSON.stringify(message)}\n`).join("");
      return (await execute(PROGRAM, ["mcp"], { cwd: folderWith(), env, stdin })).stdout.trim().split("\n");
    }));
    assert.equal(proper.length, exchange.filter((message) => message !== READY).length);
    assert.deepEqual(recorded, proper, JSON.stringify(exchange));
  }
});
