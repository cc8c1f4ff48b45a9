import assert from "node:assert/strict";
import { lines, TOO_LONG } from "../../../src/mcp/lines.ts";
import { Tokens } from "../../../src/mcp/tokens.ts";
import { LineTransport } from "../../../src/mcp/transport.ts";
import { seeded } from "../../support/seeded.ts";

const encode = (text) => new TextEncoder().encode(text);

function* inChunks(bytes, random) {
  for (let at = 0, size; at < bytes.length; at += size) yield bytes.subarray(at, at + (size = random.int(1, 40)));
}

Deno.test("lines are the same however the bytes arrive, and a long one is reported once", async () => {
  const random = seeded(1);
  for (let round = 0; round < 300; round++) {
    const sent = Array.from({ length: random.int(1, 8) }, () => "é".repeat(random.int(1, 25)));
    const got = await Array.fromAsync(lines(inChunks(encode(sent.join("\n")), random), 30));
    assert.deepEqual(
      got.map((line) => line === TOO_LONG ? line : new TextDecoder().decode(line)),
      sent.map((line) => line.length > 15 ? TOO_LONG : line),
    );
  }
});

Deno.test("whatever is done to a line, the request after it is answered", async () => {
  const random = seeded(2);
  const good = encode(
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"a","arguments":{"b":[1,null]}}}',
  );
  for (let round = 0; round < 1000; round++) {
    const output = [];
    const transport = new LineTransport((line) => Promise.resolve(void output.push(JSON.parse(line))));
    transport.onmessage = ({ id, method }) =>
      method && id !== undefined && transport.send({ jsonrpc: "2.0", id, result: {} });
    await transport.serve([random.mutate(good), encode('\n{"jsonrpc":"2.0","id":"next","method":"ping"}')]);
    assert.equal(output.at(-1).id, "next");
  }
});

Deno.test("a token lasts 300 seconds", () => {
  let now = 0;
  const tokens = new Tokens(() => now);
  const [early, late] = [tokens.issue("a"), tokens.issue("a")];
  now = 299;
  assert.equal(tokens.spend(early, "a"), true);
  now = 300;
  assert.equal(tokens.spend(late, "a"), false);
});
