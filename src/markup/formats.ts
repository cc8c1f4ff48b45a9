import { Failure } from "../base/failure.ts";
import { extname } from "../base/path.ts";

export const FORMATS = ["markdown", "html", "text", "csv", "operations"] as const;
export type Format = typeof FORMATS[number];

const EXTENSIONS: Record<Format, string[]> = {
  markdown: [".md", ".markdown", ".mdown"],
  html: [".html", ".htm", ".xhtml"],
  text: [".txt", ".text", ".log"],
  csv: [".csv", ".tsv"],
  operations: [".json", ".yaml", ".yml"],
};

/** A file that follows a document's first. */
export interface Chapter {
  path: string;
  text: string;
  format: "markdown" | "html" | "text";
}

/** By extension, past a `.liquid` one. Without a known one, an operations file and HTML give themselves away. */
export function formatOf(path: string, text: string): Format {
  const extension = extname(path.replace(/\.liquid$/i, "")).toLowerCase();
  const known = FORMATS.find((format) => EXTENSIONS[format].includes(extension));
  if (known) return known;
  if (/^\s*\{\s*"/.test(text) || /^operations:/m.test(text)) return "operations";
  return /^\s*<(!doctype html|html)/i.test(text) ? "html" : "markdown";
}

export function chapterOf(path: string, text: string, format: Format = formatOf(path, text)): Chapter {
  if (format !== "csv" && format !== "operations") return { path, text, format };
  throw new Failure(`${path} cannot be joined with other files`, "only Markdown, HTML and text can");
}
