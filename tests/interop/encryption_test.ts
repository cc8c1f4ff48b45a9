import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { extractText, getDocumentProxy } from "unpdf";
import { assertSound, popplerText, qpdfFields } from "../support/edit_checks.ts";
import { EVERY_FIELD, line, onePage } from "../support/edit_samples.ts";
import { assertConforms, judge, tryJudge } from "../support/judges.ts";
import { folderWith, refuse, succeed } from "../support/program.ts";
import { assertAccepted, pyhankoReports } from "../support/pyhanko.ts";
import { stream } from "../support/drawn_pdf.ts";
import { picturePdf, scanOf } from "../support/scans.ts";
import { dataUri, Session } from "../support/session.ts";
import { makeSigner } from "../support/signers.ts";

const SECRET = onePage(line("Pay Zorblatt 100"), {
  catalog: "/Metadata 21 0 R",
  objects: {
    20: "<</Title(Secret plan)>>",
    21: stream("<x:xmpmeta>Open words</x:xmpmeta>", "/Type/Metadata/Subtype/XML"),
  },
  trailer: "/Info 20 0 R",
});
const SCHEMES = [
  ["40"],
  ["128", "--use-aes=n"],
  ["128", "--use-aes=n", "--force-V4"],
  ["128", "--use-aes=y"],
  ["128", "--use-aes=y", "--cleartext-metadata"],
  ["256", "--force-R5"],
  ["256"],
  ["256", "--cleartext-metadata"],
];

function lock(cwd, scheme, from, to, packing = "disable") {
  const encrypt = ["--allow-weak-crypto", "--encrypt", "user", "owner", ...scheme, "--"];
  return judge("qpdf", [...encrypt, `--object-streams=${packing}`, from, to], { cwd });
}

async function encryptionOf(cwd, name, password) {
  return (await judge("qpdf", ["--show-encryption", `--password=${password}`, name], { cwd })).stdout;
}

async function opened(cwd, name, password) {
  await judge("qpdf", ["--check", `--password=${password}`, name], { cwd });
  const { bytes } = await judge("qpdf", ["--decrypt", "--qdf", `--password=${password}`, name, "-"], { cwd });
  return Buffer.from(bytes).toString("latin1");
}

Deno.test("qpdf, MuPDF and pdf.js open what we encrypt with either password, and not without", async () => {
  const cwd = folderWith({ "in.pdf": SECRET, "user.txt": "pässwörd 鍵\n", "owner.txt": "boss" });
  const passwords = ["--new-password-file", "user.txt", "--owner-password-file", "owner.txt"];
  await succeed(["encrypt", "in.pdf", ...passwords, "--permissions", "print,fill_forms", "-o", "out.pdf"], { cwd });
  const bytes = Deno.readFileSync(join(cwd, "out.pdf"));
  assert.doesNotMatch(Buffer.from(bytes).toString("latin1"), /Secret|Zorblatt|Open words/);
  for (const password of ["pässwörd 鍵", "boss"]) {
    assert.match(await opened(cwd, "out.pdf", password), /Secret plan/);
    const mupdf = await judge("mutool", ["draw", "-q", "-p", password, "-F", "text", "-o", "-", "out.pdf"], { cwd });
    assert.match(mupdf.stdout, /Pay Zorblatt/);
    assert.match((await extractText(await getDocumentProxy(bytes.slice(), { password }))).text[0], /Pay Zorblatt/);
  }
  const told = await encryptionOf(cwd, "out.pdf", "boss");
  for (const fact of ["R = 6", "AESv3", "print high resolution: allowed", "extract for any purpose: not allowed"]) {
    assert.ok(told.includes(fact), told);
  }
  assert.match(told, /accessibility: allowed[^]*assembly: not allowed\nmodify forms: allowed/);
  assert.equal((await tryJudge("qpdf", ["--check", "out.pdf"], { cwd })).code, 2);
});

