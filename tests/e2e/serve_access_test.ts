// Who may do what on a server: keys, their limits, the gate, and the server's files.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { formOf, idOf, jsonOf, makeKey, pdfOf, problemOf, startServer } from "../support/network_server.ts";
import { execute, folderWith, NET_PROGRAM, refuse, succeed } from "../support/program.ts";
import { readBack } from "../support/read_back.ts";
import { makeSigner } from "../support/signers.ts";

const PAGE = { markdown: "A page" };

Deno.test("a key is printed once and stored as its hash; serve needs one, and nextpdf-net", async () => {
  const cwd = folderWith(), keys = join(cwd, "keys.jsonl");
  const refused = async (args, message) => {
    const { code, stderr } = await execute(NET_PROGRAM, ["serve", "--rest", "0", ...args], { cwd });
    assert.ok(code === 2 && message.test(stderr), stderr);
  };
  await refused(["--keys", keys], /holds no key[^]*api-key/);
  const key = await makeKey(keys, "--name", "billing", "--tools", "create,sign_pdf");
  assert.match(key, /^npk_live_[0-9a-f]{8}_[0-9a-f]{64}$/);
  const stored = Deno.readTextFileSync(keys);
  assert.ok(stored.includes(createHash("sha256").update(key).digest("hex")) && !stored.includes(key.slice(-64)));
  if (Deno.build.os !== "windows") assert.equal(Deno.statSync(keys).mode & 0o777, 0o600);
  assert.equal(
    (await succeed(["api-key", "--keys", keys, "--list"])).stdout,
    `${idOf(key)}  active   create,sign_pdf  billing\n`,
  );

  await Promise.all([
    refuse(["api-key", "--keys", keys, "--tools", "raed"], /did you mean read/),
    refuse(["api-key", "--keys", keys, "--revoke", "00000000"], /no key with the id/),
    refuse(["serve", "--keys", keys, "--rest", "0"], /nextpdf-net/),
    refused(["--keys", keys, "--read-dir", cwd], /would let every key read .*keys\.jsonl/),
    refused(["--keys", keys, "--workers", "0"], /--workers must be at least 1/),
  ]);
});

