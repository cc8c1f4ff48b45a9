import assert from "node:assert/strict";
import { join } from "node:path";
import { SIGNING_ALGORITHMS } from "../../src/base/signing_algorithms.ts";
import { judge } from "../support/judges.ts";
import { folderWith, nextpdf, succeed } from "../support/program.ts";
import { assertAccepted, assertAgrees, pyhankoReports } from "../support/pyhanko.ts";
import { resigned } from "../support/resigned.ts";
import { AMOUNT, BUYER, bytesOf, FORM, pdfOf, replaced, stream, textOf, updated } from "../support/revisions.ts";

const cwd = folderWith({
  "table.pdf": pdfOf(FORM),
  "stream.pdf": pdfOf(FORM, { kind: "stream" }),
  "hybrid.pdf": pdfOf(FORM, { kind: "hybrid" }),
  "locking.pdf": pdfOf({ ...FORM, 8: `<<${BUYER}/Lock<</Action/Include/Fields[(Amount)]>>>>` }),
  "pass.txt": "合言葉\n",
});
const read = (name) => Deno.readFileSync(join(cwd, name));
const write = (name, bytes) => Deno.writeFileSync(join(cwd, name), bytes);
const openssl = (line) => judge("openssl", line.split(" "), { cwd });
const pyhanko = (line) => judge("pyhanko", line.split(" "), { cwd });
const run = (line, env = {}) => succeed(line.split(" "), { cwd, env });
const reportOn = async (name) =>
  JSON.parse((await nextpdf(["verify", name, "--trust", "root.crt", "--json"], { cwd })).stdout).signatures;

async function issue(name, key, issuer, usage) {
  const signedBy = issuer ? ` -CA ${issuer}.crt -CAkey ${issuer}.key` : "";
  const authority = usage === "keyCertSign" ? "TRUE" : "FALSE";
  await openssl(
    `req -x509 -newkey ${key} -noenc -keyout ${name}.key -out ${name}.crt -subj /CN=${name}${signedBy} ` +
      `-addext keyUsage=critical,${usage} -addext basicConstraints=critical,CA:${authority}`,
  );
}

await issue("root", "rsa:2048", undefined, "keyCertSign");
await issue("middle", "ec -pkeyopt ec_paramgen_curve:P-384", "root", "keyCertSign");
const KEYS = { rsa: "rsa:2048", ecdsa: "ec -pkeyopt ec_paramgen_curve:P-256", ed25519: "ed25519" };
for (const [name, key] of Object.entries(KEYS)) {
  await issue(name, key, "middle", "digitalSignature,nonRepudiation");
  write(`${name}.pem`, new Uint8Array([...read("middle.crt"), ...read(`${name}.crt`)]));
}
const as = (name) => `--key ${name}.key --cert ${name}.pem`;

Deno.test("pyHanko and OpenSSL accept every algorithm, signed twice over, on every kind of file", async () => {
  await judge("qpdf", ["--linearize", "table.pdf", "linearized.pdf"], { cwd });
  const kinds = ["table", "stream", "hybrid", "linearized"];
  const outputs = await Promise.all(SIGNING_ALGORITHMS.map(async (algorithm, index) => {
    const options = `${as(algorithm.split("_")[0])} --algorithm ${algorithm}`;
    await run(`sign ${kinds[index % kinds.length]}.pdf ${options} -o ${algorithm}.pdf`);
    return JSON.parse((await run(`sign ${algorithm}.pdf ${options} -o ${algorithm}.pdf --json`)).stdout);
  }));
  const reports = await pyhankoReports(cwd, "root.crt", SIGNING_ALGORITHMS.map((algorithm) => `${algorithm}.pdf`));

  for (const [index, algorithm] of SIGNING_ALGORITHMS.entries()) {
    const { signatures, error } = reports[index];
    assert.equal(error, undefined, algorithm);
    assert.deepEqual(signatures.map(({ oid }) => oid), [outputs[index].oid, outputs[index].oid]);
    for (const signature of signatures) assertAccepted(signature, algorithm);
    assertAgrees(await reportOn(`${algorithm}.pdf`), signatures, algorithm);
    await judge("qpdf", ["--check", `${algorithm}.pdf`], { cwd });

    const text = textOf(read(`${algorithm}.pdf`));
    const ranges = [...text.matchAll(/\/ByteRange \[0 (\d+) (\d+) (\d+)\]/g)].map((found) =>
      found.slice(1).map(Number)
    );
    assert.equal(ranges.length, 2);
    for (const [start, end, length] of ranges) {
      write("cms.der", Uint8Array.fromHex(text.slice(start + 1, end - 1)));
      write("content", bytesOf(text.slice(0, start) + text.slice(end, end + length)));
      await openssl("cms -verify -cades -binary -inform DER -in cms.der -content content -CAfile root.crt -out copy");
    }
  }
});

