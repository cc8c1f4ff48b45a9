import { Failure, quote } from "../base/failure.ts";
import { nearest } from "../base/nearest.ts";
import { isRecord } from "../base/parse_data.ts";
import { unshieldAll } from "../model/shield.ts";
import type { InvoiceFile } from "./invoices.ts";
import type { Operation } from "./plan.ts";

/** Front matter keys, which are also the names of flags. */
export const LOOK_KEYS = [
  "title",
  "author",
  "language",
  "locale",
  "page",
  "orientation",
  "margins",
  "font",
  "size",
  "accent",
  "css",
  "theme",
  "header",
  "footer",
  "toc",
  "form",
  "cover",
  "numbering",
  "base-url",
  "conformance",
] as const;

/** How a document looks and what it says of itself. The tools check the values. */
export type Look = Partial<Record<typeof LOOK_KEYS[number], unknown>> & {
  /** The text's font where no `font` names one. */
  fontFile?: string;
  /** Those of `--css`, as they were typed. */
  sheets?: string[];
  /** Those of `--attach`. Front matter has no such key: a document must not put other files into its PDF. */
  attachments?: string[];
  /** The file of `--invoice`. */
  invoice?: InvoiceFile;
  /** For markup that a tool was given, whose margins and text size do not depend on its having front matter. */
  keepsToolDefaults?: boolean;
};

/** Other tools' spellings. */
const ALIASES: Record<string, string> = {
  lang: "language",
  authors: "author",
  pagesize: "page",
  papersize: "page",
  margin: "margins",
  fontsize: "size",
  stylesheet: "css",
  numbersections: "numbering",
};

export async function readFrontMatter(yaml: string, name: string, warnings: string[]): Promise<Look> {
  const { parseYaml } = await import("../base/yaml.ts");
  const look: Record<string, unknown> = {};
  for (const [typed, value] of Object.entries(parseYaml(yaml, name, 2) ?? {})) {
    const folded = typed.toLowerCase().replace(/[_-]/g, "");
    const key = LOOK_KEYS.find((known) => known.replace("-", "") === folded || known === ALIASES[folded]);
    if (key && value !== null) look[key] = unshieldAll(value, key);
    if (!key) {
      warnings.push(
        `${name}: the front matter key ${quote(typed)} is ignored; the nearest known is ${nearest(typed, LOOK_KEYS)}`,
      );
    }
  }
  return look;
}

/** The arguments of `create_pdf`; only those that the look gives. */
export function settingsOf(
  { title, author, language, page, orientation, margins, accent, conformance, attachments, ...look }: Look,
): Record<string, unknown> {
  const settings = {
    title,
    author: Array.isArray(author) ? author.join(", ") : author,
    language,
    orientation,
    margins: withoutUnit(margins, "mm"),
    accent,
    attachments,
    cover: look.cover,
    numbering: look.numbering,
    base_url: look["base-url"],
    conformance: typeof conformance === "string" ? conformance.split(/[\s,]+/).filter(Boolean) : conformance,
    ...page !== undefined && pageSettings(page),
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

/** `A4`, `letter landscape`, or `{size, orientation, margins}`. */
function pageSettings(page: unknown): Record<string, unknown> {
  if (isRecord(page)) {
    const { size, ...rest } = page;
    return { page_size: size, ...rest };
  }
  const words = String(page).replace(/(?<=\d|mm|cm|in|pt)\s*([x×])\s*(?=\d)/i, "$1").replace(
    /(?<=\d)\s+(?=(mm|cm|in|pt)\b)/gi,
    "",
  ).split(/[\s,]+/).filter(Boolean);
  const orientation = words.find((word) => /^(portrait|landscape)$/i.test(word));
  const sizes = words.filter((word) => word !== orientation);
  if (sizes.length > 1) {
    throw new Failure(`page is ${quote(page)}`, "write a size and an orientation, such as A4 landscape");
  }
  return { page_size: sizes[0], ...orientation && { orientation } };
}

function withoutUnit(value: unknown, unit: string): unknown {
  if (isRecord(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withoutUnit(each, unit)]));
  }
  return typeof value === "string" && value.endsWith(unit) ? value.slice(0, -unit.length) : value;
}

export function lookOperations({ fontFile, font = fontFile, size, header, footer }: Look, place: string): Operation[] {
  const operations = [
    { tool: "set_font", args: { family: font, size: withoutUnit(size, "pt") }, place },
    { tool: "set_header_footer", args: { header: withPlaceholder(header), footer: withPlaceholder(footer) }, place },
  ];
  return operations.filter(({ args }) => Object.values(args).some((value) => value !== undefined));
}

/** YAML reads an unquoted `{page}` as a map with one empty key. */
function withPlaceholder(band: unknown): unknown {
  if (!isRecord(band)) return band;
  const [key] = Object.keys(band);
  if (band[key] === null && ["page", "pages", "title", "section"].includes(key)) return `{${key}}`;
  return Object.fromEntries(Object.entries(band).map(([side, text]) => [side, withPlaceholder(text)]));
}
