// Makes dist/portable: the program, a copy of this Deno, and launchers. It runs from anywhere with no Deno installed.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { defaultAllowlist, networkFlags, permissionFlags } from "../src/host/allowlist.ts";
import { buildInto, CODE_FOLDER, COMMAND_NAMES, HOSTS_OPTION, hostsOf, NET_COMMAND, ROOT } from "./build.ts";
import { notices } from "./notices.ts";

const WINDOWS = Deno.build.os === "windows";
const ALLOWLIST = defaultAllowlist(Deno.build.os);
// Whatever deno.json or package.json lies in the start folder is none of this program's business.
const RUN = "run --no-config --no-lock --no-remote --no-npm";
// Deno caches a module's code before it has run, so without this the cache would hold next to no function.
// Code that was cached under other V8 flags is thrown away, so the launchers keep a cache apart from Deno's usual one.
const COMPILE_ALL = "--no-lazy";
// V8's own space for new objects starts small, which costs a short run 5%, and grows to twice this, which costs a long
// one 30 to 50 MB and gains it no time.
const FIXED_NURSERY = "--min-semi-space-size=16,--max-semi-space-size=16";
// V8 guesses which objects will last, and makes them in the old generation. On a long table it guesses wrong in one
// run of three, which costs 400 MB; guessing right saves next to no time.
const NO_GUESSING = "--no-allocation-site-pretenuring";

/** An executable reads its own files freely; under `deno run` they need a grant. */
function flags(ownFolder: string, network: string[]): string {
  const files = permissionFlags({ ...ALLOWLIST, read: [...ALLOWLIST.read, ownFolder] });
  return [`--v8-flags=${COMPILE_ALL},${FIXED_NURSERY},${NO_GUESSING}`, ...files, ...network].map((flag) => `"${flag}"`)
    .join(" ");
}

function shellLauncher(network: string[]): string {
  return `#!/bin/sh
self=$0
while [ -L "$self" ]; do
  target=$(readlink "$self")
  case $target in /*) self=$target ;; *) self=$(dirname "$self")/$target ;; esac
done
case $self in */*) ;; *) self=./$self ;; esac
start=$PWD
CDPATH= cd -P -- "\${self%/*}/" && home=$PWD && cd -- "$start" || exit 2
case $home in *,*) echo "nextpdf: Deno cannot be granted $home, which has a comma; move it" >&2; exit 2 ;; esac
cache=\${DENO_DIR:-\${XDG_CACHE_HOME:-\${HOME:+$HOME/.cache}}}
[ -z "$cache" ] || export DENO_DIR="$cache/nextpdf"
export DENO_NO_UPDATE_CHECK=1 DENO_NO_PACKAGE_JSON=1
exec "$home/app/deno" ${RUN} ${flags("$home", network)} "$home/${CODE_FOLDER}/main.js" "$@"
`;
}

function windowsLauncher(network: string[]): string {
  return [
    "@echo off",
    "setlocal",
    'if defined DENO_DIR (set "DENO_DIR=%DENO_DIR%\\nextpdf") else if defined LOCALAPPDATA set "DENO_DIR=%LOCALAPPDATA%\\nextpdf"',
    "set DENO_NO_UPDATE_CHECK=1",
    "set DENO_NO_PACKAGE_JSON=1",
    `"%~dp0app\\deno.exe" ${RUN} ${flags("%~dp0.", network)} "%~dp0${CODE_FOLDER}\\main.js" %*`,
    "",
  ].join("\r\n");
}

/** At start-up `deno run` reads every chunk that a literal `import()` names, used or not. It cannot see through a call. */
function deferImports(code: string): void {
  for (const { name } of Deno.readDirSync(code)) {
    const text = Deno.readTextFileSync(join(code, name));
    Deno.writeTextFileSync(join(code, name), text.replace(/\bimport\(("\.\/[\w-]+\.js")\)/g, "import(String($1))"));
  }
}

export function makePortable(folder: string, hosts: string[]): void {
  buildInto(folder, ALLOWLIST);
  deferImports(join(folder, CODE_FOLDER));
  Deno.copyFileSync(Deno.execPath(), join(folder, "app", WINDOWS ? "deno.exe" : "deno"));
  Deno.writeTextFileSync(join(folder, "THIRD_PARTY_NOTICES.txt"), notices());
  for (const name of COMMAND_NAMES) {
    const network = name === NET_COMMAND ? networkFlags(hosts) : [];
    if (WINDOWS) Deno.writeTextFileSync(join(folder, `${name}.cmd`), windowsLauncher(network));
    else Deno.writeTextFileSync(join(folder, name), shellLauncher(network), { mode: 0o755 });
  }
}

if (import.meta.main) {
  const { values } = parseArgs({ args: Deno.args, options: HOSTS_OPTION });
  makePortable(join(ROOT, "dist", "portable"), hostsOf(values["allow-net"]));
  console.error(`Made ${COMMAND_NAMES.join(", ")} in dist/portable`);
}
