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

function mustRun(what: string, args: string[]): void {
  const { success, output } = runDeno(args);
  if (!success) fail(`${what} failed:\n${output}`);
}

/**
 * The bundler's helpers, which every run loads, make a `require` with `node:module`. That takes longer than Deno's own
 * start, and only built-in modules are left to require.
 */
function requireLazily(code: string): void {
  const eager = /import\{createRequire as (__deno_internal_createRequire)\} from "node:module";/;
  const file = [...Deno.readDirSync(code)].map(({ name }) => join(code, name))
    .find((path) => eager.test(Deno.readTextFileSync(path))) ?? fail("deno bundle no longer makes `require` as it did");
  const text = Deno.readTextFileSync(file);
  Deno.writeTextFileSync(file, text.replace(eager, "const $1=()=>name=>globalThis.process.getBuiltinModule(name);"));
}

/** Fills `folder` with the program and gives the path of its entry point. */
export function buildInto(folder: string, allowlist: Allowlist): string {
  removeFolder(folder);
  const code = join(folder, CODE_FOLDER);
  // With code splitting, an engine that a run does not use is never read.
  mustRun("deno bundle", ["bundle", "--minify", "--code-splitting", "--outdir", code, "main.ts"]);
  requireLazily(code);
  copyAssets(join(folder, "assets"));
  const prepared = join(folder, "assets", "prepared");
  mustRun("Preparing answers", ["run", "--allow-read", "--allow-write", "--allow-env", "scripts/prepare.ts", prepared]);

  const entry = join(code, "main.js");
  const record = `globalThis.nextpdfAllowlist=${JSON.stringify(allowlist)};\n`;
  Deno.writeTextFileSync(entry, record + Deno.readTextFileSync(entry));
  return entry;
}
