import assert from "node:assert/strict";
import { join, parse } from "node:path";
import { pathToFileURL } from "node:url";
import { connect, GENERATIONS } from "../support/official_client.ts";
import { folderWith, ROOT, succeed } from "../support/program.ts";

const pdf = (await succeed(["create", "-", "-o", "-"], { stdin: "Text" })).bytes;
const [one, two] = [folderWith({ "a b/é.pdf": pdf }), folderWith({ "two.pdf": pdf })];
const [first, second] = [join(one, "a b", "é.pdf"), join(two, "two.pdf")];
const DISK_ROOT = parse(one).root;

/** Started in the filesystem root, as some hosts do, the server may read nothing but what the roots add. */
function hostWith(mode, roots, { env = {}, capabilities = {}, handlers = {}, cwd = DISK_ROOT } = {}) {
  return connect(mode, {
    cwd,
    env: { NEXTPDF_MCP_TEMP_DIR: cwd === DISK_ROOT ? folderWith() : cwd, ...env },
    capabilities: { roots: { listChanged: true }, ...capabilities },
    handlers: {
      "roots/list": () => ({ roots: roots().map((path) => ({ uri: pathToFileURL(path).href })) }),
      ...handlers,
    },
  });
}

const refusal = async (host, source) => (await host.call("parse_pdf", { source })).content[0].text;

for (const [generation, mode] of GENERATIONS) {
  Deno.test(`the ${generation} client's roots may be read, for as long as they are its roots`, async () => {
    let roots = [join(one, "a b")];
    await using host = await hostWith(mode, () => roots);
    for (const source of [first, "é.pdf"]) assert.equal((await host.ok("parse_pdf", { source })).page_count, 1);
    assert.match(await refusal(host, second), /rejected by security policy/);
    const written = await host.call("assemble_pdf", {
      parts: [{ source: first }],
      file_path: join(one, "a b", "b.pdf"),
    });
    assert.match(written.content[0].text, /Output path rejected/);

    roots = [two];
    if (generation === "2025") await host.client.sendRootsListChanged();
    await host.ok("parse_pdf", { source: second });
    assert.match(await refusal(host, first), /rejected by security policy/);
  });

  Deno.test(`a file in the ${generation} client's roots is named to the person, who is asked once`, async () => {
    const asked = [];
    await using host = await hostWith(mode, () => [one], {
      env: { NEXTPDF_MCP_APPROVAL: "elicit" },
      capabilities: { elicitation: {} },
      handlers: {
        "elicitation/create": ({ params }) => asked.push(params.message) && { action: "accept", content: {} },
      },
    });
    const { file_path } = await host.ok("assemble_pdf", { parts: [{ source: first }], file_path: "b.pdf" });
    assert.deepEqual(asked, [`Allow assemble_pdf?\nSource: ${first}\nFile: ${file_path} (a new file)`]);
  });

  Deno.test(`a root of the ${generation} client that the flags miss is refused with the way out`, async () => {
    const elsewhere = Deno.build.os === "windows" ? "C:\\Program Files" : "/opt/nextpdf-absent";
    await using host = await hostWith(mode, () => [elsewhere], { cwd: folderWith() });
    assert.match(await refusal(host, join(elsewhere, "a.pdf")), /security policy[^]*must be started in it/);
  });
}

Deno.test("roots do not widen read_dirs, unless host_roots says so", async () => {
  await using narrow = await hostWith("legacy", () => [one], { env: { NEXTPDF_MCP_READ_DIRS: two } });
  assert.match(await refusal(narrow, first), /rejected by security policy/);
  const env = { NEXTPDF_MCP_READ_DIRS: two, NEXTPDF_MCP_HOST_ROOTS: "true" };
  await using wide = await hostWith("legacy", () => [one], { env });
  for (const source of [first, second]) await wide.ok("parse_pdf", { source });
  assert.deepEqual((await wide.ok("diagnostic_doctor")).host_roots, [one]);
});

Deno.test("a root keeps the grant that reaches it, and a host that fails to list any is served without", async () => {
  const examples = Deno.realPathSync(join(ROOT, "examples"));
  await using host = await hostWith("legacy", () => [examples], {
    cwd: parse(examples).root,
    env: { NEXTPDF_MCP_TEMP_DIR: join(ROOT, "dist") },
  });
  const { document_id } = await host.ok("create_pdf");
  await host.ok("add_image", { document_id, source: "figures/tide.png" });

  await using failing = await hostWith("legacy", () => assert.fail("no roots today"));
  const { host_roots, granted_read } = await failing.ok("diagnostic_doctor");
  assert.deepEqual(host_roots, []);
  // Windows has no other grant that reaches temp_dir.
  assert.equal(granted_read.includes(DISK_ROOT), Deno.build.os === "windows");
});
