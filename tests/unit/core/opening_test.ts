import assert from "node:assert/strict";
import { answerOpening, keyOf } from "../../../src/mcp/opening.ts";

const RECORDING = {
  places: { [keyOf("initialize", "v", "handshake")]: 0, [keyOf("tools/list", "v", "handshake")]: 1 },
  results: ['"hello"', '"tools"'],
};
const HELLO = '{"jsonrpc":"2.0","id":1,"method":"initialize","params":' +
  '{"protocolVersion":"v","capabilities":{},"clientInfo":{"name":"a","version":"1"}}}\n';
const LIST = '{"jsonrpc":"2.0","id":"b","method":"tools/list"}\n';

async function open(...chunks) {
  async function* input() {
    for (const chunk of chunks) yield new TextEncoder().encode(await chunk);
  }
  const results = [];
  const rest = await answerOpening(RECORDING, input(), (line) => results.push(JSON.parse(line).result));
  return { results, rest };
}

const textOf = ({ input }) => new Response(ReadableStream.from(input)).text();

Deno.test("a host that only lists the tools never needs the server proper", async () => {
  assert.deepEqual(await open(HELLO, LIST), { results: ["hello", "tools"], rest: undefined });
});

Deno.test("at any other line, the whole input is handed on with the ids that were answered", async () => {
  for (const other of ['{"jsonrpc":"2.0","id":2,"method":"ping"}\n', "not JSON\n", LIST.slice(0, 9), HELLO]) {
    const { results, rest } = await open(HELLO, other, LIST);
    assert.deepEqual([results, rest.answered, await textOf(rest)], [["hello"], [1], HELLO + other + LIST]);
  }
});

Deno.test("a silent host is handed on, and what it says later is not lost", async () => {
  const later = Promise.withResolvers();
  const { results, rest } = await open(HELLO, later.promise);
  later.resolve(LIST);
  assert.deepEqual([results, await textOf(rest)], [["hello"], HELLO + LIST]);
});