Deno.test("with restrictions and no owner password, the user's does not lift them", async () => {
  const cwd = folderWith({ "in.pdf": SECRET }), env = { NEXTPDF_NEW_PASSWORD: "user" };
  await succeed(["encrypt", "in.pdf", "--permissions", "none", "-o", "a.pdf"], { cwd, env });
  assert.doesNotMatch(await encryptionOf(cwd, "a.pdf", "user"), /is owner password/);
  await succeed(["encrypt", "in.pdf", "--permissions", "print", "--no-open-password", "-o", "b.pdf"], { cwd });
  assert.match(await popplerText(join(cwd, "b.pdf")), /Pay/);
  assert.match((await succeed(["decrypt", "b.pdf", "-o", "c.pdf"], { cwd })).stderr, /without its owner password/);
  await refuse(["encrypt", "in.pdf", "-o", "d.pdf"], /no new password[^]*NEXTPDF_NEW_PASSWORD/, { cwd });
  await refuse(["encrypt", "in.pdf", "-o", "d.pdf"], /127 bytes/, {
    cwd,
    env: { NEXTPDF_NEW_PASSWORD: "é".repeat(64) },
  });
  await refuse(["decrypt", "a.pdf", "-o", "d.pdf"], /a.pdf is encrypted and needs a password/, { cwd });
});

Deno.test("every scheme is decrypted, and can be kept through a redaction", async () => {
  const cwd = folderWith({ "in.pdf": SECRET });
  for (const [index, scheme] of SCHEMES.entries()) {
    await lock(cwd, scheme, "in.pdf", "locked.pdf", index % 2 ? "generate" : "disable");
    await succeed(["decrypt", "locked.pdf", "-o", "plain.pdf"], { cwd, env: { NEXTPDF_PASSWORD: "owner" } });
    assert.equal((await tryJudge("qpdf", ["--is-encrypted", "plain.pdf"], { cwd })).code, 2);
    const plain = await opened(cwd, "plain.pdf", "");
    for (const text of ["Secret plan", "Open words", "Zorblatt"]) assert.ok(plain.includes(text), `${scheme}: ${text}`);

    const redact = ["redact", "locked.pdf", "Zorblatt", "--keep-encryption", "--strict", "-o", "kept.pdf"];
    await succeed(redact, { cwd, env: { NEXTPDF_PASSWORD: "user" } });
    assert.equal(await encryptionOf(cwd, "kept.pdf", "owner"), await encryptionOf(cwd, "locked.pdf", "owner"));
    const kept = await opened(cwd, "kept.pdf", "user");
    assert.ok(kept.includes("Secret plan") && kept.includes("Open words") && !kept.includes("Zorblatt"), `${scheme}`);
  }
});

Deno.test("an encrypted file whose cross-references are lost is repaired", async () => {
  const cwd = folderWith({ "in.pdf": SECRET });
  await lock(cwd, ["256"], "in.pdf", "locked.pdf", "generate");
  const text = Buffer.from(Deno.readFileSync(join(cwd, "locked.pdf"))).toString("latin1");
  Deno.writeFileSync(join(cwd, "locked.pdf"), Buffer.from(text.replace(/startxref\n\d+/, "startxref\n9"), "latin1"));
  await succeed(["decrypt", "locked.pdf", "-o", "out.pdf"], { cwd, env: { NEXTPDF_PASSWORD: "user" } });
  await assertSound(join(cwd, "out.pdf"));
  assert.match(await popplerText(join(cwd, "out.pdf")), /Pay Zorblatt/);
});

Deno.test("an encrypted form is signed, filled and signed again, and stays encrypted", async () => {
  const { key, certificate } = makeSigner("Clerk");
  const cwd = folderWith({ "in.pdf": EVERY_FIELD, "key.pem": key, "cert.pem": certificate });
  const options = { cwd, env: { NEXTPDF_PASSWORD: "user" } };
  const sign = (from, to) => ["sign", from, "--key", "key.pem", "--cert", "cert.pem", "--reason", "Agreed", "-o", to];
  for (const [scheme, packing] of [[["128", "--use-aes=y"], "disable"], [["256"], "generate"]]) {
    await lock(cwd, scheme, "in.pdf", "0.pdf", packing);
    await succeed(sign("0.pdf", "1.pdf"), options);
    await succeed(["fill", "1.pdf", "--set", "person.name=Ada", "--keep-encryption", "-o", "2.pdf"], options);
    await succeed(sign("2.pdf", "3.pdf"), options);
    assert.ok(!Buffer.from(Deno.readFileSync(join(cwd, "3.pdf"))).includes("Agreed"));
    await judge("qpdf", ["--decrypt", "--password=user", "3.pdf", "plain.pdf"], { cwd });
    assert.equal(
      (await qpdfFields(join(cwd, "plain.pdf"))).find(({ fullname }) => fullname === "person.name").value,
      "Ada",
    );
    const [{ signatures: theirs }] = await pyhankoReports(cwd, "cert.pem", ["3.pdf"], "user");
    assert.equal(theirs.length, 2);
    for (const signature of theirs) assertAccepted(signature, `${scheme}`);
    const { signatures } = JSON.parse(
      (await succeed(["verify", "3.pdf", "--trust", "cert.pem", "--json"], options)).stdout,
    );
    assert.deepEqual(signatures.map(({ later_changes }) => later_changes), ["signatures_or_form_values", "none"]);
  }
  await refuse(sign("0.pdf", "x.pdf"), /needs a password[^]*--password-file/, { cwd });
  await refuse(["decrypt", "3.pdf", "-o", "x.pdf"], /is signed[^]*--drop-signatures/, options);
  await succeed(["decrypt", "3.pdf", "--drop-signatures", "-o", "x.pdf"], options);
});

