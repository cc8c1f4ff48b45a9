import assert from "node:assert/strict";
import { join } from "node:path";
import { folderWith, refuse, succeed } from "../support/program.ts";
import { Session } from "../support/session.ts";

const doctor = async (args, options) => JSON.parse((await succeed(["doctor", "--json", ...args], options)).stdout);

Deno.test("a disabled tool is neither listed, counted nor run", async () => {
  const cwd = folderWith({
    "nextpdf-mcp.yaml": "nextpdf_mcp:\n  enabled_tools: [create_pdf, extract_text, diagnostic.doctor]\n",
  });
  await using server = await Session.start({ cwd });
  const { tools } = (await server.request("tools/list")).result;
  assert.deepEqual(tools.map(({ name }) => name), ["create_pdf", "diagnostic_doctor", "extract_text"]);
  assert.deepEqual(server.initialized.result.capabilities.nextpdf.tiers, { core: 2, pro: 1, enterprise: 0 });
  assert.match(await server.error("add_page"), /disabled/);
});

Deno.test("a file that lies in the start folder is named when loaded, and a server given folders ignores it", async () => {
  const cwd = folderWith({
    "nextpdf-mcp.yaml": "approval: elicit",
    "a/x.csv": "a,b\n1,2",
    "b/y.csv": "a,b\n1,2",
    "z.csv": "",
  });
  assert.ok((await succeed(["mcp"], { cwd })).stderr.includes(`loading ${join(cwd, "nextpdf-mcp.yaml")}`));
  assert.doesNotMatch((await succeed(["mcp", "--config=nextpdf-mcp.yaml"], { cwd })).stderr, /loading/);

  await using server = await Session.start({ cwd, args: ["mcp", "a", "b"], env: { NEXTPDF_MCP_TEMP_DIR: "" } });
  const { approval, temp_dir } = await server.ok("diagnostic_doctor");
  assert.deepEqual([approval, temp_dir], ["token", join(cwd, "a", "nextpdf-mcp")]);
  const { document_id } = await server.ok("create_pdf");
  for (const source of ["x.csv", "b/y.csv"]) await server.ok("add_table", { document_id, source });
  assert.match(await server.error("add_table", { document_id, source: "z.csv" }), /security policy/);
});

Deno.test("the flag comes before the variable, a key's variable before the file, and a command ignores the start folder's file", async () => {
  const cwd = folderWith({ "a.yaml": "temp_dir: a", "sub/b.yaml": "temp_dir: b", "nextpdf-mcp.yaml": "temp_dir: c" });
  const env = { NEXTPDF_MCP_CONFIG: "sub/b.yaml" };
  assert.equal((await doctor(["--config=a.yaml"], { cwd, env })).temp_dir, join(cwd, "a"));
  assert.equal((await doctor([], { cwd, env })).temp_dir, join(cwd, "sub", "b"));
  assert.equal((await doctor([], { cwd, env: { ...env, NEXTPDF_MCP_TEMP_DIR: "d" } })).temp_dir, join(cwd, "d"));
  assert.match((await doctor([], { cwd })).temp_dir, /nextpdf-mcp$/);
});

Deno.test("a file as Windows saves it, an empty one and JSON are all read", async () => {
  const cwd = folderWith({
    "windows.yaml": "\ufeff# mine\r\n---\r\napproval: Elicit\r\nread_dirs: .\r\nfont_dirs:\r\n",
    "empty.yaml": "# nothing yet\n",
    "a.json": '{"nextpdf_mcp": {"approval": "elicit"}}',
  });
  const windows = await doctor(["--config", "windows.yaml"], { cwd });
  assert.deepEqual([windows.approval, windows.read_dirs], ["elicit", [cwd]]);
  assert.equal((await doctor(["--config", "empty.yaml"], { cwd })).approval, "token");
  assert.equal((await doctor(["--config", "a.json"], { cwd })).approval, "elicit");
});

Deno.test("a bad configuration stops start-up, naming the cause", async () => {
  const outside = Deno.build.os === "windows" ? "C:\\Windows" : "/etc";
  for (
    const [text, message] of [
      ["tempdir: a", /unknown configuration key "tempdir"[^]*did you mean temp_dir/],
      ["max_documents: many", /max_documents must be a number, but is "many"/],
      ["enabled_tools: [create_pfd]", /in enabled_tools[^]*did you mean create_pdf/],
      ["risk_level_overrides: {add_text: high}", /must be one of safe/],
      ["a: 1\n  b: 2", /c\.yaml, line 2/],
      ["approval:\u00a0elicit\nmax_documents: 2", /hint: .*no-break/],
      ["read_dirs: [absent]", /read_dirs: .*absent does not exist/],
      [`temp_dir: ${outside}`, /temp_dir: .* is outside the folders[^]*--print-config --dir FOLDER\n$/],
    ]
  ) await refuse(["mcp", "--config=c.yaml"], message, { cwd: folderWith({ "c.yaml": text }) });
  await refuse(["mcp"], /NEXTPDF_MCP_APPROVAL: approval must be one of token, elicit/, {
    env: { NEXTPDF_MCP_APPROVAL: "never" },
  });
});

Deno.test("the printed host entry starts the server in its folder, whatever that is called", async () => {
  const cwd = folderWith({ "R&D %PATH% $docs, it's/a.txt": "" });
  const folder = join(cwd, "R&D %PATH% $docs, it's");
  const { command, args, env } =
    JSON.parse((await succeed(["mcp", "--print-config", "--dir", folder])).stdout).mcpServers.nextpdf;
  await using server = await Session.start({
    program: command,
    args,
    env: { ...env, NEXTPDF_MCP_TEMP_DIR: join(folder, "out") },
  });
  assert.deepEqual((await server.ok("diagnostic_doctor")).read_dirs, [folder]);
});

Deno.test("a preset enables its family of tools, and the four together enable every tool", async () => {
  const enabled = async (list) => {
    const { stdout } = await succeed(["call", "diagnostic_capabilities"], { env: { NEXTPDF_MCP_ENABLED_TOOLS: list } });
    const { tools } = JSON.parse(stdout);
    return Object.groupBy(tools.map(({ name }) => name), (_, at) => tools[at].status);
  };
  const { available, disabled } = await enabled("read,create_pdf");
  for (const name of ["extract_text", "verify_signatures", "create_pdf"]) assert.ok(available.includes(name), name);
  for (const name of ["sign_pdf", "redact_pdf", "add_text", "output_pdf"]) assert.ok(disabled.includes(name), name);
  assert.equal((await enabled("read,create,edit,sign")).disabled, undefined);
});
