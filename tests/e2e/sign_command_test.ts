import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { folderWith, nextpdf, refuse, succeed } from "../support/program.ts";
import { bytesOf, FORM, pdfOf, replaced, stream, textOf, updated } from "../support/revisions.ts";
import { signedData, token, withSignature, withTimestamp } from "../support/signed_data.ts";
import { encryptedKey, makeSigner, pkcs12, purposes } from "../support/signers.ts";

const root = makeSigner("Root", { authority: true });
const clerk = makeSigner("Clerk", { kind: "rsa", issuer: root });
const cwd = folderWith({
  "in.pdf": pdfOf(FORM),
  "root.pem": root.certificate,
  "other.der": makeSigner("Other").raw,
  "clerk.pem": clerk.chain,
  "clerk.key": clerk.key,
  "clerk.p12": pkcs12(clerk, "合言葉"),
  "trusting.yaml": "trust_roots: [root.pem]",
  "wary.yaml": "trust_roots: [other.der]",
  "pass.txt": "\ufeff合言葉\r\n",
});
const KEYS = "--cert clerk.pem --key clerk.key";
const run = (line, options = {}) => succeed(line.split(" "), { cwd, ...options });
const verify = (pdf, flags) => nextpdf(["verify", "-", ...flags.split(" ").filter(Boolean)], { cwd, stdin: pdf });
const signed = (await run(`sign - ${KEYS} --reason \x1b[2Japproved -o -`, { stdin: pdfOf(FORM) })).bytes;

