import { Failure, quote } from "../base/failure.ts";
import { nearest } from "../base/nearest.ts";
import { isRecord, parseData } from "../base/parse_data.ts";
import { dirname, isAbsolute, join } from "../base/path.ts";
import { fileInfo } from "../host/files.ts";
import { unshieldAll } from "../model/shield.ts";
import type { Operation, Plan } from "./plan.ts";

const OPERATIONS = [
  "set_font",
  "add_text",
  "add_table",
  "add_image",
  "add_page",
  "add_markdown",
  "add_html",
  "generate_barcode",
  "set_header_footer",
];

/** `create_pdf`'s arguments, and a list of `operations`, each a tool's name under `op` and its arguments. */
export async function readOperations(
  text: string,
  path: string,
  name: string,
): Promise<Pick<Plan, "settings" | "operations">> {
  const file = unshieldAll(await parseData(text, name));
  const { operations, ...settings } = isRecord(file) ? file : { operations: file };
  if (!Array.isArray(operations)) {
    throw new Failure(
      `${name} has no list of operations`,
      "write operations: [{op: add_text, text: Hello}]; a template's data goes in --data",
    );
  }
  return { settings, operations: operationsOf(operations, name).map((operation) => beside(dirname(path), operation)) };
}

export function operationsOf(entries: unknown[], name: string): Operation[] {
  return entries.map((entry, at) => operationOf(entry, `${name}, operation ${at + 1}`));
}

function operationOf(entry: unknown, place: string): Operation {
  const { op, ...args } = isRecord(entry) ? entry : { op: undefined } as Record<string, unknown>;
  if (typeof op !== "string") throw new Failure(`${place} has no op`, `give it one of ${OPERATIONS.join(", ")}`);
  const tool = op.toLowerCase();
  if (!OPERATIONS.includes(tool)) {
    throw new Failure(`${place}: unknown op ${quote(op)}`, `did you mean ${nearest(op, OPERATIONS)}?`);
  }
  return { tool, args, place: `${place} (${tool})` };
}

/** Files are looked for beside the operations file first, so that it works from any folder. */
function beside(folder: string, { tool, args: given, place }: Operation): Operation {
  const args = { ...given };
  const { source, more } = args;
  const found = (path: unknown): unknown =>
    typeof path === "string" && !isAbsolute(path) && fileInfo(join(folder, path)) ? join(folder, path) : path;
  if (source !== undefined) args.source = found(source);
  if (Array.isArray(more)) args.more = more.map(found);
  if (/^add_(markdown|html)$/.test(tool) && source === undefined) args.base_dir ??= folder;
  return { tool, args, place };
}
