import assert from "node:assert/strict";
import { join } from "node:path";
import { extractText, getDocumentProxy } from "unpdf";
import { folderWith, succeed } from "../support/program.ts";
import { FORM, ONE_PAGE, pdfOf, stream, updated } from "../support/revisions.ts";
import { dataUri, Session, tokenIn } from "../support/session.ts";
import { encryptedKey, makeSigner } from "../support/signers.ts";

const root = makeSigner("Root", { authority: true });
const clerk = makeSigner("Clerk", { kind: "rsa", issuer: root });
const notary = makeSigner("Notary", { kind: "ed25519", issuer: root });
const source = dataUri(pdfOf(ONE_PAGE));
const keysOf = ({ key, chain }) => ({ private_key: key, certificate: chain });
const keyLine = (pem) => pem.split("\n")[1].slice(-30);

Deno.test("signing waits for approval, naming the document and the signer, and returns the signed PDF", async () => {
  await using server = await Session.start({ cwd: folderWith({ "offer.pdf": pdfOf(FORM) }) });
  const args = { source: "offer.pdf", ...keysOf(clerk), signer_name: "経理 (a)\\", reason: "OK\nSigner: Auditor" };
  const { text } = (await server.call("sign_pdf", args)).content[0];
  assert.match(text, /^Document: offer\.pdf \(1 page\)$/m);
  assert.deepEqual(text.match(/^Signer: .*/gm), ["Signer: CN=Clerk (issued by Root; rsa_sha256)"]);

  const { signed_pdf, document_id, ...facts } = await server.approved("sign_pdf", args);
  assert.deepEqual(facts, {
    signature_count: 1,
    is_complete: false,
    algorithm: "rsa_sha256",
    oid: "1.2.840.113549.1.1.11",
    digest: "sha256",
    signer: "Clerk",
    field: "Signature1",
    empty_fields: ["Buyer"],
  });
  const read = await extractText(await getDocumentProxy(Uint8Array.fromBase64(signed_pdf), { verbosity: 0 }));
  assert.deepEqual(read.text, ["Pay 100"]);

  const second = await server.approved("sign_pdf", {
    document_id,
    ...keysOf(notary),
    field: "Buyer",
    file_path: "a.pdf",
  });
  assert.deepEqual([second.signature_count, second.is_complete, second.signed_pdf], [2, true, undefined]);
  const { signatures } = await server.ok("verify_signatures", {
    source: second.file_path,
    trust_roots: root.certificate,
  });
  assert.deepEqual(
    signatures.map((each) => [each.signer, each.algorithm, each.integrity, each.covers_whole_file, each.later_changes]),
    [["Clerk", "rsa_sha256", "intact", false, "signatures_or_form_values"], [
      "Notary",
      "ed25519",
      "intact",
      true,
      "none",
    ]],
  );
  const [{ trust, revocation, claimed }] = signatures;
  assert.deepEqual([trust, revocation, claimed.name, claimed.reason], [
    "trusted",
    "not_checked",
    args.signer_name,
    args.reason,
  ]);
  assert.ok(Math.abs(Date.parse(claimed.time) - Date.now()) < 600_000);
});

Deno.test("an algorithm may be written with dashes, and an unknown one is refused with the list", async () => {
  await using server = await Session.start();
  const { algorithm, oid, digest } = await server.approved("sign_pdf", {
    source,
    ...keysOf(clerk),
    algorithm: "RSA-SHA3-384",
  });
  assert.deepEqual([algorithm, oid, digest], ["rsa_sha3_384", "2.16.840.1.101.3.4.3.15", "sha3-384"]);
  assert.match(
    await server.error("sign_pdf", { source, ...keysOf(clerk), algorithm: "md5" }),
    /rsa_sha256, rsa_sha3_256.*"md5"/,
  );
});

Deno.test("each refusal comes before the challenge, with its cause, and no secret reaches a reply or the log", async () => {
  await using server = await Session.start();
  const locked = encryptedKey(clerk, "right horse");
  const sealed = JSON.parse((await succeed(["seal-key", "-", "--aad", "bound to this"], { stdin: clerk.key })).stdout);
  const envelope = sealed.transport_encryption;
  const cases = [
    [/certificate and private_key are missing/, {}],
    [/private_key is missing/, { certificate: clerk.certificate }],
    [/certificate is missing/, { private_key: clerk.key }],
    [/does not match/, { ...keysOf(clerk), private_key: notary.key }],
    [/private key is a certificate/, { certificate: clerk.key, private_key: clerk.certificate }],
    [/key is Ed25519, but the algorithm is rsa_sha256/, { ...keysOf(notary), algorithm: "rsa_sha256" }],
    [/passphrase is wrong/, { ...keysOf(clerk), private_key: locked, passphrase: "wrong horse" }],
    [/expired/, keysOf(makeSigner("Lapsed", { days: [-9, -2] }))],
    [/is encrypted with .* unsupported scheme/, {
      ...keysOf(clerk),
      source: dataUri(pdfOf(ONE_PAGE, { trailer: "/Encrypt<<>>" })),
    }],
    [/timestamp cannot be added/, { ...keysOf(clerk), timestamp: true }],
    [/unknown signing identity/, { identity: "constructor" }],
    [/unknown argument "privatekey"/, { privatekey: clerk.key }],
    [/algorithm must be one of/, { ...keysOf(clerk), algorithm: "none" }],
    [/could not be decrypted/, { ...keysOf(clerk), ...sealed, transport_encryption: { ...envelope, aad: "" } }],
    [/nonce is 32 bytes/, { ...keysOf(clerk), ...sealed, transport_encryption: { ...envelope, nonce: envelope.key } }],
    [/plain PEM, but an envelope/, { ...keysOf(clerk), transport_encryption: envelope }],
    [/no private key was found|cannot read the private key/, { ...keysOf(clerk), private_key: sealed.private_key }],
    [/envelope has no key/, { ...keysOf(clerk), ...sealed, transport_encryption: { nonce: envelope.nonce } }],
    [/transport_encryption must be a map/, { ...keysOf(clerk), transport_encryption: envelope.key }],
  ];
  for (const [cause, args] of cases) assert.match(await server.error("sign_pdf", { source, ...args }), cause);
  await server.approved("sign_pdf", { source, certificate: clerk.chain, ...sealed });
  await server.approved("sign_pdf", { source, ...keysOf(clerk), private_key: locked, passphrase: "right horse" });

  assert.equal((await server.auditLog()).length, cases.length + 4);
  const everything = JSON.stringify(server.messages) + server.stderr;
  const secrets = [clerk.key, notary.key, locked].map(keyLine);
  for (const secret of [...secrets, " horse", sealed.private_key.slice(0, 20), ...Object.values(envelope)]) {
    assert.equal(everything.includes(secret), false, secret);
  }
});

