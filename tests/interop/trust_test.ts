import assert from "node:assert/strict";
import { join } from "node:path";
import { PATHS, root } from "../support/chains.ts";
import { judge, tryJudge } from "../support/judges.ts";
import { folderWith, nextpdf } from "../support/program.ts";
import { pyhankoReports } from "../support/pyhanko.ts";
import { FORM, pdfOf } from "../support/revisions.ts";
import { signedData, withSignature, withTimestamp } from "../support/signed_data.ts";
import { makeSigner, purposes } from "../support/signers.ts";

const cwd = folderWith({
  "root.pem": root.certificate,
  "tsa.cnf": "[tsa]\ndefault_tsa=a\n[a]\nserial=serial\nsigner_digest=sha256\ndefault_policy=1.2.3\ndigests=sha256\n" +
    "ess_cert_id_alg=sha256\ntsa_name=yes\nclock_precision_digits=3\naccuracy=secs:1\nordering=yes\n",
  serial: "01\n",
});
const write = (name, content) => Deno.writeFileSync(join(cwd, name), new TextEncoder().encode(content));

Deno.test("OpenSSL accepts and refuses the chains that the unit tests do", async () => {
  const verify = "verify -CAfile root.pem -untrusted chain.pem -policy_check -policy 2.5.29.32.0 chain.pem".split(" ");
  for (const [what, [signer, objection]] of Object.entries(PATHS)) {
    write("chain.pem", signer.chain);
    const { code, stderr } = await tryJudge("openssl", verify, { cwd });
    assert.equal(code === 0, !objection, `${what}: ${stderr}`);
  }
});

async function stampedByOpenssl(authority, bytes) {
  write("tsa.pem", authority.certificate + authority.key);
  Deno.writeFileSync(join(cwd, "data"), bytes);
  await judge("openssl", "ts -query -data data -sha256 -cert -out query".split(" "), { cwd });
  const reply = "ts -reply -config tsa.cnf -queryfile query -signer tsa.pem -inkey tsa.pem -token_out";
  return (await judge("openssl", reply.split(" "), { cwd })).bytes;
}

const SIGN_AND_STAMP = `
import sys
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign import signers, timestamps
ann = signers.SimpleSigner.load("ann.key", "ann.pem")
for name in sys.argv[1:]:
    clock = signers.SimpleSigner.load(name + ".key", name + ".pem")
    stamper = timestamps.DummyTimeStamper(clock.signing_cert, clock.signing_key)
    with open("form.pdf", "rb") as form, open(name + ".pdf", "wb") as out:
        metadata = signers.PdfSignatureMetadata(field_name="Buyer")
        signers.sign_pdf(IncrementalPdfFileWriter(form), metadata, ann, timestamper=stamper, output=out)
`;

const ann = makeSigner("Ann", { issuer: root });
const exitOf = async (name) => (await nextpdf(["verify", name, "--trust", "root.pem"], { cwd })).code;

Deno.test("a document timestamp made by OpenSSL is trusted only under a given root", async () => {
  const signed = await withSignature(pdfOf(FORM), (bytes) => signedData(ann, bytes));
  for (const [issuer, code] of [[root, 0], [makeSigner("Other", { authority: true }), 1]]) {
    const authority = makeSigner("Clock", { issuer, extensions: [purposes([8])] });
    Deno.writeFileSync(join(cwd, "a.pdf"), await withTimestamp(signed, (bytes) => stampedByOpenssl(authority, bytes)));
    assert.equal(await exitOf("a.pdf"), code);
  }
});

Deno.test("verify and pyHanko agree on signatures that pyHanko stamped", async () => {
  const clocks = {
    sound: makeSigner("Clock", { kind: "rsa", issuer: root, extensions: [purposes([8])] }),
    colleague: makeSigner("Bob", { kind: "rsa", issuer: root }),
    stranger: makeSigner("Clock", { kind: "rsa", extensions: [purposes([8])] }),
  };
  Deno.writeFileSync(join(cwd, "form.pdf"), pdfOf(FORM));
  for (const [name, { key, certificate }] of Object.entries({ ann, ...clocks })) {
    write(`${name}.key`, key);
    write(`${name}.pem`, certificate);
  }
  await judge("python", ["-c", SIGN_AND_STAMP, ...Object.keys(clocks)], { cwd });
  const files = Object.keys(clocks).map((name) => `${name}.pdf`);
  const theirs = await pyhankoReports(cwd, "root.pem", files);
  assert.deepEqual(theirs.map(({ signatures }) => signatures[0].accepted), [true, false, false]);
  assert.deepEqual(await Promise.all(files.map(exitOf)), [0, 1, 1]);
});
