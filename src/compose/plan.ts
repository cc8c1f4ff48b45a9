import { toBase64, utf8 } from "../base/bytes.ts";
import { Failure, failureAt } from "../base/failure.ts";
import { dirname } from "../base/path.ts";
import { absolutePath } from "../host/paths.ts";
import type { Chapter, Format } from "../markup/formats.ts";
import { splitFrontMatter } from "../markup/front_matter.ts";
import { unshield } from "../model/shield.ts";
import type { Theme } from "../model/style.ts";
import { isLabelSize } from "../model/page_size.ts";
import { knownLocale } from "../template/locales.ts";
import { type Look, lookOperations, readFrontMatter, settingsOf } from "./look.ts";
import { readOperations } from "./operations_file.ts";
import { importsOf, mayHoldSheet, pageOverrides, seenFrom, sheetsIn, themeIn } from "./sheets.ts";

/** A page for reading, and one for a table that needs the room. */
const DEFAULT_LOOKS = { prose: { margins: 22, size: 10.5 }, table: { margins: 15, size: 9 } };

export interface Input {
  /** Whether its text is what a template printed. */
  isTemplate?: boolean;
  text: string;
  /** Its path, or `-`. */
  path: string;
  format: Format;
  /** The files that follow it in the same document. */
  more?: Chapter[];
  /** What messages call it, where that is not its path. */
  name?: string;
}

export interface Operation {
  tool: string;
  args: Record<string, unknown>;
  /** Where the user wrote it, for messages. */
  place: string;
}

/** Every kind of input comes down to the tool calls that an agent would make. */
export interface Plan {
  /** The arguments with which `output_pdf` encrypts it. */
  protection?: object;
  name: string;
  /** The arguments of `create_pdf`. */
  settings: Record<string, unknown>;
  /** The last one adds the content. */
  operations: Operation[];
  /** What the input and the flags ask for. */
  look: Look;
  warnings: string[];
}

export function nameOf(path: string): string {
  return path === "-" ? "standard input" : path;
}

/** `flags` win over what the input says of itself. */
export async function planOf(input: Input, flags: Look): Promise<Plan> {
  const { text, path, format, more, isTemplate, name = nameOf(path) } = input;
  if (!flags.keepsToolDefaults && !unshield(text).trim()) {
    throw isTemplate
      ? new Failure(`${name} prints nothing with this data`, "check that the data has the rows that it loops over")
      : new Failure(`${name} is empty`);
  }
  if (format === "operations") {
    const { settings, operations } = await readOperations(text, path, name);
    return {
      name,
      settings: { ...settings, ...settingsOf(flags) },
      operations: [...lookOperations(flags, name), ...operations.map((operation) => styled(operation, flags))],
      look: { language: settings.language, ...flags },
      warnings: [],
    };
  }
  // Before the text is copied into a call.
  if (format === "csv") (await import("../markup/csv.ts")).checkLength(text, name);
  const { yaml, body } = format === "markdown" || format === "html"
    ? splitFrontMatter(text)
    : { body: text, yaml: undefined };
  const warnings: string[] = [];
  const html = format === "html" ? (await import("../markup/html_head.ts")).readHead(body) : undefined;
  const asked: Look = { ...html?.facts, ...yaml && await readFrontMatter(yaml, name, warnings), ...flags };
  checkLocale(asked, name);
  const sheets = [
    ...sheetsIn(asked, name),
    ...(flags.sheets ?? []).map((sheet) => format === "csv" ? sheet : seenFrom(path, sheet)),
  ];
  const holdsSheet = format !== "csv" && mayHoldSheet(body);
  const theme = themeIn(asked) ??
    (html && (sheets.length > 0 || holdsSheet && html.hasOwnSheet()) ? "browser" : "house");
  const css = importsOf(sheets) + (sheets.length > 0 || holdsSheet ? pageOverrides(asked) : "") || undefined;
  const look = { ...defaultsOf(format, theme, asked), ...asked };
  const content = format === "csv" ? { tool: "add_table", args: { source: csvSource(body), css, theme } } : {
    tool: "add_markdown",
    args: {
      markdown: body,
      format,
      css,
      theme,
      toc: look.toc,
      form: look.form,
      more: more?.map(({ path, ...rest }) => ({ name: path, ...rest })),
      base_dir: dirname(path),
      name,
    },
  };
  return {
    name,
    settings: settingsOf(look),
    operations: [...lookOperations(look, name), { ...content, place: name }],
    look: asked,
    warnings,
  };
}

function checkLocale({ locale }: Look, name: string): void {
  try {
    if (locale !== undefined) knownLocale(locale);
  } catch (error) {
    throw failureAt(`${name}: locale`, error);
  }
}

/** The tools' own margins suit a browser's look, and a label. */
function defaultsOf(format: Format, theme: Theme, asked: Look): Look {
  if (theme === "browser") return asked.size === undefined || asked.fontFile ? {} : { font: "times" };
  if (asked.keepsToolDefaults) return {};
  const { margins, size } = DEFAULT_LOOKS[format === "csv" ? "table" : "prose"];
  return isLabelSize(String(settingsOf(asked).page_size)) ? { size } : { margins, size };
}

/** `--css`, `--theme` and `--form` reach every operation that takes them. */
function styled(operation: Operation, flags: Look): Operation {
  if (!/^add_(markdown|html|table)$/.test(operation.tool)) return operation;
  const { css = "", theme } = operation.args;
  const imports = importsOf((flags.sheets ?? []).map((sheet) => absolutePath(sheet)));
  const args = {
    ...operation.args,
    theme: themeIn(flags) ?? theme,
    ...flags.form !== undefined && operation.tool !== "add_table" && { form: flags.form },
    ...imports && typeof css === "string" && { css: imports + css },
  };
  return { ...operation, args };
}

function csvSource(text: string): string {
  return `data:text/csv;base64,${toBase64(utf8(text))}`;
}
