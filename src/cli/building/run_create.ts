import { Failure, quote } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import { fileInfo } from "../../host/files.ts";
import type { Invocation } from "../invocation.ts";
import { warn } from "../messages.ts";
import { PROTECTION_OPTIONS, type ProtectionArguments, protectionArguments } from "../new_passwords.ts";
import { progressBar } from "../progress.ts";
import { build } from "../../compose/build.ts";
import { type Look, LOOK_KEYS } from "../../compose/look.ts";
import { type Input, nameOf, planOf } from "../../compose/plan.ts";
import { chapterOf, type Format, formatOf, FORMATS } from "../../markup/formats.ts";

const NEEDS = {
  "shard": ["each"],
  "group-by": ["each"],
  "join": ["each"],
  "sheet": ["each", "data"],
  "input-locale": ["each", "data"],
};

export async function runCreate(cli: Invocation): Promise<void> {
  const encrypts = ["encrypt", ...Object.keys(PROTECTION_OPTIONS)].some((option) => cli.has(option));
  const protection = encrypts ? protectionArguments(cli) : {};
  const create = (run: Invocation): Promise<void> => createOnce(run, protection);
  return cli.has("watch") ? (await import("./watch.ts")).watch(cli, create) : create(cli);
}

async function createOnce(cli: Invocation, protection: ProtectionArguments): Promise<void> {
  const paths = [...cli.operands, ...["data", "each", "invoice"].flatMap((option) => cli.values(option))];
  if (paths.filter((each) => each === "-").length > 1) {
    throw new Failure("only one of the input, --data, --each and --invoice can come from stdin");
  }
  for (const [option, needs] of Object.entries(NEEDS)) {
    if (!cli.has(option) || needs.some((other) => cli.has(other))) continue;
    throw new Failure(`--${option} only goes with --${needs.join(" or --")}`);
  }
  if (cli.has("join") && cli.has("invoice")) {
    throw new Failure("--join cannot go with --invoice: a Factur-X file holds one invoice", "leave --join out");
  }
  const input = readInputs(cli);
  const flags = await flagsOf(cli);
  const data = cli.has("data") ? await (await import("./data.ts")).sharedData(cli) : undefined;
  if (cli.has("join")) return (await import("./join.ts")).createJoined(cli, { input, flags, protection }, data ?? {});
  if (cli.has("each")) return (await import("./each.ts")).createEach(cli, { input, flags, protection }, data ?? {});

  const output = cli.outputPath();
  const plan = data || flags.invoice
    ? await (await import("../../compose/planner.ts")).plannerOf(input, flags, (path) => cli.readText(path))(data ?? {})
    : await planOf(input, flags);
  const progress = progressBar();
  const result = await build(await cli.executor(), { ...plan, protection }, output, progress.update)
    .finally(progress.clear);
  result.warnings.forEach(warn);
  await cli.reportWritten(result, `Wrote ${output} (${plural(result.data!.page_count as number, "page")})`);
}

function readInputs(cli: Invocation): Input {
  const inputs = cli.operands.map((path) => readInput(cli, path));
  if (inputs.length === 1) return inputs[0];
  const [, ...more] = inputs.map(({ path, text, format }) => chapterOf(path, text, format));
  return { ...inputs[0], more };
}

function readInput(cli: Invocation, path: string): Input {
  const other = path.match(/\.(pdf|docx?|xlsx?|odt|ods|pptx?|rtf|png|jpe?g|gif)$/i)?.[1];
  if (other) {
    throw new Failure(
      `cannot create a PDF from a .${other} file`,
      "the input is Markdown, HTML, CSV, text or an operations file",
    );
  }
  // With --each, --encoding is meant for the records, which a spreadsheet saved; a template is the user's own.
  const text = cli.readText(path, cli.has("each") || cli.has("data") ? undefined : cli.value("encoding"));
  const named = cli.value("format")?.toLowerCase();
  const format = named === undefined
    ? formatOf(path, text)
    : FORMATS.includes(named as Format)
    ? named as Format
    : formatOf(`a.${named}`, "");
  if (format === "markdown" && named && !/^(markdown|md)$/.test(named)) {
    throw new Failure(`--format is ${quote(named)}`, `use one of ${FORMATS.join(", ")}`);
  }
  return { text, path, format };
}

/** `--font` names a family, or adds a file or folder of fonts. Where no family is named, the first file's is used. */
async function flagsOf(cli: Invocation): Promise<Look> {
  const flags: Look = {};
  for (const key of LOOK_KEYS) {
    if (cli.has(key)) flags[key] = ["toc", "form", "cover", "numbering"].includes(key) || cli.value(key);
  }
  const fonts = cli.values("font");
  const isPath = (font: string): boolean =>
    /[/\\]|\.(ttf|otf|ttc|otc|woff2?)$/i.test(font) || fileInfo(font)?.isDirectory === true;
  (await cli.config()).font_dirs.unshift(...fonts.filter(isPath));
  delete flags.font;
  delete flags.css;
  if (cli.has("css")) flags.sheets = cli.values("css");
  // A sheet that a document names may be missing, with a warning. One that was typed may not.
  for (const sheet of cli.values("css")) {
    if (sheet === "-") throw new Failure("--css needs a file, and cannot use stdin");
    cli.readBytes(sheet);
  }
  if (cli.has("attach")) flags.attachments = cli.values("attach");
  if (flags.attachments?.includes("-")) throw new Failure("--attach needs a file, and cannot use stdin");
  const invoice = cli.value("invoice");
  if (invoice !== undefined) flags.invoice = { bytes: cli.readBytes(invoice), name: nameOf(invoice) };
  const family = fonts.find((font) => !isPath(font));
  const file = fonts.find((font) => isPath(font) && !fileInfo(font)?.isDirectory);
  return { ...flags, ...family && { font: family }, ...file && { fontFile: file } };
}
