// Outside programs that judge our output. One that is missing fails the test; none is ever skipped.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execute, ROOT } from "./program.ts";

/** One conda environment a judge, as .ci/install-judges makes them. */
const JUDGES = Deno.env.get("NEXTPDF_JUDGES") ?? join(ROOT, ".judges");
const ENVIRONMENTS = {
  verapdf: "verapdf",
  python: "pyhanko",
  pyhanko: "pyhanko",
  openssl: "pyhanko",
  typst: "typst",
  weasyprint: "weasyprint",
  actionlint: "actionlint",
  grpcurl: "grpcurl",
  deno: "deno",
};

export function judgePath(name) {
  const folders = ENVIRONMENTS[name]
    ? [join(JUDGES, ENVIRONMENTS[name], "bin")]
    : Deno.env.get("PATH").split(delimiter);
  const path = folders.map((folder) => join(folder, name)).find(existsSync);
  assert.ok(path, `the judge ${name} is not installed; run .ci/install-judges`);
  return path;
}

/** Runs a judge and gives what `execute` gives, whatever its exit code. */
export function tryJudge(name, args, options = {}) {
  const path = judgePath(name);
  const env = { PATH: `${join(path, "..")}${delimiter}${Deno.env.get("PATH")}`, ...options.env };
  return execute(path, args, { ...options, env });
}

/** Runs a judge that must exit 0. */
export async function judge(name, args, options = {}) {
  const result = await tryJudge(name, args, options);
  assert.equal(result.code, 0, `${name} ${args.join(" ")}\n${result.stdout.slice(0, 3000)}${result.stderr}`);
  return result;
}

/** veraPDF takes seconds to start, so hand it every file at once. `flavour` is such as "3b", "4" or "ua2". */
export async function assertConforms(flavour, paths) {
  const { stdout } = await tryJudge("verapdf", ["-f", flavour, "--format", "text", "-v", ...paths]);
  assert.equal(stdout.match(/^PASS /gm)?.length, paths.length, stdout);
}

/** A page as grey pixels, drawn by "poppler" or "mupdf". */
export async function greyPixels(renderer, path, page = 1, dpi = 72) {
  const { bytes } = renderer === "poppler"
    ? await judge("pdftoppm", ["-gray", "-r", `${dpi}`, "-f", `${page}`, "-l", `${page}`, path])
    : await judge("mutool", ["draw", "-q", "-F", "pgm", "-r", `${dpi}`, "-o", "-", path, `${page}`]);
  const [header, width, height] = new TextDecoder("latin1").decode(bytes.subarray(0, 30)).match(
    /^P5\s(\d+)\s(\d+)\s255\s/,
  );
  return { width: Number(width), height: Number(height), pixels: bytes.subarray(header.length) };
}
