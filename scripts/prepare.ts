// Works out, at build time, the answers that a run would otherwise load most of the program for.
import { join } from "node:path";
import { SUPPORTED_PROTOCOL_VERSIONS } from "@modelcontextprotocol/server";
import { utf8 } from "../src/base/bytes.ts";
import { helpFor } from "../src/cli/commands.ts";
import { defaultConfig } from "../src/host/config.ts";
import { Connection } from "../src/mcp/connection.ts";
import { ENVELOPE_KEYS, keyOf, type Recording } from "../src/mcp/opening.ts";
import { NEWEST_REVISION } from "../src/mcp/transport.ts";
import { TOOLS } from "../src/tools/tiers.ts";

type Request = [method: string, params: object];

async function prepareAnswers(folder: string): Promise<void> {
  Deno.mkdirSync(folder, { recursive: true });
  Deno.writeTextFileSync(join(folder, "help.txt"), helpFor());
  Deno.writeTextFileSync(join(folder, "opening.json"), JSON.stringify(await recordOpening()));
}

async function recordOpening(): Promise<Recording> {
  const results = new Map<string, string>();
  async function record(revision: string, namedIn: "handshake" | "envelope", requests: Request[]): Promise<void> {
    for (const [at, result] of (await resultsOf(requests)).entries()) {
      results.set(keyOf(requests[at][0], revision, namedIn), result);
    }
  }
  for (const protocolVersion of SUPPORTED_PROTOCOL_VERSIONS) {
    const hello = { protocolVersion, capabilities: {}, clientInfo: { name: "build", version: "0" } };
    await record(protocolVersion, "handshake", [["initialize", hello], ["tools/list", {}]]);
  }
  const _meta = { [ENVELOPE_KEYS.revision]: NEWEST_REVISION, [ENVELOPE_KEYS.capabilities]: {} };
  await record(NEWEST_REVISION, "envelope", [["server/discover", { _meta }], ["tools/list", { _meta }]]);

  const distinct = [...new Set(results.values())];
  const places = Object.fromEntries([...results].map(([key, result]) => [key, distinct.indexOf(result)]));
  return { toolCount: TOOLS.length, places, results: distinct };
}

/** What the real server answers, as JSON. */
async function resultsOf(requests: Request[]): Promise<string[]> {
  const lines = requests.map(([method, params], id) => `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  const answers: string[] = [];
  const connection = new Connection(TOOLS, defaultConfig(), { narrow: () => {}, strict: false });
  await connection.serve(ReadableStream.from(lines.map(utf8)), (line) => Promise.resolve(void answers.push(line)));
  return answers.map((line) => {
    const { result } = JSON.parse(line);
    if (!result) throw new Error(`the server refused a request that was to be recorded: ${line}`);
    return JSON.stringify(result);
  });
}

await prepareAnswers(Deno.args[0]);