Deno.test("keys in every form that OpenSSL writes can sign", async () => {
  const pass = "-passout file:pass.txt";
  const bundle = (name) => `pkcs12 -export -inkey ${name}.key -in ${name}.crt -certfile middle.crt`;
  const forms = [
    ["rsa", "rsa -in rsa.key -traditional"],
    ["rsa", "rsa -in rsa.key -traditional -outform DER"],
    ["rsa", `rsa -in rsa.key -traditional -des3 ${pass}`],
    ["ecdsa", "ec -in ecdsa.key"],
    ["ecdsa", `ec -in ecdsa.key -aes192 ${pass}`],
    ["ecdsa", `ec -in ecdsa.key -aes128 ${pass}`],
    ["ed25519", `pkcs8 -topk8 -in ed25519.key ${pass}`],
    ["ed25519", `pkcs8 -topk8 -in ed25519.key -scrypt ${pass}`],
    ["rsa", `pkcs8 -topk8 -in rsa.key -v2 des3 -outform DER ${pass}`],
    ["rsa", `pkcs8 -topk8 -in rsa.key -v1 PBE-SHA1-3DES ${pass}`],
    [undefined, `${bundle("ecdsa")} ${pass}`],
    [undefined, `${bundle("ed25519")} -keypbe NONE -certpbe NONE -nomac ${pass}`],
    [undefined, `${bundle("rsa")} -legacy ${pass}`],
  ];
  await openssl("crl2pkcs7 -nocrl -certfile rsa.pem -outform DER -out rsa.p7b");
  await Promise.all(forms.map(async ([name, line], index) => {
    await openssl(`${line} -out form${index}`);
    const certificate = name === undefined ? "" : name === "rsa" ? " --cert rsa.p7b" : ` --cert ${name}.pem`;
    await run(`sign table.pdf --key form${index}${certificate} --passphrase-file pass.txt -o form${index}.pdf`);
  }));
  const reports = await pyhankoReports(cwd, "root.crt", forms.map((_, index) => `form${index}.pdf`));
  reports.forEach(({ signatures }, index) => assertAccepted(signatures[0], forms[index][1]));
});

Deno.test("verifying agrees with pyHanko on tampered files", async () => {
  await run(`sign table.pdf ${as("rsa")} -o good.pdf`);
  await run(`sign locking.pdf ${as("rsa")} --field Buyer -o locked.pdf`);
  const good = read("good.pdf");
  const signer = { key: read("rsa.key"), chain: read("rsa.pem") };
  const filled = { 7: `<<${AMOUNT}/V(200)>>` };
  const cases = {
    untouched: [good, 0],
    filled: [updated(good, filled), 0],
    flipped: [replaced(good, "Pay 100", "Pay 900"), 1],
    page_replaced: [updated(good, { 4: stream("BT /F 12 Tf (Pay 900) Tj ET") }), 1],
    wide_gap: [await resigned(good, signer, (start, end, length) => [0, start - 40, end, length - end]), 1],
    appended: [bytesOf(`${textOf(good)}% unsigned\n`), 1],
    filled_though_locked: [updated(read("locked.pdf"), filled), 1],
  };
  for (const [name, [bytes]] of Object.entries(cases)) write(name, bytes);
  const reports = await pyhankoReports(cwd, "root.crt", Object.keys(cases));
  for (const [index, [name, [, code]]] of Object.entries(cases).entries()) {
    assert.equal((await nextpdf(["verify", name, "--trust", "root.crt"], { cwd })).code, code, name);
    const [theirs] = reports[index].signatures;
    // pyHanko tells of these two only through its coverage and its verdict.
    if (name === "appended") assert.equal(theirs.coverage, "ENTIRE_REVISION");
    else assert.equal(theirs.accepted, code === 0, name);
    const modification = /appended|locked/.test(name) ? "OTHER" : theirs.modification;
    assertAgrees(await reportOn(name), [{ ...theirs, modification }], name);
  }
});

