import { Failure, failureAt, quote } from "../../base/failure.ts";
import { isRecord, parseData } from "../../base/parse_data.ts";
import { plural } from "../../base/printable.ts";
import { fieldValues } from "../../model/field_values.ts";
import { type Command, OUTPUT_OPTION, PASSWORD_OPTION } from "../command.ts";
import type { Invocation } from "../invocation.ts";

async function readValues(cli: Invocation, path: string): Promise<Record<string, unknown>> {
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
  const data = await parseData(text, name);
  if (!isRecord(data)) {
    throw new Failure(
      `${name} does not map field names to values`,
      "give JSON, YAML or XFDF; nextpdf fields prints a file to start from",
    );
  }
  // As `nextpdf fields --json` prints them.
  return isRecord(data.fields) && typeof data.field_count === "number" ? data.fields : data;
}

function setting(text: string): [string, string] {
  const equals = text.indexOf("=");
  if (equals < 1) throw new Failure(`--set ${quote(text)} is not NAME=VALUE`, "write it as --set name=Ada");
  return [text.slice(0, equals), text.slice(equals + 1)];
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
    set: { value: "NAME=VALUE", multiple: true, help: "Set one field, over what VALUES says" },
    flatten: { help: "Make the values part of the page, and remove the form" },
    font: { value: "PATH", multiple: true, help: "A font file or folder, for characters that the built-in fonts lack" },
    ...PASSWORD_OPTION,
  },
  examples: [
    "nextpdf fields form.pdf > values.yaml",
    "nextpdf fill form.pdf values.yaml -o filled.pdf",
    "nextpdf fill form.pdf --set name=Ada --set agree=yes --flatten -o filled.pdf",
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
      ...cli.values("set").map(setting),
    ]);
    const args = { source, fields, flatten: cli.has("flatten"), file_path: cli.outputPath() };
    const result = await cli.withPassword((password) => cli.call("fill_form", { ...args, password }));
    await cli.reportWritten(
      result,
      `filled ${plural(result.data!.field_count as number, "field")} in ${args.file_path}`,
    );
  },
};