Deno.test("create encrypts as it writes; PDF/UA stays, and PDF/A is refused or its claim removed", async () => {
  const cwd = folderWith({ "a.md": "# Plan\n\nText", "ids.csv": "id\n1\n2\n" }), env = { NEXTPDF_NEW_PASSWORD: "user" };
  const create = ["create", "a.md", "--title", "Plan", "--language", "en"];
  await succeed([...create, "--encrypt", "--each", "ids.csv", "-o", "{{ id }}.pdf"], { cwd, env });
  assert.match(await encryptionOf(cwd, "2.pdf", "user"), /R = 6/);
  await succeed([...create, "--conformance", "pdfa-4,pdfua-2", "-o", "a.pdf"], { cwd, env });
  const restrict = ["encrypt", "a.pdf", "--no-open-password", "--permissions", "none", "-o", "b.pdf"];
  assert.match((await succeed(restrict, { cwd })).stderr, /does not claim to be PDF\/A/);
  assert.doesNotMatch(await opened(cwd, "b.pdf", ""), /pdfaid:part>/);
  await assertConforms("ua2", [join(cwd, "b.pdf")]);
  await refuse([...create, "--conformance", "pdfa-4", "--encrypt", "-o", "c.pdf"], /PDF\/A forbids/, { cwd, env });
});

Deno.test("a stamp, and a redaction that reads a scan, can keep the encryption too", async () => {
  const cwd = folderWith({ "in.pdf": SECRET, "scan.pdf": await picturePdf(await scanOf(SECRET)) });
  const options = { cwd, env: { NEXTPDF_PASSWORD: "user" } };
  for (
    const [from, command] of [["in.pdf", ["stamp", "--text", "Seen"]], ["scan.pdf", ["redact", "Zorblatt", "--ocr"]]]
  ) {
    await lock(cwd, ["256"], from, "locked.pdf");
    await succeed([...command.toSpliced(1, 0, "locked.pdf"), "--keep-encryption", "-o", "kept.pdf"], options);
    assert.equal(await encryptionOf(cwd, "kept.pdf", "owner"), await encryptionOf(cwd, "locked.pdf", "owner"));
    await opened(cwd, "kept.pdf", "user");
  }
});

Deno.test("over MCP, a stored document is encrypted, read with its password, and written, and no password is logged", async () => {
  await using server = await Session.start();
  const { document_id } = await server.ok("protect_pdf", { source: dataUri(SECRET), new_password: "hush-1" });
  assert.match(await server.error("extract_text", { document_id }), /needs a password/);
  assert.match((await server.ok("extract_text", { document_id, password: "hush-1" })).text, /Pay Zorblatt/);
  const plain = await server.ok("protect_pdf", { document_id, password: "hush-1", decrypt: true });
  const args = { document_id: plain.document_id, new_password: "hush-2", owner_password: "hush-3", file_path: "a.pdf" };
  await server.approved("output_pdf", args);
  assert.match(await opened(server.tempDir, "a.pdf", "hush-2"), /Secret plan/);
  assert.match(await server.error("protect_pdf", { source: dataUri(SECRET) }), /nothing to do/);
  assert.doesNotMatch(JSON.stringify(await server.auditLog()), /hush/);
});
