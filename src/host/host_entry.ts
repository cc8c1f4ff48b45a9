export interface HostEntry {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/**
 * How an MCP host starts `server` in `folder`. Many hosts ignore a `cwd` key, so a shell changes folder; the paths are
 * never part of its script.
 */
export function hostEntry(folder: string, server: string[], windows: boolean): HostEntry {
  if (!windows) return { command: "/bin/sh", args: ["-c", 'cd "$0" && exec "$@"', folder, ...server] };
  // To cmd every argument is script, where & ends a command and % names a variable, so the paths go in variables, whose
  // values it does not expand again. They must stand in quotes, which a host writes only around an argument with a
  // space: hence the substitution, which swaps each space for a space.
  const env: Record<string, string> = {};
  const [start, ...words] = [folder, ...server].map((word, at) => {
    if (/^[\w-]+$/.test(word)) return word;
    const name = `NEXTPDF_START_${at}`;
    // Before a closing quote, a program's argument parser would take a backslash for an escape.
    env[name] = word.replace(/\\$/, "\\.");
    return `%${name}: = %`;
  });
  return { command: "cmd", args: ["/d", "/v:off", "/c", "cd", "/d", start, "&&", ...words], env };
}