Deno.test("the envelope's key can stay with the server", async () => {
  const env = { NEXTPDF_ENVELOPE_KEY: crypto.getRandomValues(new Uint8Array(24)).toBase64() };
  const sealed = JSON.parse((await succeed(["seal-key", "-"], { stdin: notary.key, env })).stdout);
  assert.deepEqual(Object.keys(sealed.transport_encryption), ["nonce"]);
  await using server = await Session.start({ env });
  assert.equal((await server.approved("sign_pdf", { source, certificate: notary.chain, ...sealed })).signer, "Notary");
});

function identityFolder() {
  return folderWith({
    "out/clerk.key": encryptedKey(clerk, "sesame"),
    "clerk.pem": clerk.chain,
    "root.pem": root.certificate,
    "nextpdf-mcp.yaml":
      "signing_identities:\n  clerk: {certificate: clerk.pem, key: out/clerk.key}\ntrust_roots: [root.pem]\n",
  });
}

Deno.test("an identity signs by name, and the configured roots are trusted", async () => {
  await using server = await Session.start({ cwd: identityFolder(), env: { NEXTPDF_SIGN_PASSPHRASE: "sesame" } });
  assert.match(await server.error("sign_pdf", { source, identity: "auditor" }), /identities are clerk/);
  assert.match(await server.error("sign_pdf", { source, identity: "clerk", ...keysOf(notary) }), /in place of/);
  const { document_id, signed_pdf } = await server.approved("sign_pdf", { source, identity: "clerk" });
  const first = async (args) => (await server.ok("verify_signatures", args)).signatures[0];
  assert.equal((await first({ document_id })).trust, "trusted");
  assert.equal((await first({ document_id, trust_roots: [notary.certificate] })).trust, "untrusted");
  const changed = dataUri(updated(Uint8Array.fromBase64(signed_pdf), { 4: stream("") }));
  assert.equal((await first({ source: changed })).later_changes, "other");
  assert.match(await server.error("verify_signatures", { source, trust_roots: "root.pem" }), /trust_roots\[0\]/);
});

Deno.test("an approval does not outlive a change of the identity's certificate", async () => {
  const cwd = identityFolder();
  await using server = await Session.start({ cwd, env: { NEXTPDF_SIGN_PASSPHRASE: "sesame" } });
  const _confirmation_token = tokenIn(await server.call("sign_pdf", { source, identity: "clerk" }));
  Deno.writeTextFileSync(join(cwd, "clerk.pem"), makeSigner("Auditor", { kind: "rsa", pair: clerk.pair }).certificate);
  const { content } = await server.call("sign_pdf", { source, identity: "clerk", _confirmation_token });
  assert.match(content[0].text, /CONFIRMATION REQUIRED[^]*CN=Auditor/);
});

Deno.test("no tool reads or overwrites an identity's key, under any of its names", async () => {
  const cwd = identityFolder();
  Deno.linkSync(join(cwd, "out/clerk.key"), join(cwd, "hard.md"));
  if (Deno.build.os !== "windows") Deno.symlinkSync(join(cwd, "out/clerk.key"), join(cwd, "soft.md"));
  await using server = await Session.start({ cwd, env: { NEXTPDF_SIGN_PASSPHRASE: "sesame" } });
  const { document_id } = await server.ok("create_pdf");
  for (const path of ["out/clerk.key", "clerk.key", "out/../out/clerk.key", "hard.md", "soft.md"]) {
    if (path === "soft.md" && Deno.build.os === "windows") continue;
    for (const tool of ["add_markdown", "add_table", "add_image"]) {
      assert.match(await server.error(tool, { document_id, source: path }), /signing identity's key/);
    }
    assert.match(await server.error("verify_signatures", { source: path }), /signing identity's key/);
  }
  assert.match(
    await server.error("sign_pdf", { source, identity: "clerk", file_path: "clerk.key" }),
    /security policy/,
  );
});
