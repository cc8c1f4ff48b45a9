import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { tryJudge } from "../support/judges.ts";
import { folderWith } from "../support/program.ts";
import { assertAccepted, assertAgrees, pyhankoReports } from "../support/pyhanko.ts";
import { dataUri, Session } from "../support/session.ts";
import { makeSigner } from "../support/signers.ts";

const [corpus] = Deno.args;
const names = [...Deno.readDirSync(corpus)].map(({ name }) => name).filter((name) => name.endsWith(".pdf")).sort();
const sourceOf = (name) => dataUri(Deno.readFileSync(join(corpus, name)));
const root = makeSigner("Root", { authority: true });
const signer = makeSigner("Clerk", { kind: "rsa", issuer: root });
const keys = { certificate: signer.chain, private_key: signer.key };

/** A refusal must have its cause in the file, as qpdf sees it. */
async function assertCause(name, message) {
  const path = join(corpus, name);
  if (/encrypted/.test(message)) return assert.equal((await tryJudge("qpdf", ["--is-encrypted", path])).code, 0, name);
  assert.match(message, /forbids any change/, name);
  assert.match((await tryJudge("qpdf", ["--json", "--json-key=qpdf", path])).stdout, /"\/P": 1,/, name);
}

Deno.test("every file is signed twice and accepted by pyHanko, or is refused for a cause that lies in it", async () => {
  await using server = await Session.start();
  const signed = [];
  for (const name of names) {
    const source = sourceOf(name);
    const challenge = await server.call("sign_pdf", { source, ...keys });
    if (challenge.isError) {
      await assertCause(name, challenge.content[0].text);
      console.log(`${name}: ${challenge.content[0].text.split("\n")[0]}`);
      continue;
    }
    const file_path = join(server.tempDir, name);
    for (const each of [source, file_path]) await server.approved("sign_pdf", { source: each, ...keys, file_path });
    const original = Deno.readFileSync(join(corpus, name));
    assert.equal(Deno.readFileSync(file_path).subarray(0, original.length).toHex(), original.toHex(), name);
    signed.push(file_path);
  }
  assert.ok(signed.length > 0);

  const cwd = folderWith({ "root.pem": root.certificate });
  const reports = await pyhankoReports(cwd, "root.pem", signed);
  for (const [index, source] of signed.entries()) {
    const { signatures, error } = reports[index];
    const ours = await server.ok("verify_signatures", { source, trust_roots: root.certificate });
    if (signatures) {
      for (const signature of signatures.slice(-2)) assertAccepted(signature, source);
      assertAgrees(ours.signatures, signatures, source);
      continue;
    }
    // pyHanko must be unable to read the original too; poppler then judges in its place.
    const name = basename(source);
    const [original] = await pyhankoReports(cwd, "root.pem", [Deno.realPathSync(join(corpus, name))]);
    assert.ok(original.error, `${name}: ${error}`);
    assert.equal((await tryJudge("pdfsig", [source])).stdout.match(/Signature is Valid/g)?.length, 2, name);
    assert.deepEqual(ours.signatures.map(({ trust }) => trust), ["trusted", "trusted"]);
    console.log(`${name}: signed, but pyHanko cannot read it even unsigned (${original.error})`);
  }
});

Deno.test("verifying agrees with pyHanko on the files that come signed", async () => {
  await using server = await Session.start();
  const found = [];
  for (const name of names) {
    const result = await server.call("verify_signatures", { source: sourceOf(name), trust_roots: root.certificate });
    if (result.isError) assert.match(result.content[0].text, /password/, name);
    else if (result.structuredContent.signature_count > 0) found.push([name, result.structuredContent.signatures]);
  }
  assert.ok(found.length > 0);
  const paths = found.map(([name]) => Deno.realPathSync(join(corpus, name)));
  const reports = await pyhankoReports(folderWith({ "root.pem": root.certificate }), "root.pem", paths);
  found.forEach(([name, ours], index) => assertAgrees(ours, reports[index].signatures, name));
});
