import { toBase64, utf8 } from "../base/bytes.ts";
import { decodeText } from "../base/decode_text.ts";
import { Failure } from "../base/failure.ts";
import { validate } from "../base/validate.ts";
import { build } from "../compose/build.ts";
import { LOOK_KEYS } from "../compose/look.ts";
import { operationsOf } from "../compose/operations_file.ts";
import { type Plan, planOf } from "../compose/plan.ts";
import { split } from "../compose/split.ts";
import type { Progress } from "../executor/checkpoints.ts";
import type { Result } from "../executor/commit.ts";
import type { Caller } from "../executor/executor.ts";
import { RECIPE_INPUTS } from "./recipe_inputs.ts";
import type { Recipe } from "./task.ts";

/** The request's `css` is read as an upload of this name, which is then the name in its warnings. */
const SHEET = "(css)";

export interface Means {
  caller: Pick<Caller, "execute">;
  /** May be added to. */
  uploads: Map<string, Uint8Array>;
  /** Reads an upload, or a file that the client may read. */
  read(path: string): Uint8Array;
  progress: Progress;
}

export const RUN_RECIPE: Record<Recipe, (args: Record<string, unknown>, means: Means) => Promise<Result>> = {
  async render(args, means) {
    const result = await build(means.caller, await planFor(args, means), undefined, means.progress);
    const { document_id: _id, destroyed: _destroyed, ...data } = result.data!;
    return { ...result, data };
  },
  async split(args, { caller, progress }) {
    const { source, ...rest } = validate(RECIPE_INPUTS.split, args, {
      noun: "argument",
      isSecret: (key) => key === "password",
    });
    const { pages, warnings } = await split(caller, { source: source.text, ...rest }, () => undefined, progress);
    const documents = pages.map(({ page, result }) => ({ page, base64: toBase64(result.pdf!) }));
    return { data: { page_count: documents.length, documents, ...warnings.length > 0 && { warnings } }, warnings };
  },
};

/** Markdown and HTML are planned as `nextpdf create` plans a file, so the two give the same PDF. */
async function planFor(args: Record<string, unknown>, { uploads, read }: Means): Promise<Plan> {
  const { operations, markdown, html, css, data, ...rest } = validate(RECIPE_INPUTS.render, args, { noun: "argument" });
  if ([operations, markdown, html].filter((content) => content !== undefined).length !== 1) {
    throw new Failure("render takes one of operations, markdown and html");
  }
  if (operations) {
    if (css ?? data) throw new Failure("css and data go with markdown or html", "give them to the operation itself");
    const name = "the request";
    return { name, settings: rest, operations: operationsOf(operations, name), look: {}, warnings: [] };
  }

  const { page_size, ...others } = rest;
  const isLook = ([key]: [string, unknown]): boolean => (LOOK_KEYS as readonly string[]).includes(key);
  const given = Object.entries({ ...page_size != null && { page: page_size }, ...others })
    .filter(([, value]) => value !== null);
  if (css?.trim()) uploads.set(SHEET, utf8(css));
  const look = { ...Object.fromEntries(given.filter(isLook)), sheets: css?.trim() ? [SHEET] : [] };
  const format = html === undefined ? "markdown" : "html";
  const input = { text: (html ?? markdown)!, path: format, format } as const;
  const plan = data
    ? await (await import("../compose/planner.ts")).plannerOf(input, look, (path) => decodeText(read(path), path))(data)
    : await planOf(input, look);
  // What is no key of the look is for `create_pdf` to take or refuse.
  return { ...plan, settings: { ...plan.settings, ...Object.fromEntries(given.filter((entry) => !isLook(entry))) } };
}
