// Short ways to make a document through the built program.
import { join } from "node:path";
import { folderWith, succeed } from "./program.ts";
import { readBack } from "./read_back.ts";

/** `nextpdf create` on one input among `files`. Gives what pdf.js reads back, with the bytes, the path and stderr. */
export async function created(input, files, args = [], env = {}) {
  const cwd = folderWith(files);
  const { stderr } = await succeed(["create", input, "-o", "out.pdf", ...args], { cwd, env });
  const path = join(cwd, "out.pdf");
  const bytes = Deno.readFileSync(path);
  return { ...await readBack(bytes), bytes, path, stderr };
}

export function fromMarkdown(markdown, args = [], files = {}) {
  return created("in.md", { "in.md": markdown, ...files }, args);
}

export function fromOperations(operations, settings = {}, files = {}) {
  return created("in.json", { "in.json": JSON.stringify({ ...settings, operations }), ...files });
}
