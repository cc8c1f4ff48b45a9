import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fromBase64, latin1Bytes, latin1Text } from "../../../src/base/bytes.ts";

Deno.test("every byte is its own character, in short and long text", () => {
  for (const length of [0, 256, 5000]) {
    const bytes = Uint8Array.from({ length }, (_, at) => 255 - at % 256);
    assert.equal(latin1Text(bytes), Buffer.from(bytes).toString("latin1"));
    assert.deepEqual(latin1Bytes(latin1Text(bytes)), bytes);
  }
});

Deno.test("base64 is read in either alphabet, wrapped, and with or without its padding", () => {
  for (const text of ["+/8=", "-_8", "+/\r\n8 =\n", "+/8==="]) assert.deepEqual([...fromBase64(text)], [251, 255]);
  for (const text of ["a.pdf", "QQ==QQ=="]) assert.equal(fromBase64(text), undefined);
});
