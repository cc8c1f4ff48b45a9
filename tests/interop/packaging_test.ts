// The ways in which the program is built and installed.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { buildInto } from "../../scripts/build.ts";
import { defaultAllowlist, permissionFlags } from "../../src/host/allowlist.ts";
import { judge, judgePath } from "../support/judges.ts";
import { execute, folderWith, PROGRAM, ROOT } from "../support/program.ts";
import { referenceExchange } from "../support/reference_exchange.ts";
import { Session } from "../support/session.ts";
import { makeSigner } from "../support/signers.ts";

const task = (args, options = {}) => execute(Deno.execPath(), ["task", ...args], { cwd: ROOT, ...options });

Deno.test("deno compile takes the bundle, its assets and the flags, and a dead executable is not reported as made", async () => {
  // Deno itself stands in for the runtime, which would be a download. The whole step runs, but its output cannot.
  const env = { DENORT_BIN: Deno.execPath() };
  const out = folderWith();
  const lists = ["--allow-write", "/srv/reports", "--allow-net", "127.0.0.1:8080"];
  const made = await task(["compile", "--no-smoke", ...lists, "--out", out], { env });
  assert.equal(made.code, 0, made.stderr);
  const [added, networked] = ["nextpdf-mcp", "nextpdf-net"].map((name) =>
    new TextDecoder("latin1").decode(Deno.readFileSync(join(out, name)).subarray(-100_000_000))
  );
  for (const part of ['"allow_net":["127.0.0.1:8080"]', '"ignore_env":["GRPC_*"]', '"no-legacy-abort"']) {
    assert.ok(networked.includes(part), part);
  }
  for (
    const part of ["pdfium.wasm", "NotoSansJP-Regular.ttf", '"allow_write":["/srv/reports"]', '"code_cache_key":null']
  ) {
    assert.ok(added.includes(part), part);
  }
  assert.doesNotMatch(added, /"allow_(net|run|ffi)":\[/);

  const tried = await task(["compile", "--out", out], { env });
  assert.ok(tried.code === 1 && /does not work/.test(tried.stderr) && !existsSync(join(out, "nextpdf")), tried.stderr);
});

/** The Deno that can compile without a download is older than these. */
const SINCE_1_41 = `
  import { Buffer } from "node:buffer";
  Uint8Array.prototype.toHex = function () { return Buffer.from(this).toString("hex"); };
  Uint8Array.prototype.toBase64 = function () { return Buffer.from(this).toString("base64"); };
  Uint8Array.fromBase64 = (text) => Buffer.from(text, "base64");
`;

Deno.test("a real standalone executable runs the reference exchange, and its flags refuse a write", async () => {
  const cwd = folderWith({ "a.md": "text" });
  const program = join(cwd, "nextpdf");
  const flags = permissionFlags(defaultAllowlist(Deno.build.os));
  const entry = buildInto(join(cwd, "stage"), defaultAllowlist(Deno.build.os));
  Deno.writeTextFileSync(entry, `import "./since_1_41.js";\n${Deno.readTextFileSync(entry)}`);
  Deno.writeTextFileSync(join(entry, "../since_1_41.js"), SINCE_1_41);
  await judge("deno", ["compile", "--no-config", "--no-check", ...flags, "--output", program, entry], {
    cwd,
    env: { DENORT_BIN: judgePath("deno"), DENO_NO_PACKAGE_JSON: "1" },
  });

  // That Deno cannot include the assets, so the program starts where it may read them.
  await using server = await Session.start({ program, cwd });
  const path = join(server.tempDir, "report.pdf");
  await referenceExchange((name, args) => server.call(name, args), path);
  await judge("qpdf", ["--check", path]);
  const { code, stderr } = await execute(program, ["create", "a.md", "-o", "/etc/nextpdf-test.pdf"], { cwd });
  assert.ok(code === 2 && /outside the folders that this program may write/.test(stderr), stderr);
});

Deno.test("installed from a clone, the commands create, sign and verify after the clone is gone, with no Deno on the PATH", async () => {
  const signer = await makeSigner("Installed");
  const cwd = folderWith({ "a.md": "# 請求書", "cert.pem": signer.certificate, "key.pem": signer.key });
  const [clone, root] = [join(cwd, "clone"), join(cwd, "a prefix")];
  await judge("git", ["clone", "--quiet", `file://${ROOT}`, clone]);
  const installed = await task(["install"], { cwd: clone, env: { DENO_INSTALL_ROOT: root } });
  assert.equal(installed.code, 0, installed.stderr);
  Deno.removeSync(clone, { recursive: true });

  const script = "nextpdf create a.md -o a.pdf && nextpdf sign a.pdf --cert cert.pem --key key.pem -o b.pdf && " +
    "nextpdf-net verify b.pdf --trust cert.pem >&2 && nextpdf-mcp text b.pdf";
  const tools = folderWith();
  for (const name of ["readlink", "dirname", "sed"]) Deno.symlinkSync(judgePath(name), join(tools, name));
  const { code, stdout, stderr } = await execute("/bin/sh", ["-c", script], {
    cwd,
    env: { PATH: `${join(root, "bin")}:${tools}` },
  });
  assert.deepEqual([code, stdout.trim()], [0, "請求書"], stderr);
});

Deno.test("the release workflow passes actionlint", async () => {
  await judge("actionlint", [".github/workflows/release.yml"], { cwd: ROOT });
});

Deno.test("a release has checksums, notices and a valid bundle that starts the server in the chosen folders", async () => {
  // The portable launcher stands in for the executable.
  const dist = folderWith({ "nextpdf": `#!/bin/sh\nexec "${PROGRAM}" "$@"\n`, "nextpdf-net": "" });
  const packed = await task(["release", Deno.build.target, dist]);
  assert.equal(packed.code, 0, packed.stderr);
  const cwd = join(dist, "release");
  await judge("sh", ["-c", "sha256sum --check *.sha256 && unzip -q *.mcpb -d bundle"], { cwd });
  await judge("sh", ["-c", "tar -tzf *.tar.gz | grep -q /nextpdf-net$ && test ! -e bundle/nextpdf-net"], { cwd });
  assert.match(Deno.readTextFileSync(join(cwd, "bundle/THIRD_PARTY_NOTICES.txt")), /SIL OPEN FONT LICENSE/i);

  // Outside the temp folders, where only the start folder's grant reaches.
  const top = Deno.realPathSync(Deno.makeTempDirSync({ dir: join(ROOT, "dist") }));
  using _ = { [Symbol.dispose]: () => Deno.removeSync(top, { recursive: true }) };
  const folders = ["R&D [1]", "R&D [1] too/$deep"].map((name) => join(top, name));
  for (const folder of folders) Deno.mkdirSync(folder, { recursive: true });
  for (const folder of [top, ...folders]) Deno.writeTextFileSync(join(folder, "nextpdf-mcp.yaml"), "approval: elicit");
  const { server: { mcp_config }, user_config } = JSON.parse(Deno.readTextFileSync(join(cwd, "bundle/manifest.json")));
  assert.equal(user_config.folder.multiple, true);
  for (const [picked, start] of [[folders.slice(0, 1), folders[0]], [folders, top]]) {
    const args = mcp_config.args.flatMap((arg) =>
      arg === "${user_config.folder}" ? picked : arg.replace("${__dirname}${/}", `${cwd}/bundle/`)
    );
    await using server = await Session.start({ program: mcp_config.command, args, env: { NEXTPDF_MCP_TEMP_DIR: "" } });
    const { read_dirs, temp_dir, approval, granted_write } = await server.ok("diagnostic_doctor");
    assert.deepEqual([read_dirs, temp_dir, approval], [picked, join(picked[0], "nextpdf-mcp"), "token"]);
    assert.equal(granted_write[0], start);
  }
});
