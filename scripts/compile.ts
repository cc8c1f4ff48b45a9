// Makes nextpdf, nextpdf-mcp and nextpdf-net in dist: single executables with the permission flags baked in.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { type Allowlist, defaultAllowlist, networkFlags, permissionFlags } from "../src/host/allowlist.ts";
import { buildInto, COMMAND_NAMES, fail, HOSTS_OPTION, hostsOf, removeFolder, ROOT, runDeno } from "./build.ts";
import { smokeTest } from "./smoke.ts";

const USAGE = `usage: deno task compile [--target TRIPLE] [--allow-read FOLDERS] [--allow-write FOLDERS] [--every-drive]
                         [--allow-net HOSTS] [--allow-all] [--no-smoke] [--out FOLDER]
FOLDERS is a list with commas, which replaces the default one; . is the folder that the program starts in.
HOSTS, a list of HOST or HOST:PORT, is all that nextpdf-net may reach or listen on.
--every-drive, for Windows, makes the executable for the MCPB bundle, whose flags reach all local drives.
--allow-all drops the permission flags; on Windows, Deno opens network drives for no narrower build.`;

const OPTIONS = {
  "target": { type: "string", default: Deno.build.target },
  "allow-read": { type: "string", multiple: true },
  "allow-write": { type: "string", multiple: true },
  ...HOSTS_OPTION,
  "every-drive": { type: "boolean" },
  "allow-all": { type: "boolean" },
  "no-smoke": { type: "boolean" },
  "out": { type: "string", default: join(ROOT, "dist") },
  "help": { type: "boolean", short: "h" },
} as const;

const DRIVES = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `${letter}:\\`);

function allowlistFor(os: string, read: string[] | undefined, write: string[] | undefined): Allowlist {
  const defaults = defaultAllowlist(os);
  const [reads, writes] = [read, write].map((lists) => lists?.flatMap((list) => list.split(",")).filter(Boolean));
  // To Deno an empty list means everything.
  if (reads?.length === 0 || writes?.length === 0) fail(`an allowlist needs at least one folder\n${USAGE}`);
  const writable = writes ?? defaults.write;
  // A folder must be readable to be written safely: links in it are resolved first.
  return { read: [...new Set([...reads ?? defaults.read, ...writable])], write: writable };
}

function parse(): ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"] {
  try {
    return parseArgs({ args: Deno.args, options: OPTIONS }).values;
  } catch (error) {
    fail(`${(error as Error).message}\n${USAGE}`);
  }
}

const options = parse();
if (options.help) {
  console.log(USAGE);
  Deno.exit(0);
}
const os = options.target.match(/linux|darwin|windows/)?.[0] ??
  fail(`unknown target ${options.target}; see deno compile --help`);
if (options["every-drive"] && os !== "windows") fail(`--every-drive is for Windows targets\n${USAGE}`);
const isWide = options["every-drive"] || options["allow-all"];
if (isWide && (options["allow-read"] || options["allow-write"])) {
  fail(`a list of folders would have no effect\n${USAGE}`);
}
const hosts = hostsOf(options["allow-net"]);
if (options["allow-all"] && hosts.length > 0) fail(`a list of hosts would have no effect\n${USAGE}`);
const disks = os === "windows" ? DRIVES : ["/"];
const allowlist = isWide
  ? allowlistFor(os, disks, disks)
  : allowlistFor(os, options["allow-read"], options["allow-write"]);
const made = COMMAND_NAMES.map((name) => resolve(options.out, os === "windows" ? `${name}.exe` : name));
const [program, alias, networked] = made;

// Built outside the checkout, or `deno compile` would embed all of node_modules.
const stage = join(Deno.makeTempDirSync({ prefix: "nextpdf-compile-" }), "nextpdf");
const entry = buildInto(stage, allowlist);
Deno.mkdirSync(options.out, { recursive: true });

function compile(path: string, flags: string[]): void {
  const { success, output } = runDeno(
    [
      "compile",
      "--no-config",
      "--no-check",
      // Deno's runtime (cli/rt/code_cache.rs) loads V8 bytecode from deno-compile-NAME.cache in the shared temp folder.
      // It checks no owner, only hashes that anyone can compute, so another user could plant code there.
      "--no-code-cache",
      "--target",
      options.target,
      ...options["allow-all"] ? ["--allow-all"] : flags,
      "--include",
      "assets",
      "--output",
      path,
      entry,
    ],
    stage,
  );
  if (success) return;
  removeFolder(join(stage, ".."));
  if (!/denort|dl\.deno\.land|download/i.test(output)) fail(`deno compile failed:\n${output}`);
  fail(
    `Deno could not download the runtime that it needs to compile for ${options.target}:\n${output.trim()}\n\n` +
      "Set DENORT_BIN to a local copy of that runtime, or run `deno task bundle`, which downloads nothing.",
  );
}

compile(program, permissionFlags(allowlist));
compile(networked, [...permissionFlags(allowlist), ...networkFlags(hosts)]);
removeFolder(join(stage, ".."));
Deno.copyFileSync(program, alias);

const isTried = options.target === Deno.build.target && !options["no-smoke"];
const problem = isTried ? await smokeTest(program) ?? await smokeTest(networked) : undefined;
if (problem) {
  for (const path of made) Deno.removeSync(path);
  fail(
    `The executable does not work, and was removed: ${problem}\nCheck DENORT_BIN if it is set, or run \`deno task bundle\`.`,
  );
}
console.error(`Made ${made.join(", ")}${isTried ? "" : " (not tried)"}`);
