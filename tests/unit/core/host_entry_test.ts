import assert from "node:assert/strict";
import { mcpbManifest } from "../../../scripts/mcpb_manifest.ts";
import { hostEntry } from "../../../src/host/host_entry.ts";

/** The line that cmd parses: a host quotes an argument that has a space, and cmd then expands variables once. */
function scriptOf({ args, env }) {
  const line = args.slice(args.indexOf("/c") + 1).map((arg) => arg.includes(" ") ? `"${arg}"` : arg).join(" ");
  return line.replace(/%(\w+)(: = )?%/g, (_, name) => env[name] ?? "EXPANDED");
}

Deno.test("on Windows every path reaches cmd whole and in quotes", () => {
  for (const folder of ["C:\\R&D", "C:\\R & D", "C:\\a^b(1)", "C:\\%PATH%", "C:\\a!b!", "C:\\a,b;c=d"]) {
    const entry = hostEntry(folder, [`${folder}\\nextpdf.exe`, "mcp", `--config=${folder}\\c.yaml`], true);
    assert.equal(scriptOf(entry), `cd /d "${folder}" && "${folder}\\nextpdf.exe" mcp "--config=${folder}\\c.yaml"`);
  }
  assert.equal(scriptOf(hostEntry("D:\\", ["nextpdf"], true)), 'cd /d "D:\\." && nextpdf');
});

Deno.test("the Windows bundle hands its folders to no shell", () => {
  assert.deepEqual(mcpbManifest("x86_64-pc-windows-msvc", "nextpdf.exe").server.mcp_config, {
    command: "${__dirname}${/}nextpdf.exe",
    args: ["mcp", "${user_config.folder}"],
  });
});