Deno.test("verify prints each aspect, labels the claims and keeps them from the terminal's control", async () => {
  const { code, stdout, stderr } = await verify(signed, "--trust other.der --trust root.pem");
  assert.deepEqual([code, stderr], [0, ""]);
  const rows = [
    /signer +CN=Clerk/,
    /integrity +intact/,
    /covers +the whole file/,
    /changed since +nothing/,
    /trust +trusted/,
  ];
  for (const row of [...rows, /revocation +not checked/, /claimed reason +\\u001b\[2Japproved/, /claimed time/]) {
    assert.match(stdout, row);
  }
});

Deno.test("verify exits 0 only for intact, unchanged and trusted signatures, or with trust waived", async () => {
  const tampered = [
    replaced(signed, "Pay 100", "Pay 900"),
    updated(signed, { 4: stream("") }),
    bytesOf(`${textOf(signed)}x`),
  ];
  const cases = [
    [signed, "--integrity-only", 0, /^$/],
    [signed, "", 1, /hint: pass --trust/],
    [signed, "--config trusting.yaml", 0, /^$/],
    [signed, "--config wary.yaml", 1, /^nextpdf: Signature1 is not trusted\n$/],
    [signed, "--config wary.yaml --integrity-only", 0, /^$/],
    [signed, "--config trusting.yaml --trust other.der", 1, /not trusted/],
    [signed, "--trust other.der", 1, /not trusted/],
    [
      await run(`sign - ${KEYS} -o -`, { stdin: tampered[1] }).then(({ bytes }) => bytes),
      "--trust root.pem",
      1,
      /vouch/,
    ],
    [pdfOf(FORM), "--integrity-only", 1, /not signed/],
    [replaced(signed, "ETSI.CAdES.detached", "adbe.x509.rsa_sha1 "), "--integrity-only", 1, /cannot be checked/],
    ...tampered.map((pdf) => [pdf, "--integrity-only", 1, /is broken|does not vouch/]),
    [signed, "--trust clerk.key", 2, /cannot read clerk\.key: it holds no X\.509/],
    [signed, "--trust root.pem --integrity-only", 2, /contradict/],
    [bytesOf("hello"), "--integrity-only", 2, /not a PDF/],
  ];
  await Promise.all(cases.map(async ([pdf, flags, code, message]) => {
    const result = await verify(pdf, flags);
    assert.equal(result.code, code, `${flags}: ${result.stderr}`);
    assert.match(result.stderr, message);
    if (flags === "") assert.match(result.stdout, /integrity +intact/);
  }));
});

Deno.test("a timestamp of either kind that is broken or untrusted fails the check", async () => {
  const ann = makeSigner("Ann", { issuer: root });
  const [clock, stranger] = [root, undefined].map((issuer) =>
    makeSigner("Clock", { issuer, extensions: [purposes([8])] })
  );
  const carrying = (make) =>
    withSignature(pdfOf(FORM), (bytes) => signedData(ann, bytes, { stamps: (value) => [make(value)] }));
  const following = async (make) =>
    withTimestamp(await withSignature(pdfOf(FORM), (bytes) => signedData(ann, bytes)), make);
  for (const stamped of [carrying, following]) {
    const sound = await verify(await stamped((bytes) => token(clock, bytes)), "--trust root.pem");
    assert.deepEqual([sound.code, sound.stderr], [0, ""]);
    assert.match(sound.stdout, /timestamp[^]*CN=Clock[^]*trusted: chains/);
    const foreign = await stamped((bytes) => token(stranger, bytes));
    const misplaced = await stamped(() => token(clock, bytesOf("other")));
    for (
      const [pdf, flags, fault] of [[foreign, "--trust root.pem", "not trusted"], [
        misplaced,
        "--integrity-only",
        "broken",
      ]]
    ) {
      const { code, stderr } = await verify(pdf, flags);
      assert.equal(code, 1);
      assert.match(stderr, new RegExp(`^nextpdf: the .*timestamp .* is ${fault}\n$`));
    }
    assert.equal((await verify(foreign, "--integrity-only")).code, 0);
  }
});

Deno.test("the key and the passphrase come from files, stdin or the environment", async () => {
  const locked = encryptedKey(clerk, "sesame");
  const ways = [
    ["--key clerk.p12 --passphrase-file pass.txt ", {}],
    ["--key - --cert clerk.pem ", { stdin: clerk.key }],
    ["", { env: { NEXTPDF_SIGN_KEY: locked, NEXTPDF_SIGN_CERT: clerk.chain, NEXTPDF_SIGN_PASSPHRASE: "sesame" } }],
    ["", { env: { NEXTPDF_SIGN_KEY: pkcs12(clerk, "").toBase64() } }],
    ["--identity me ", {
      env: { NEXTPDF_MCP_SIGNING_IDENTITIES: '{"me": {"key": "clerk.key", "certificate": "clerk.pem"}}' },
    }],
  ];
  await Promise.all(ways.map(async ([flags, options], index) => {
    const { stdout, stderr } = await run(`sign in.pdf ${flags}-o ${index}.pdf`, options);
    assert.equal(stdout + stderr, "");
    await run(`verify ${index}.pdf --trust root.pem`);
  }));
});

Deno.test("sign takes what seal-key makes, and only with the envelope's key", async () => {
  await run("seal-key clerk.p12 --key-out envelope.key --aad release -o sealed.json");
  const key = Deno.readTextFileSync(join(cwd, "envelope.key"));
  assert.equal(Deno.readTextFileSync(join(cwd, "sealed.json")).includes(key.trim()), false);
  if (Deno.build.os !== "windows") assert.equal(Deno.statSync(join(cwd, "envelope.key")).mode & 0o777, 0o600);
  const line = "sign in.pdf --key sealed.json --passphrase-file pass.txt -o sealed.pdf";
  await refuse(line.split(" "), /NEXTPDF_ENVELOPE_KEY/, { cwd });
  await run(line, { env: { NEXTPDF_ENVELOPE_KEY: key } });
  await refuse(["seal-key", "clerk.key", "--key-out", "envelope.key"], /already taken/, { cwd });
  await refuse(["seal-key", "clerk.pem"], /holds no private key/, { cwd });
  assert.match((await run("seal-key clerk.key")).stderr, /hides nothing/);
});

Deno.test("with no terminal, sign says what it lacks, writes nothing and never echoes a key", async () => {
  const cases = [
    ["--cert clerk.pem", /key is missing\nhint: pass --key/],
    ["--key clerk.key", /certificate is missing\nhint: pass --cert/],
    ["--key clerk.p12", /needs its passphrase\nhint: .*--passphrase-file/],
    ["--key clerk.p12 --passphrase sesame", /never an argument/],
    [`--key=${btoa(clerk.key)}`, /^nextpdf: a key or certificate was given as an argument[^\n]*\nhint: [^\n]*\n$/],
    [`${KEYS} --timestamp`, /timestamp cannot be added/],
    [`${KEYS} --field Byer`, /nearest empty signature field is "Buyer"/],
    [`${KEYS} --box 1,2,3`, /two or four numbers/],
  ];
  await Promise.all(
    cases.map(([flags, message]) => refuse(`sign in.pdf ${flags} -o no.pdf`.split(" "), message, { cwd })),
  );
  assert.equal(existsSync(join(cwd, "no.pdf")), false);
});
