import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, parse } from "node:path";
import { folderWith, nextpdf, refuse, succeed } from "../support/program.ts";
import { dataUri, Session, tokenIn } from "../support/session.ts";

/** Of the tests' own folders: on Windows the checkout may lie on another drive. */
const DISK_ROOT = parse(folderWith()).root;
/** A folder that exists, and that no default build may touch unless it starts above it. */
const OUTSIDE = Deno.build.os === "windows" ? "C:\\Windows" : "/etc";

Deno.test("started in the filesystem root, the server writes under temp_dir", async () => {
  const tempDir = join(folderWith(), "made");
  await using server = await Session.start({ cwd: DISK_ROOT, env: { NEXTPDF_MCP_TEMP_DIR: tempDir } });
  const { document_id } = await server.ok("create_pdf");
  assert.equal(
    (await server.approved("output_pdf", { document_id, file_path: "out.pdf" })).file_path,
    join(tempDir, "out.pdf"),
  );
  assert.equal((await server.ok("parse_pdf", { source: "out.pdf" })).page_count, 1);
  const doctor = await server.ok("diagnostic_doctor");
  assert.deepEqual(doctor.read_dirs, []);
  // Windows has no other grant that reaches a temp folder, and no modes.
  if (Deno.build.os === "windows") return;
  assert.ok(![...doctor.granted_read, ...doctor.granted_write].includes(DISK_ROOT));
  assert.equal(Deno.statSync(tempDir).mode & 0o777, 0o700);
});

Deno.test("temp_dir is made at the first write, and one that cannot be made stops only that", async () => {
  await using server = await Session.start();
  const { document_id } = await server.ok("create_pdf");
  await server.call("output_pdf", { document_id, file_path: "a.pdf" });
  assert.equal((await server.ok("diagnostic_doctor")).status, "ok");
  assert.equal(existsSync(server.tempDir), false);
  await server.approved("output_pdf", { document_id, file_path: "deep/a.pdf" });
  assert.ok(existsSync(join(server.tempDir, "deep/a.pdf")));

  await using stuck = await Session.start({ cwd: folderWith({ file: "" }), env: { NEXTPDF_MCP_TEMP_DIR: "file/out" } });
  const args = { document_id: (await stuck.ok("create_pdf")).document_id, file_path: "a.pdf" };
  const _confirmation_token = tokenIn(await stuck.call("output_pdf", args));
  assert.match(await stuck.error("output_pdf", { ...args, _confirmation_token }), /temp_dir: cannot create[^]*--dir/);
  await stuck.bytesOf(args.document_id);
});

Deno.test("a path that leaves temp_dir is refused before any challenge", async () => {
  await using server = await Session.start();
  const { document_id } = await server.ok("create_pdf");
  Deno.mkdirSync(server.tempDir);
  Deno.symlinkSync(server.cwd, join(server.tempDir, "folder"), { type: "dir" });
  Deno.symlinkSync(join(server.cwd, "absent.pdf"), join(server.tempDir, "dangling.pdf"), { type: "file" });
  const { tempDir } = server;
  for (
    const file_path of [
      `${tempDir}-other/a.pdf`,
      `${tempDir}/../a.pdf`,
      "../a.pdf",
      "folder/a.pdf",
      "folder/new/a.pdf",
      "dangling.pdf",
      `${OUTSIDE}/a.pdf`,
      ".",
    ]
  ) {
    assert.match(
      await server.error("output_pdf", { document_id, file_path }),
      /^Output path rejected by security policy/,
      file_path,
    );
  }
  assert.deepEqual([...Deno.readDirSync(server.cwd)].map(({ name }) => name), ["out"]);
});

Deno.test("the server reads only under temp_dir and read_dirs, wherever a link leads", async () => {
  const cwd = folderWith({ "open/a.csv": "a,b\n1,2", "closed/a.csv": "a,b\n1,2" });
  Deno.symlinkSync(join(cwd, "closed/a.csv"), join(cwd, "open/link.csv"), { type: "file" });
  await using server = await Session.start({ cwd, env: { NEXTPDF_MCP_READ_DIRS: "open" } });
  const { document_id } = await server.ok("create_pdf");
  await server.ok("add_table", { document_id, source: "open/a.csv" });
  for (const source of ["closed/a.csv", "closed/absent.csv", "open/link.csv", `${OUTSIDE}/passwd`]) {
    assert.match(await server.error("add_table", { document_id, source }), /rejected by security policy/, source);
  }
  assert.match(await server.error("add_markdown", { document_id, markdown: "![a](closed/a.csv)" }), /security policy/);
});

Deno.test("a source is a data: URI, a path or bare base64, and document_id comes first", async () => {
  await using server = await Session.start();
  const [one, two] = [(await server.ok("create_pdf")).document_id, (await server.ok("create_pdf")).document_id];
  await server.ok("add_page", { document_id: two });
  const bytes = await server.bytesOf(two);
  Deno.writeFileSync(join(server.cwd, "a.pdf"), bytes);
  for (const source of [dataUri(bytes), "a.pdf", bytes.toBase64(), bytes.toBase64().replace(/.{76}/g, "$&\r\n"), two]) {
    assert.equal((await server.ok("parse_pdf", { source })).page_count, 2);
  }
  assert.equal((await server.ok("parse_pdf", { document_id: one, source: "a.pdf" })).page_count, 1);
  assert.match(await server.error("parse_pdf", { source: "absent.pdf" }), /absent\.pdf: no such file/);
  assert.match(await server.error("parse_pdf", { source: "https://example.com/a.pdf" }), /no network/);
});

Deno.test("a command's path outside the flags gets one message with the ways out, through a link too", async () => {
  const cwd = folderWith({ "a.md": "text" });
  Deno.symlinkSync(OUTSIDE, join(cwd, "link"), { type: "dir" });
  const ways = /outside the folders[^]*parent folder of it, or use - for std(in|out)\n$/;
  for (const folder of [OUTSIDE, "link"]) {
    await refuse(["create", "a.md", "-o", `${folder}/nextpdf-test.pdf`], ways, { cwd });
    await refuse(["create", `${folder}/passwd`, "-o", "a.pdf"], ways, { cwd });
  }
  assert.equal(existsSync(`${OUTSIDE}/nextpdf-test.pdf`), false);
});

Deno.test("a command that fails leaves the old file, and one that succeeds leaves nothing but the new", async () => {
  const cwd = folderWith({ "good.md": "text", "bad.md": "---\npage: A9\n---\ntext", "out/a.pdf": "old" });
  assert.equal((await nextpdf(["create", "bad.md", "-o", "out/a.pdf"], { cwd })).code, 2);
  assert.equal(Deno.readTextFileSync(join(cwd, "out/a.pdf")), "old");
  await succeed(["create", "good.md", "-o", "out/a.pdf"], { cwd });
  assert.deepEqual([...Deno.readDirSync(join(cwd, "out"))].map(({ name }) => name), ["a.pdf"]);
  assert.match(Deno.readTextFileSync(join(cwd, "out/a.pdf")), /^%PDF-2\.0/);
});

Deno.test("a file past 256 MiB is refused unread", async () => {
  const cwd = folderWith({ "big.pdf": "" });
  Deno.truncateSync(join(cwd, "big.pdf"), 257 * 2 ** 20);
  await refuse(["text", "big.pdf"], /limit of 256 MiB/, { cwd });
});
