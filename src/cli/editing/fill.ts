import { Failure, failureAt, quote } from "../../base/failure.ts";
import { isRecord, parseJson } from "../../base/parse_data.ts";
import { plural } from "../../base/printable.ts";
import { type FieldValue, fieldValues } from "../../model/field_values.ts";
import { type Command, EDITED_OPTIONS, OUTPUT_OPTION } from "../command.ts";
import type { Invocation } from "../invocation.ts";

const FORMATS_HINT = "give JSON, YAML or XFDF; nextpdf fields prints a file to start from";

async function readValues(cli: Invocation, path: string): Promise<Record<string, unknown>> {
  if (/\.fdf$/i.test(path)) {
    throw new Failure(`${path} is FDF, which is not read`, FORMATS_HINT);
  }
  const text = cli.readText(path);
  const name = path === "-" ? "stdin" : path;
  if (text.trimStart().startsWith("<")) {
    const { parseXfdf } = await import("../../markup/xfdf.ts");
    try {
      return Object.fromEntries(parseXfdf(text));
    } catch (error) {
      throw failureAt(name, error);
    }
  }
  // JSON.parse judges the syntax, but would round 12.50 or a 20-digit id, and keep only the last of a repeated name.
  if (/\.json$/i.test(name)) parseJson(text, name);
  const data = (await import("../../base/yaml.ts")).parseYaml(text, name);
  if (!isRecord(data)) {
    throw new Failure(`${name} does not map field names to values`, FORMATS_HINT);
  }
  // As `nextpdf fields --json` prints them.
  return isRecord(data.fields) && typeof data.field_count === "number" ? data.fields : data;
}

function setting(text: string): [string, string] {
  const equals = text.indexOf("=");
  if (equals < 1) throw new Failure(`--set ${quote(text)} is not NAME=VALUE`, "write it as --set city=Oslo");
  return [text.slice(0, equals), text.slice(equals + 1)];
}

/** A name that is set several times gets a list. */
function settings(texts: string[]): [string, FieldValue][] {
  return [...Map.groupBy(texts.map(setting), ([name]) => name)].map((
    [name, group],
  ) => [name, group.length > 1 ? group.map(([, value]) => value) : group[0][1]]);
}

export const fill: Command = {
  name: "fill",
  summary: "Fill in a form, from JSON, YAML or XFDF",
  operands: ["FORM.pdf", "[VALUES]"],
  details: "What nextpdf fields prints can be edited and given back as VALUES. A signed form is filled by appending, " +
    "so that its signatures hold.",
  options: {
    ...OUTPUT_OPTION,
    data: { value: "FILE", help: "Another way to give VALUES" },
    set: {
      value: "NAME=VALUE",
      multiple: true,
      help: "Set one field, over what VALUES says; repeat a NAME for a list",
    },
    flatten: { help: "Make the values part of the page, and remove the form" },
    font: { value: "PATH", multiple: true, help: "A font file or folder, for characters that the built-in fonts lack" },
    ...EDITED_OPTIONS,
  },
  examples: [
    "nextpdf fields form.pdf > values.yaml",
    "nextpdf fill form.pdf values.yaml -o filled.pdf",
    "nextpdf fill form.pdf --set city=Oslo --set agree=yes --flatten -o filled.pdf",
  ],
  async run(cli): Promise<void> {
    const [source, operand] = cli.operands;
    if (operand && cli.has("data")) throw new Failure("the values are given twice", "give VALUES or --data, not both");
    const path = operand ?? cli.value("data");
    if (!path && !cli.has("set") && !cli.has("flatten")) {
      throw new Failure("no values were given", "name a JSON, YAML or XFDF file, or use --set NAME=VALUE");
    }
    if (path === "-" && source === "-") throw new Failure("the form and the values cannot both come from stdin");
    const fields = Object.fromEntries([
      ...fieldValues(path ? await readValues(cli, path) : {}),
      ...settings(cli.values("set")),
    ]);
    (await cli.config()).font_dirs.unshift(...cli.values("font"));
    const args = {
      source,
      fields,
      flatten: cli.has("flatten"),
      keep_encryption: cli.has("keep-encryption"),
      file_path: cli.outputPath(),
    };
    const result = await cli.withPassword((password) => cli.call("fill_form", { ...args, password }));
    await cli.reportWritten(
      result,
      `filled ${plural(result.data.field_count, "field")} in ${args.file_path}`,
    );
  },
};
