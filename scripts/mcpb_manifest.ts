import { VERSION } from "../src/base/version.ts";
import { hostEntry } from "../src/host/host_entry.ts";
import { TOOLS } from "../src/tools/tiers.ts";

/** The manifest of an MCP Bundle (format 0.3) that holds one target's executable. */
export function mcpbManifest(target: string, program: string): object {
  const windows = target.includes("windows");
  // A host may unpack the bundle without its file modes.
  const entry = hostEntry("${user_config.folder}", [`\${__dirname}\${/}${program}`, "mcp"], windows, 'chmod +x "$1"; ');
  return {
    manifest_version: "0.3",
    name: "nextpdf",
    version: VERSION,
    description:
      "Create, read, compare, fill, redact and sign PDFs, with no network and only in the folder that you pick.",
    author: { name: "The nextpdf contributors" },
    license: "MIT",
    server: {
      type: "binary",
      entry_point: program,
      mcp_config: { ...entry, env: { NEXTPDF_MCP_TEMP_DIR: "nextpdf-mcp" } },
    },
    user_config: {
      folder: {
        type: "directory",
        title: "Folder",
        description: "nextpdf can read the files in this folder. It writes only in nextpdf-mcp within it.",
        required: true,
      },
    },
    compatibility: { platforms: [windows ? "win32" : target.includes("darwin") ? "darwin" : "linux"] },
    tools: TOOLS.map(({ name, description }) => ({ name, description })),
  };
}
