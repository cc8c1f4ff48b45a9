// The official client, connected to the built server.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { folderWith, PROGRAM } from "./program.ts";

export const GENERATIONS = [["2025", "legacy"], ["2026", { pin: "2026-07-28" }]];

/** Use as `await using host = await connect(mode)`. `handlers` answer the server's requests, by method. */
export async function connect(
  mode,
  { cwd = folderWith(), env = {}, args = [], capabilities = {}, handlers = {} } = {},
) {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode }, capabilities });
  for (const [method, handler] of Object.entries(handlers)) client.setRequestHandler(method, handler);
  env = { NEXTPDF_MCP_TEMP_DIR: cwd, ...env };
  await client.connect(
    new StdioClientTransport({ command: PROGRAM, args: ["mcp", ...args], cwd, env, stderr: "ignore" }),
  );
  const call = (name, args = {}, options = undefined) => client.callTool({ name, arguments: args }, options);
  const ok = async (name, args) => {
    const result = await call(name, args);
    assert.equal(result.isError, false, result.content[0].text);
    return result.structuredContent;
  };
  return { client, cwd, call, ok, [Symbol.asyncDispose]: () => client.close() };
}
