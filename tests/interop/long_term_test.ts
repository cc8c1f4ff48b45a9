import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { startAuthority } from "../support/authority.ts";
import { assertConforms, judge } from "../support/judges.ts";
import { execute, NET_PROGRAM, nextpdf, ROOT, succeed } from "../support/program.ts";

const KEY = "--key signer.key --cert signer.pem";
const GARBAGE = () => new TextEncoder().encode("<html>Sign in</html>");

Deno.test("timestamps and long-term signatures, with OpenSSL as the authority", async (test) => {
  await using authority = await startAuthority();
  const { cwd, openssl, answers } = authority;
  const TSA = `--tsa ${authority.url}/tsa`;
  const offline = (line) => nextpdf(line.split(" "), { cwd });
  const online = (line, env) => execute(NET_PROGRAM, line.split(" "), { cwd, env });
  const made = async (run, line) =>
    assert.deepEqual(await run(line).then(({ code, stderr }) => [code, stderr]), [0, ""], line);
  const verified = async (file, more = "") => {
    const { code, stdout } = await offline(`verify ${file} --trust root.pem --json${more}`);
    const found = JSON.parse(stdout);
    return { code, ...found.signatures[0], stamps: found.document_timestamps };
  };
  Deno.writeTextFileSync(join(cwd, "in.md"), "# Deed\n\nSigned and kept.");
  Deno.writeTextFileSync(
    join(cwd, "chain.pem"),
    ["signer", "issuing"].map((name) => Deno.readTextFileSync(join(cwd, `${name}.pem`))).join(""),
  );
  await succeed("create in.md --title Deed --conformance pdfa-4,pdfua-2 -o in.pdf".split(" "), { cwd });

  await test.step("each level is made, and reported with what the next one lacks", async () => {
    await made(offline, "sign in.pdf --key signer.key --cert chain.pem -o b.pdf");
    await made(online, `sign in.pdf --key signer.key --cert chain.pem ${TSA} -o t.pdf`);
    assert.deepEqual(authority.asked, ["tsa"]);
    await made(
      online,
      `sign in.pdf --key signer.key --cert chain.pem ${TSA} --revocation root.crl --revocation issuing.crl.pem --revocation root.pem -o lt.pdf`,
    );
    await made(online, `sign in.pdf ${KEY} ${TSA} --ltv -o lta.pdf`);
    const reports = await Promise.all(["b", "t", "lt", "lta"].map((name) => verified(`${name}.pdf`)));
    assert.deepEqual(reports.map(({ code, level, revocation }) => [code, level, revocation]), [
      [0, "B-B", "not_checked"],
      [0, "B-T", "not_checked"],
      [0, "B-LT", "good"],
      [0, "B-LTA", "good"],
    ]);
    const [lacking, whole] = [await verified("t.pdf", " --ltv"), await verified("lta.pdf", " --ltv")];
    assert.equal(lacking.code, 1);
    assert.match(
      lacking.missing.join(),
      /revocation data for the certificate of "signer".*"clock".*a document timestamp/,
    );
    assert.deepEqual([whole.code, whole.missing, Math.round((new Date(whole.renew_by) - Date.now()) / 86_400_000)], [
      0,
      [],
      45,
    ]);
  });

  await test.step("timestamp raises a plain signature to B-LTA, and renews one", async () => {
    await made(online, `timestamp b.pdf ${TSA} --ltv --trust root.pem -o raised.pdf`);
    await made(online, `timestamp lta.pdf ${TSA} --ltv -o renewed.pdf`);
    await made(online, `timestamp in.pdf ${TSA} -o unsigned.pdf`);
    for (const name of ["raised", "renewed"]) {
      const { code, level, stamps } = await verified(`${name}.pdf`);
      assert.deepEqual([code, level, stamps.map(({ trust }) => trust)], [0, "B-LTA", ["trusted", "trusted"]]);
    }
  });

  await test.step("offline, a request and its reply do the same, and a reply for another file is refused", async () => {
    const data = "--revocation root.crl --revocation issuing.crl --revocation root.pem";
    await made(offline, `timestamp t.pdf ${data} --request t.tsq`);
    Deno.writeFileSync(join(cwd, "t.tsr"), await answers.tsa(Deno.readFileSync(join(cwd, "t.tsq"))));
    await made(offline, `timestamp t.pdf ${data} --reply t.tsr -o two-step.pdf`);
    assert.equal((await verified("two-step.pdf")).level, "B-LTA");
    const { code, stderr } = await offline("timestamp t.pdf --reply t.tsr -o never.pdf");
    assert.equal(code, 2);
    assert.match(stderr, /made for other bytes[^]*same revocation data/);
  });

  await test.step("a certification holds under validation data and timestamps, and forbids what it says", async () => {
    await made(online, `sign in.pdf ${KEY} --certify 1 ${TSA} --ltv -o certified.pdf`);
    const { code, certifies, level } = await verified("certified.pdf");
    assert.deepEqual([code, certifies, level], [0, true, "B-LTA"]);
    assert.match((await offline(`sign certified.pdf ${KEY} -o never.pdf`)).stderr, /forbids any change/);
    assert.match((await offline(`sign b.pdf ${KEY} --certify 2 -o never.pdf`)).stderr, /only a first signature/);
  });

  await test.step("many files are signed in one run", async () => {
    await made(online, `sign in.pdf b.pdf --key signer.key --cert chain.pem ${TSA} -o many/{file}`);
    for (const name of ["in", "b"]) assert.equal((await verified(`many/${name}.pdf`)).code, 0);
    assert.match((await offline(`sign in.pdf b.pdf ${KEY} -o never.pdf`)).stderr, /must name a file for each/);
  });

  await test.step("a responder that fails gives way to the revocation list", async () => {
    authority.behave = { ocsp: GARBAGE };
    await made(online, `sign in.pdf ${KEY} ${TSA} --ltv -o listed.pdf`);
    authority.behave = {};
    assert.match((await verified("listed.pdf")).revocation_detail, /^by a revocation list/);
  });

  await test.step("pyHanko and veraPDF accept them", async () => {
    const files = [
      "T=t",
      "LT=lt",
      "LTA=lta",
      "LTA=renewed",
      "LTA=two-step",
      "LTA=certified",
      "LTA=listed",
      "B=raised",
      "B=unsigned",
    ].map((each) => `${each}.pdf`);
    const { stdout } = await judge("python", [
      join(ROOT, "tests/support/pyhanko_long_term.py"),
      "root.pem",
      "LT=t.pdf",
      ...files,
    ], {
      cwd,
    });
    const { "LT=t.pdf": lacking, ...verdicts } = JSON.parse(stdout);
    assert.notEqual(lacking, "valid");
    assert.deepEqual(verdicts, Object.fromEntries(files.map((each) => [each, "valid"])));
    const paths = ["lta", "raised", "certified", "unsigned"].map((name) => join(cwd, `${name}.pdf`));
    for (const flavour of ["4", "ua2"]) await assertConforms(flavour, paths);
  });

  await test.step("a revoked signer is refused, and is untrusted where the data is given", async () => {
    const key = "--key revoked.key --cert revoked.pem";
    assert.match(
      (await online(`sign in.pdf ${key} ${TSA} --ltv -o never.pdf`)).stderr,
      /"revoked" was revoked on .*key compromised/,
    );
    await made(offline, `sign in.pdf ${key} -o revoked.pdf`);
    await openssl("ocsp -issuer issuing.pem -cert revoked.pem -reqout revoked.req");
    Deno.writeFileSync(join(cwd, "revoked.ocsp"), await answers.ocsp(Deno.readFileSync(join(cwd, "revoked.req"))));
    for (const data of ["issuing.crl", "revoked.ocsp"]) {
      const { code, trust, revocation } = await verified(
        "revoked.pdf",
        ` --revocation issuing.pem --revocation ${data}`,
      );
      assert.deepEqual([code, trust, revocation], [1, "untrusted", "revoked"]);
    }
  });

  /** The same request but for the last byte of its nonce, which lies `back` bytes from the end. */
  const otherNonce = (query, back) => query.with(-back, query.at(-back) ^ 1);
  const noList = { "issuing.crl": () => new Response(null, { status: 404 }) };
  const FAULTS = {
    "a timestamp with another nonce": [{ tsa: (query) => answers.tsa(otherNonce(query, 4)) }, /the nonce differs/],
    "a timestamp of other bytes": [{ tsa: (query) => answers.tsa(otherNonce(query, 30)) }, /made for other bytes/],
    "a timestamp from an expired certificate": [
      { tsa: (query) => answers.tsa(query, "expired") },
      /"expired" was not valid/,
    ],
    "a timestamp from a stranger": [{ tsa: (query) => answers.tsa(query, "stranger") }, /chain ends at "stranger"/],
    "a timestamp with a false signature": [
      { tsa: async (query) => otherNonce(await answers.tsa(query), 1) },
      /signature value does not match/,
    ],
    "a refusal": [{ tsa: () => answers.tsa(GARBAGE()) }, /it refused/],
    "garbage for a timestamp": [{ tsa: GARBAGE }, /no timestamp reply/],
    "a server's error": [{ tsa: () => new Response(null, { status: 503 }) }, /HTTP status 503/],
    "a slow authority": [{ tsa: () => new Response(new ReadableStream()) }, /did not answer within 0.3 s/, "0.3"],
    "an OCSP reply with another nonce": [
      { ocsp: (query) => answers.ocsp(otherNonce(query, 1)), ...noList },
      /the nonce differs.*status 404/,
    ],
    "an OCSP reply from the wrong signer": [
      { ocsp: (query) => answers.ocsp(query, "signer"), ...noList },
      /not signed by "issuing"/,
    ],
    "another authority's revocation list": [
      { ocsp: GARBAGE, "issuing.crl": answers["root.crl"] },
      /not genuine, or for other/,
    ],
  };
  for (const [what, [behave, message, seconds = "60"]] of Object.entries(FAULTS)) {
    await test.step(`${what} is an error, and nothing is written`, async () => {
      authority.behave = behave;
      const line = `sign in.pdf --key signer.key --cert chain.pem ${TSA} --ltv --trust root.pem -o never.pdf`;
      const { code, stderr } = await online(line, { NEXTPDF_MCP_NETWORK_TIMEOUT: seconds });
      assert.match(stderr, message);
      assert.deepEqual([code, existsSync(join(cwd, "never.pdf"))], [2, false]);
    });
  }

  await test.step("the offline program names nextpdf-net, and asks no one", async () => {
    authority.asked.length = 0;
    for (const line of [`sign in.pdf ${KEY} ${TSA}`, `sign in.pdf ${KEY} --ltv`, `timestamp in.pdf ${TSA}`]) {
      const { code, stderr } = await offline(`${line} -o never.pdf`);
      assert.deepEqual([code, /nextpdf-net/.test(stderr), authority.asked], [2, true, []]);
    }
  });
});
