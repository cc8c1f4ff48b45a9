// Runs the built program: dist/portable, or whatever NEXTPDF_BIN names.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const PROGRAM = resolve(
  Deno.env.get("NEXTPDF_BIN") ?? join(ROOT, "dist/portable", Deno.build.os === "windows" ? "nextpdf.cmd" : "nextpdf"),
);

export const NET_PROGRAM = PROGRAM.replace(/nextpdf(?=(\.\w+)?$)/, "nextpdf-net");

const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "nextpdf-test-" }));
addEventListener("unload", () => Deno.removeSync(scratch, { recursive: true }));

/** A new folder holding `files` (name to text or bytes), removed when the test file ends. */
export function folderWith(files = {}) {
  const folder = Deno.makeTempDirSync({ dir: scratch });
  for (const [name, content] of Object.entries(files)) {
    Deno.mkdirSync(join(folder, name, ".."), { recursive: true });
    Deno.writeFileSync(join(folder, name), typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
  return folder;
}

/** As `folderWith`, with a copy of `examples` besides: the program may not read the checkout from another folder. */
export function folderWithExamples(files = {}) {
  const folder = folderWith(files);
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  return folder;
}

/** Runs any program to its end. `stdout` and `stderr` are text; `bytes` is stdout as it came. */
export async function execute(program, args, { cwd = undefined, env = {}, stdin = undefined } = {}) {
  const child = new Deno.Command(program, {
    args,
    cwd,
    env: { NO_COLOR: "1", ...env },
    stdin: stdin === undefined ? "null" : "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  // A program may well exit before it has read everything.
  const fed = stdin === undefined ? undefined : new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  await fed;
  const decoder = new TextDecoder();
  return { code, bytes: stdout, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Runs nextpdf, in an empty folder unless `cwd` is given. No run may ever show a stack trace. */
export async function nextpdf(args, options = {}) {
  const cwd = options.cwd ?? folderWith();
  // Such a run would pass only in a checkout that lies in the temp folder.
  const unreachable = args.filter((arg) => arg.startsWith(ROOT) && !arg.startsWith(cwd));
  assert.deepEqual(unreachable, [], "a file of the checkout must be under the start folder");
  const result = await execute(PROGRAM, args, { ...options, cwd });
  assert.doesNotMatch(result.stderr, /^\s+at .*:\d+:\d+\)?$|Uncaught|failed unexpectedly/m);
  return result;
}

/** As `nextpdf`, for a run that must exit 0. */
export async function succeed(args, options = {}) {
  const result = await nextpdf(args, options);
  assert.equal(result.code, 0, `nextpdf ${args.join(" ")}: ${result.stderr}`);
  return result;
}

/** As `nextpdf`, for a run that must exit 2 with a message that matches. */
export async function refuse(args, message, options = {}) {
  const result = await nextpdf(args, options);
  assert.equal(result.code, 2, `nextpdf ${args.join(" ")}: ${result.stderr}`);
  assert.match(result.stderr, message);
  return result;
}
