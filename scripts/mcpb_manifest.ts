import { VERSION } from "../src/base/version.ts";
import { TOOLS } from "../src/tools/tiers.ts";

/**
 * The flags reach the folder that the program starts in, so this starts it in the nearest one that holds all its
 * arguments, with their links resolved. A host may unpack the bundle without its file modes.
 */
const START_ABOVE_FOLDERS = [
  'chmod +x "$0"',
  'cd -P -- "$1" || exit',
  'for folder; do folder=$(cd -P -- "$folder" && pwd) || exit',
  'until case $folder/ in "$PWD"/*) ;; *) [ "$PWD" = / ] ;; esac; do cd .. || exit; done',
  'shift; set -- "$@" "$folder"; done',
  'exec "$0" mcp "$@"',
].join("; ");

/** The manifest of an MCP Bundle (format 0.3) that holds one target's executable. */
export function mcpbManifest(target: string, program: string): object {
  const windows = target.includes("windows");
  const [path, folders] = [`\${__dirname}\${/}${program}`, "${user_config.folder}"];
  // A list can only be passed as arguments, which cmd would read as script, and Windows' drives have no common parent.
  // So there the executable is started directly, and is one whose flags reach every drive.
  const entry = windows
    ? { command: path, args: ["mcp", folders] }
    : { command: "/bin/sh", args: ["-c", START_ABOVE_FOLDERS, path, folders] };
  return {
    manifest_version: "0.3",
    name: "nextpdf",
    version: VERSION,
    description:
      "Create, read, compare, fill, redact and sign PDFs, with no network and only in the folders that you pick.",
    author: { name: "The nextpdf contributors" },
    license: "MIT",
    server: {
      type: "binary",
      entry_point: program,
      mcp_config: entry,
    },
    user_config: {
      folder: {
        type: "directory",
        title: "Folders",
        description: "nextpdf can read the files in these folders. It writes only in nextpdf-mcp within the first.",
        multiple: true,
        required: true,
      },
    },
    compatibility: { platforms: [windows ? "win32" : target.includes("darwin") ? "darwin" : "linux"] },
    tools: TOOLS.map(({ name, description }) => ({ name, description })),
  };
}