Deno.test("keys are kept apart, and from the server's files and the network", async (t) => {
  const cwd = folderWith({ "secret.md": "Not for clients" });
  await using server = await startServer({ cwd, args: ["--max-body", "0.1", "--cors", "https://app.example"] });
  const { get, post, send } = server;
  const [other, reader] = await Promise.all([makeKey(server.keys), makeKey(server.keys, "--tools", "read")]);
  const pdf = await pdfOf(post("render", PAGE));

  await t.step("only health is open; size is checked before the key", async () => {
    for (const path of ["/healthz", "/readyz"]) await jsonOf(get(path, { as: "" }));
    for (const path of ["/metrics", "/mcp", "capabilities", "openapi.json", "nothing"]) {
      await problemOf(get(path, { as: "" }), 401, "unauthorized");
    }
    await problemOf(get("capabilities", { as: `${server.key.slice(0, -1)}x` }), 401, "unauthorized");
    await problemOf(post("render", new Uint8Array(110_000), { as: "" }), 413, "payload-too-large");
    await problemOf(post("render", new Blob([new Uint8Array(110_000)]).stream()), 413, "payload-too-large");
  });

  await t.step("only the named origin is let in", async () => {
    for (const [origin, allowed] of [["https://app.example", "https://app.example"], ["https://other.example", null]]) {
      const headers = { origin, "access-control-request-method": "POST" };
      const response = await send("OPTIONS", "render", undefined, { as: "", headers });
      assert.equal(response.headers.get("access-control-allow-origin"), allowed);
    }
    await problemOf(post("/mcp", {}, { headers: { origin: "https://other.example" } }), 403, "capability-denied");
  });

  await t.step("a limited key sees and uses only its tools, in every step of a request", async () => {
    const as = { as: reader };
    assert.equal((await jsonOf(post("extract-text", pdf, as))).text, "A page");
    assert.ok(!(await jsonOf(get("capabilities", as))).tools.some(({ name }) => name === "create_pdf"));
    for (const path of ["render", "sessions", "jobs", "tools/sign_pdf"]) {
      await problemOf(post(path, PAGE, as), 403, "capability-denied");
    }
    const narrow = await makeKey(server.keys, "--tools", "create_pdf,add_text,output_pdf");
    await problemOf(post("render", PAGE, { as: narrow }), 403, "capability-denied", /may not use/);
  });

  await t.step("one key's documents, jobs and tokens are unknown to another", async () => {
    const as = { as: other }, { session_id } = await jsonOf(post("sessions"), 201);
    await problemOf(post(`sessions/${session_id}/render`, {}, as), 404, "not-found");
    await problemOf(post("merge", { parts: [{ source: session_id }] }, as), 404, "not-found");
    const once = { headers: { "idempotency-key": "same" } }, { id } = await jsonOf(post("jobs", PAGE, once), 202);
    await problemOf(get(`jobs/${id}/result`, as), 404, "not-found");
    assert.notEqual((await jsonOf(post("jobs", PAGE, { ...once, ...as }), 202)).id, id);

    const { certificate, key } = await makeSigner("Remote");
    const form = () =>
      formOf(["file", pdf, "a.pdf"], ["certificate", certificate, "c.pem"], ["private_key", key, "k.pem"]);
    const { confirmation_token, details } = await problemOf(post("sign", form()), 428, "confirmation-required");
    assert.match(details.join("\n"), /Signer: .*Remote/);
    const again = `sign?_confirmation_token=${confirmation_token}`;
    await problemOf(post(again, form(), as), 428, "confirmation-required");
    const signed = await pdfOf(post(again, form()));
    await problemOf(post(again, form()), 428, "confirmation-required");
    assert.equal((await jsonOf(post("tools/verify_signatures", signed))).signatures[0].integrity, "intact");

    await server.logged(/"sign_pdf"[^\n]*"ok"[^]*"challenged"/);
    const lines = server.audit().filter(({ tool, risk }) => tool === "sign_pdf" && risk === "approval_required");
    const [mine, theirs] = [idOf(server.key), idOf(other)];
    assert.deepEqual(lines.map(({ key, outcome }) => [key, outcome]), [[mine, "challenged"], [theirs, "challenged"], [
      mine,
      "ok",
    ], [mine, "challenged"]]);
    assert.ok(!/PRIVATE KEY|npk_live|confirm_/.test(server.log()));
  });

  await t.step("no file of the server is read or written, and no URL is fetched", async () => {
    for (const source of ["secret.md", join(cwd, "secret.md"), "missing.md"]) {
      await problemOf(
        post("render", { operations: [{ op: "add_markdown", source }] }),
        403,
        "capability-denied",
        /security policy/,
      );
    }
    await problemOf(post("merge?file_path=out.pdf", pdf), 403, "capability-denied", /Output path rejected/);

    let fetched = 0;
    await using bait = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      () => new Response(`${fetched++}`),
    );
    const url = `http://127.0.0.1:${bait.addr.port}/a`;
    await problemOf(post("extract-text", { source: url }), 422, "validation-failed", /cannot fetch/);
    await pdfOf(post("render", { html: `<link rel="stylesheet" href="${url}"><img src="${url}">text` }));
    assert.equal(fetched, 0);
  });

  await t.step("a revoked key stops at once, and a damaged file stops all keys", async () => {
    await succeed(["api-key", "--keys", server.keys, "--revoke", idOf(other)]);
    await problemOf(get("capabilities", { as: other }), 401, "unauthorized");
    const whole = Deno.readTextFileSync(server.keys);
    Deno.writeTextFileSync(server.keys, `${whole}{"revoke":`);
    await problemOf(get("capabilities"), 503, "unavailable");
    await jsonOf(get("/readyz"), 503);
    Deno.writeTextFileSync(server.keys, whole);
    await jsonOf(get("capabilities"));
  });

  await t.step("an address that keeps sending bad keys is told to wait, and good keys from it still work", async () => {
    const statuses = await Promise.all(
      Array.from({ length: 121 }, async () => (await (await get("capabilities", { as: "no" })).json()).type),
    );
    assert.ok(statuses.includes("/problems/ip-rate-exceeded"));
    await jsonOf(get("capabilities"));
  });
});

Deno.test("the operator's folders: one that all keys read, and one of its own for each to write in", async () => {
  const cwd = folderWith({ "shared/terms.md": "Terms", "secret.md": "Not for clients" });
  const env = { NEXTPDF_MCP_RISK_LEVEL_OVERRIDES: "{add_page: approval_required}" };
  await using server = await startServer({
    cwd,
    env,
    args: ["--read-dir", "shared", "--write-dir", "out", "--rate", "8"],
  });
  const { post } = server, other = await makeKey(server.keys);
  const render = (source) => post("render", { operations: [{ op: "add_markdown", source }] });
  const pdf = await pdfOf(render("terms.md"));
  assert.deepEqual((await readBack(pdf)).lines, ["Terms"]);
  await problemOf(render("../secret.md"), 403, "capability-denied");
  await problemOf(post("render", { operations: [{ op: "add_page" }] }), 403, "capability-denied", /needs approval/);

  const path = join(cwd, "out", idOf(server.key), "a.pdf");
  const { confirmation_token } = await problemOf(post("merge?file_path=a.pdf", pdf), 428, "confirmation-required");
  assert.equal(existsSync(path), false);
  assert.equal(
    (await jsonOf(post(`merge?file_path=a.pdf&_confirmation_token=${confirmation_token}`, pdf))).file_path,
    path,
  );
  assert.equal((await jsonOf(post("extract-text", { source: "a.pdf" }))).text, "Terms");
  await problemOf(post("extract-text", { source: path }, { as: other }), 403, "capability-denied");
  await problemOf(
    post("merge", { parts: [{ source: "a.pdf" }], file_path: path }, { as: other }),
    403,
    "capability-denied",
  );

  const responses = await Promise.all(Array.from({ length: 17 }, () => server.get("capabilities")));
  const limited = responses.find(({ status }) => status === 429);
  assert.ok((await problemOf(limited, 429, "client-rate-exceeded")).headers.get("retry-after") > 0);
  await Promise.all(responses.filter((response) => response !== limited).map(({ body }) => body.cancel()));
});
