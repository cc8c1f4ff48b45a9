import assert from "node:assert/strict";
import { Failure } from "../../../src/base/failure.ts";
import { seal, unseal } from "../../../src/sign/mod.ts";
import { seeded } from "../../support/seeded.ts";

const zeros = (length) => new Uint8Array(length).toBase64();
const plain = new TextEncoder().encode("a private key");
const envelope = { key: zeros(32), nonce: zeros(12), aad: btoa("invoice 7") };

Deno.test("each key size gives the ciphertext and tag of the GCM specification's test cases 2, 8 and 14", async () => {
  const vectors = {
    16: "0388dace60b6a392f328c2b971b2fe78ab6e47d42cec13bdf53a67b21257bddf",
    24: "98e7247c07f0fe411c267e4384b0f6002ff58d80033927ab8ef4d4587514f0fb",
    32: "cea7403d4d606b6e074ec5d3baf39d18d0d1c8a799996bf0265b98b5d48ab919",
  };
  for (const [size, hex] of Object.entries(vectors)) {
    const [each, sealed] = [{ key: zeros(Number(size)), nonce: zeros(12) }, Uint8Array.fromHex(hex).toBase64()];
    assert.equal(await seal(new Uint8Array(16), each), sealed);
    assert.deepEqual(await unseal(sealed, each), new Uint8Array(16));
  }
});

Deno.test("wrong sizes are refused by their size", async () => {
  const sealed = await seal(plain, envelope);
  for (const size of [0, 15, 20, 33, 64]) {
    await assert.rejects(unseal(sealed, { ...envelope, key: zeros(size) }), new RegExp(`key is ${size} bytes`));
  }
  for (const size of [0, 11, 13, 16]) {
    await assert.rejects(unseal(sealed, { ...envelope, nonce: zeros(size) }), new RegExp(`nonce is ${size} bytes`));
  }
  await assert.rejects(unseal(zeros(16), envelope), /too short/);
  await assert.rejects(unseal(sealed, { ...envelope, aad: "not base64!" }), /AAD is not base64/);
});

Deno.test("a wrong tag, key, nonce or AAD fails to decrypt", async () => {
  const sealed = await seal(plain, envelope);
  assert.deepEqual(await unseal(sealed, envelope), plain);
  const wrongTag = Uint8Array.fromBase64(sealed);
  wrongTag[wrongTag.length - 1] ^= 1;
  await assert.rejects(unseal(wrongTag.toBase64(), envelope), /could not be decrypted/);
  for (
    const change of [{ aad: btoa("invoice 8") }, { aad: undefined }, { key: zeros(16) }, {
      nonce: btoa("x".repeat(12)),
    }]
  ) {
    await assert.rejects(unseal(sealed, { ...envelope, ...change }), /could not be decrypted/);
  }
});

Deno.test("a mutated envelope gives the same key or a failure", async () => {
  const random = seeded(3);
  const whole = { ...envelope, sealed: await seal(plain, envelope) };
  for (let round = 0; round < 500; round++) {
    const part = random.pick(Object.keys(whole));
    const changed = { ...whole, [part]: String.fromCharCode(...random.mutate(new TextEncoder().encode(whole[part]))) };
    const outcome = await unseal(changed.sealed, changed).catch((error) => error);
    if (!(outcome instanceof Failure)) assert.deepEqual(outcome, plain);
  }
});
