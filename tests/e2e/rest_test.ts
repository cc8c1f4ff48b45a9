// What the REST routes take and give. One server answers all the steps, since starting it is most of their cost.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { TOOL_ROUTES } from "../../src/rest/routes.ts";
import { formOf, jsonOf, pdfOf, problemOf, startServer, until } from "../support/network_server.ts";
import { succeed } from "../support/program.ts";
import { readBack } from "../support/read_back.ts";

const JSON_ONLY = { headers: { accept: "application/json" } };
const base64 = (bytes) => Buffer.from(bytes).toString("base64");
const linesOf = async (pending) => (await readBack(await pdfOf(pending))).lines;

Deno.test("the REST routes", async (t) => {
  const env = { SOURCE_DATE_EPOCH: "1700000000" };
  await using server = await startServer({ env });
  const { get, post, send } = server;
  const [first, second] = await Promise.all(
    ["Alpha", "Beta"].map((text) => pdfOf(post("render", { operations: [{ op: "add_text", text }] }))),
  );

  await t.step("render takes operations, and Markdown or HTML with css and data", async () => {
    assert.deepEqual((await readBack(first)).lines, ["Alpha"]);
    const markdown = "---\ntitle: Note\n---\n# Total\n\nIt is **12**.";
    const created = await succeed(["create", "-", "-o", "-"], { stdin: markdown, env });
    assert.deepEqual(await pdfOf(post("render", { markdown })), created.bytes);
    assert.deepEqual(
      await pdfOf(post("render", markdown, { headers: { "content-type": "text/markdown" } })),
      created.bytes,
    );

    const body = { html: "<p>Dear {{ name }}</p>", css: "p { text-transform: uppercase }", data: { name: "<Zoë>" } };
    const pdf = await readBack(await pdfOf(post("render", { ...body, title: "Letter", page_size: "A5" })));
    assert.deepEqual([pdf.lines, pdf.info.Title], [["DEAR <ZOË>"], "Letter"]);
    const { page_count, base64 } = await jsonOf(post("render", body, JSON_ONLY));
    assert.deepEqual([page_count, atob(base64).slice(0, 5)], [1, "%PDF-"]);
  });

  await t.step("a document's files come as parts, and its warnings in a header", async () => {
    const html = '<link rel="stylesheet" href="css/a.css"><p>quiet</p><img src="https://example.com/gone-é.png">';
    const response = await post(
      "render",
      formOf(["html", html, "in.html"], ["file", "p { text-transform: uppercase }", "css/a.css"]),
    );
    assert.match(JSON.parse(response.headers.get("nextpdf-result")).warnings.join(), /gone-é\.png/);
    assert.equal((await linesOf(response))[0], "QUIET");

    const many = await post("render", {
      html: Array.from({ length: 60 }, (_, n) => `<img src="https://example.com/${n}.png">`).join(""),
    });
    await many.body.cancel();
    assert.ok(many.headers.get("nextpdf-result").length < 3200);
    const { omitted, warnings, page_count } = JSON.parse(many.headers.get("nextpdf-result"));
    assert.ok(page_count > 0 && (warnings?.length > 0 || omitted.includes("warnings")));
  });

  await t.step("an upload may be raw, multipart or base64", async () => {
    for (
      const request of [
        post("extract-text?page_end=1", first, { headers: { "content-type": "application/pdf" } }),
        post("tools/extract_text", first, { headers: { "content-type": "application/x-www-form-urlencoded" } }),
        post("extract-text", formOf(["file", first, "a.pdf"], ["format", "plain"])),
        post("extract-text", formOf(["source", first, "a.pdf"], ["arguments", '{"page_start": 1}'])),
        post("extract-text", JSON.stringify({ source: base64(first) })),
      ]
    ) assert.equal((await jsonOf(request)).text, "Alpha");
    // The file that no argument names is the source.
    const operations = JSON.stringify([{ op: "stamp", source: "over.pdf" }]);
    const stamped = post(
      "tools/edit_pdf",
      formOf(["file", second, "over.pdf"], ["file", first, "a"], ["operations", operations]),
    );
    assert.match((await linesOf(stamped)).join(), /Alpha/);
    const { regions } = await jsonOf(post("compare", formOf(["file", first, "blob"], ["file", second, "blob"])));
    assert.deepEqual(regions.map(({ text }) => text).at(-1), "Beta");
  });

  await t.step("PDFs and pictures come back as bytes, or stored where JSON is asked for", async () => {
    const merged = await pdfOf(post("merge", formOf(["file", second, "b.pdf"], ["file", first, "a.pdf"])));
    const { documents } = await jsonOf(post("split", merged));
    const pages = await Promise.all(
      documents.map(({ base64 }) => readBack(new Uint8Array(Buffer.from(base64, "base64")))),
    );
    assert.deepEqual(pages.map(({ lines }) => lines), [["Beta"], ["Alpha"]]);
    assert.deepEqual(await linesOf(post("redact?terms=Alpha&terms=Beta", merged)), []);

    const { document_id } = await jsonOf(post("tools/assemble_pdf", { parts: [{ source: base64(first) }] }, JSON_ONLY));
    const picture = await post("tools/render_page", { document_id, dpi: 10 });
    assert.deepEqual([picture.headers.get("content-type"), (await picture.bytes())[1]], ["image/png", 0x50]);
    assert.deepEqual(await linesOf(post("tools/output_pdf", { document_id })), ["Alpha"]);

    // A tool that only reads may still store a draft, which must be there for the next call.
    const redline = await jsonOf(post("compare?redline=true", formOf(["file", first, "a"], ["file", second, "b"])));
    assert.match((await linesOf(post("tools/output_pdf", { document_id: redline.document_id }))).join(), /Beta/);
  });

  await t.step("a session builds a document in steps", async () => {
    const { session_id } = await jsonOf(post("sessions", { title: "Steps" }), 201), at = `sessions/${session_id}`;
    await jsonOf(send("PUT", `${at}/font`, { family: "times", size: 14 }));
    await jsonOf(post(`${at}/text`, { text: "One" }));
    await jsonOf(post(`${at}/tables`, { rows: [["a", "b"]] }));
    await jsonOf(post(`${at}/images?width=10`, await (await post("tools/render_page?dpi=10", first)).bytes()));
    await jsonOf(post(`${at}/pages`));
    await jsonOf(post(`${at}/html`, "<p>Two</p>", { headers: { "content-type": "text/html" } }));
    assert.deepEqual(await linesOf(post(`${at}/render`)), ["One", "a b", "Two"]);
    assert.equal((await jsonOf(get(at))).total_pages, 2);
    await jsonOf(send("DELETE", at));
    await problemOf(get(at), 404, "not-found");
  });

  await t.step("a job gives what the request would have, once for each Idempotency-Key", async () => {
    const finished = (id) =>
      until(async () =>
        (({ status, ...job }) => /pending|running/.test(status) ? undefined : { status, ...job })(
          await jsonOf(get(`jobs/${id}`)),
        )
      );
    const [body, once] = [{ operations: [{ op: "add_text", text: "Alpha" }] }, { headers: { "idempotency-key": "a" } }];
    const { id } = await jsonOf(post("jobs", body, once), 202);
    assert.equal((await jsonOf(post("jobs", body, once), 202)).id, id);
    await problemOf(post("jobs", { markdown: "other" }, once), 422, "validation-failed", /another request/);
    assert.deepEqual(await finished(id), { id, job_id: id, status: "completed", progress: 100 });
    assert.deepEqual(await pdfOf(get(`jobs/${id}/result`)), first);
    await jsonOf(send("DELETE", `jobs/${id}`));
    await problemOf(get(`jobs/${id}`), 404, "not-found");

    const raw = await jsonOf(post("jobs?tool=extract_text&page_end=1", first), 202);
    await finished(raw.id);
    assert.equal((await jsonOf(get(`jobs/${raw.id}/result`))).text, "Alpha");

    const bad = await jsonOf(post("jobs", { tool: "parse_pdf", arguments: { source: "data:,no" } }), 202);
    assert.equal((await finished(bad.id)).error.status, 422);
    await problemOf(get(`jobs/${bad.id}/result`), 422, "validation-failed", /PDF/);
  });

  await t.step("a bad request gets a problem document that names the cause", async () => {
    const json = { headers: { "content-type": "application/json", "x-request-id": "mine-1" } };
    assert.equal(
      (await problemOf(post("render", "{oops", json), 400, "bad-request", /not valid JSON/)).request_id,
      "mine-1",
    );
    await problemOf(post("render", "[]", json), 400, "bad-request", /object/);
    await problemOf(post("merge", "x", { headers: { "content-type": "multipart/form-data" } }), 400, "bad-request");
    await problemOf(post("render", {}), 422, "validation-failed", /one of operations, markdown and html/);
    await problemOf(
      post("render", { markdown: "a", titel: "b" }),
      422,
      "validation-failed",
      /unknown argument "titel"/,
    );
    await problemOf(
      post("render", { operations: [{ op: "sign_pdf" }] }),
      422,
      "validation-failed",
      /operation 1: unknown op/,
    );
    await problemOf(post("render", first), 422, "validation-failed", /no argument takes the file/);
    await problemOf(post("extract-text?password=a", first), 422, "validation-failed", /secret/);
    assert.match((await problemOf(post("tools/extract_txt"), 404, "not-found")).hint, /extract_text/);
    await problemOf(get("nothing"), 404, "not-found");
  });

  await t.step("the OpenAPI document has every tool, and no reference that leads nowhere", async () => {
    const [api, { tools, tool_count }] = await Promise.all([jsonOf(get("openapi.json")), jsonOf(get("capabilities"))]);
    assert.equal(tools.length, tool_count);
    for (const { tool } of TOOL_ROUTES) assert.ok(tools.some(({ name }) => name === tool), tool);
    for (const { name } of tools) assert.ok(api.paths[`/api/v1/tools/${name}`].post.requestBody, name);
    for (const [, name] of JSON.stringify(api).matchAll(/"\$ref":"(?:#\/components\/schemas\/)?(.*?)"/g)) {
      assert.ok(api.components.schemas[name], name);
    }
    const ids = Object.values(api.paths).flatMap(Object.values).map(({ operationId }) => operationId);
    assert.equal(new Set(ids).size, ids.length);
    assert.deepEqual(api.components.schemas.search_pdf_arguments.required, ["query"]);
    assert.ok(api.components.schemas.search_pdf_result.required.includes("total_matches"));
  });

  await t.step("metrics count by route, never by a path that a client chose", async () => {
    const text = await (await get("/metrics")).text();
    for (const line of text.trimEnd().split("\n")) assert.match(line, /^(# (HELP|TYPE) \w+ .+|\w+(\{.*\})? [\d.e-]+)$/);
    assert.match(text, /^nextpdf_requests_total\{protocol="http",route="\/api\/v1\/sessions\/:id",status="404"\} 1$/m);
    assert.doesNotMatch(text, /doc_|job_|nothing/);
  });
});
