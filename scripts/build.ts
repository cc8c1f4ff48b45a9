// What every built form shares: the bundled code and its assets.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Allowlist } from "../src/host/allowlist.ts";
import { copyAssets } from "./assets.ts";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The same program, with network permission added. */
export const NET_COMMAND = "nextpdf-net";

export const COMMAND_NAMES = ["nextpdf", "nextpdf-mcp", NET_COMMAND];

/** The option with which every build limits nextpdf-net to named hosts. */
export const HOSTS_OPTION = { "allow-net": { type: "string", multiple: true } } as const;

/** Two folders below the assets, as src/host is in a checkout. */
export const CODE_FOLDER = join("app", "js");

export function fail(message: string): never {
  console.error(message);
  Deno.exit(1);
}

export function hostsOf(lists: string[] | undefined): string[] {
  const hosts = lists?.flatMap((list) => list.split(",")) ?? [];
  // An empty name would grant every host, and a launcher would read other characters as script.
  const bad = hosts.find((host) => !/^[\w.*:[\]/-]+$/.test(host));
  if (bad !== undefined) fail(`--allow-net takes HOST or HOST:PORT, with commas between; got ${JSON.stringify(bad)}`);
  return hosts;
}

export function removeFolder(folder: string): void {
  try {
    Deno.removeSync(folder, { recursive: true });
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

export function runDeno(args: string[], cwd: string = ROOT): { success: boolean; output: string } {
  const { success, stdout, stderr } = new Deno.Command(Deno.execPath(), { args, cwd, env: { NO_COLOR: "1" } })
    .outputSync();
  const decoder = new TextDecoder();
  return { success, output: decoder.decode(stdout) + decoder.decode(stderr) };
}

/** Fills `folder` with the program and gives the path of its entry point. */
export function buildInto(folder: string, allowlist: Allowlist): string {
  removeFolder(folder);
  const code = join(folder, CODE_FOLDER);
  // With code splitting, an engine that a run does not use is never read.
  const { success, output } = runDeno(["bundle", "--minify", "--code-splitting", "--outdir", code, "main.ts"]);
  if (!success) fail(`deno bundle failed:\n${output}`);
  copyAssets(join(folder, "assets"));

  const entry = join(code, "main.js");
  const record = `globalThis.nextpdfAllowlist=${JSON.stringify(allowlist)};\n`;
  Deno.writeTextFileSync(entry, record + Deno.readTextFileSync(entry));
  return entry;
}