Deno.test("a trusted authority's timestamp is intact as a timestamp, and never passes for a signature", async () => {
  await issue("clock", KEYS.ecdsa, "root", "digitalSignature -addext extendedKeyUsage=critical,timeStamping");
  write("ts.cnf", bytesOf("[ts]\nserial=serial\ndigests=sha256\nsigner_digest=sha256\ndefault_policy=1.2.3\n"));
  async function stamp(content) {
    write("content", content);
    await openssl("ts -query -data content -sha256 -cert -out query");
    await openssl(
      "ts -reply -config ts.cnf -section ts -queryfile query -signer clock.crt -inkey clock.key -token_out -out token",
    );
    return read("token");
  }
  const { bytes } = await run(`sign table.pdf ${as("rsa")} -o -`);
  write("posing.pdf", await resigned(bytes, stamp));
  assert.match((await reportOn("posing.pdf"))[0].integrity_detail, /timestamp posing as a signature/);

  write("stamped.pdf", await resigned(replaced(bytes, "ETSI.CAdES.detached", "ETSI.RFC3161       "), stamp));
  const { code, stdout } = await nextpdf(["verify", "stamped.pdf", "--trust", "root.crt", "--json"], { cwd });
  const [{ integrity, trust }] = JSON.parse(stdout).document_timestamps;
  assert.deepEqual([code, integrity, trust], [1, "intact", "trusted"]);
});

Deno.test("pyHanko's signatures are verified, before ours, after it and under encryption", async () => {
  const addsig = "sign addsig --use-pades";
  const keys = "pemder --no-pass --key rsa.key --cert rsa.crt --chain middle.crt";
  await pyhanko(`${addsig} --certify --field Buyer ${keys} stream.pdf theirs.pdf`);
  await run(`sign theirs.pdf ${as("ed25519")} -o both.pdf`);
  await run(`sign table.pdf ${as("ecdsa")} -o ours.pdf`);
  await pyhanko(`${addsig} --field 1/50,50,250,100/Second ${keys} ours.pdf after.pdf`);
  const names = ["both.pdf", "after.pdf"];
  const reports = await pyhankoReports(cwd, "root.crt", names);
  for (const [index, name] of names.entries()) {
    assert.deepEqual(reports[index].signatures.map(({ accepted }) => accepted), [true, true], JSON.stringify(reports));
    assertAgrees(await reportOn(name), reports[index].signatures, name);
    await run(`verify ${name} --trust root.crt`);
  }

  await judge("qpdf", ["--encrypt", "user", "owner", "256", "--", "table.pdf", "secret.pdf"], { cwd });
  await judge("python", ["-c", SIGN_ENCRYPTED], { cwd });
  const { stdout } = await run("verify secret.pdf --trust root.crt --json", { NEXTPDF_PASSWORD: "user" });
  const found = JSON.parse(stdout).signatures.map(({ claimed, later_changes }) => [claimed.reason, later_changes]);
  assert.deepEqual(found, [["First", "signatures_or_form_values"], ["Second", "none"]]);
});

const SIGN_ENCRYPTED = `
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign import signers
signer = signers.SimpleSigner.load("rsa.key", "rsa.crt", ca_chain_files=["middle.crt"])
for name in ("First", "Second"):
    with open("secret.pdf", "r+b") as file:
        writer = IncrementalPdfFileWriter(file)
        writer.encrypt("owner")
        signers.sign_pdf(writer, signers.PdfSignatureMetadata(name, reason=name), signer=signer, in_place=True)
`;
