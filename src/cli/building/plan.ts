import { dirname, extname } from "node:path";
import { toBase64, utf8 } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";
import { splitFrontMatter } from "../../markup/front_matter.ts";
import { unshield } from "../../model/shield.ts";
import { type Look, lookOperations, readFrontMatter, settingsOf } from "./look.ts";
import { readOperations } from "./operations_file.ts";

export const FORMATS = ["markdown", "html", "text", "csv", "operations"] as const;
export type Format = typeof FORMATS[number];

const EXTENSIONS: Record<Format, string[]> = {
  markdown: [".md", ".markdown", ".mdown"],
  html: [".html", ".htm", ".xhtml"],
  text: [".txt", ".text", ".log"],
  csv: [".csv", ".tsv"],
  operations: [".json", ".yaml", ".yml"],
};

/** A page for reading, and one for a table that needs the room. */
const DEFAULT_LOOKS = { prose: { margins: 22, size: 10.5 }, table: { margins: 15, size: 9 } };

export interface Input {
  text: string;
  /** Its path, or `-`. */
  path: string;
  format: Format;
}

export interface Operation {
  tool: string;
  args: Record<string, unknown>;
  /** Where the user wrote it, for messages. */
  place: string;
}

/** Every kind of input comes down to the tool calls that an agent would make. */
export interface Plan {
  name: string;
  /** The arguments of `create_pdf`. */
  settings: Record<string, unknown>;
  operations: Operation[];
  warnings: string[];
}

export function nameOf(path: string): string {
  return path === "-" ? "standard input" : path;
}

/** By extension, past a `.liquid` one. Without a known one, an operations file and HTML give themselves away. */
export function formatOf(path: string, text: string): Format {
  const extension = extname(path.replace(/\.liquid$/i, "")).toLowerCase();
  const known = FORMATS.find((format) => EXTENSIONS[format].includes(extension));
  if (known) return known;
  if (/^\s*\{\s*"/.test(text) || /^operations:/m.test(text)) return "operations";
  return /^\s*<(!doctype html|html)/i.test(text) ? "html" : "markdown";
}

/** `flags` win over what the input says of itself. */
export async function planOf({ text, path, format }: Input, flags: Look): Promise<Plan> {
  const name = nameOf(path);
  if (!unshield(text).trim()) throw new Failure(`${name} is empty`);
  if (format === "operations") {
    const { settings, operations } = await readOperations(text, path, name);
    return {
      name,
      settings: { ...settings, ...settingsOf(flags) },
      operations: [...lookOperations(flags, name), ...operations],
      warnings: [],
    };
  }
  const { yaml, body } = format === "markdown" || format === "html"
    ? splitFrontMatter(text)
    : { body: text, yaml: undefined };
  const warnings: string[] = [];
  const look = {
    ...DEFAULT_LOOKS[format === "csv" ? "table" : "prose"],
    ...format === "html" && (await import("../../markup/html_head.ts")).headOf(body),
    ...yaml && await readFrontMatter(yaml, name, warnings),
    ...flags,
  };
  const content = format === "csv"
    ? { tool: "add_table", args: { source: csvSource(body) } }
    : { tool: "add_markdown", args: { markdown: body, format, toc: look.toc, base_dir: dirname(path) } };
  return {
    name,
    settings: settingsOf(look),
    operations: [...lookOperations(look, name), { ...content, place: name }],
    warnings,
  };
}

function csvSource(text: string): string {
  return `data:text/csv;base64,${toBase64(utf8(text))}`;
}
