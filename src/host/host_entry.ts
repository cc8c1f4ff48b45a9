export interface HostEntry {
  command: string;
  args: string[];
}

/**
 * How an MCP host starts `server` in `folder`. Many hosts ignore a `cwd` key, so a shell changes folder; the paths are
 * its arguments, never part of its script. `before` is more of the script, in which "$1" is the executable.
 */
export function hostEntry(folder: string, server: string[], windows: boolean, before = ""): HostEntry {
  return windows
    ? { command: "cmd", args: ["/d", "/c", "cd", "/d", folder, "&&", ...server] }
    : { command: "/bin/sh", args: ["-c", `${before}cd "$0" && exec "$@"`, folder, ...server] };
}
