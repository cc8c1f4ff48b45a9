import { Failure } from "../../base/failure.ts";
import { isRecord, parseJson } from "../../base/parse_data.ts";
import { dirname, isAbsolute, join } from "../../base/path.ts";
import { plural } from "../../base/printable.ts";
import type { Result } from "../../executor/commit.ts";
import { fileInfo } from "../../host/files.ts";
import { OPERATION_NAMES } from "../../model/edit_operations.ts";
import { type Command, DROP_SIGNATURES_OPTION, EDITED_OPTIONS, type Option, OUTPUT_OPTION } from "../command.ts";
import type { Invocation } from "../invocation.ts";

/** For the commands that end in `applyOperations`. */
export const EDIT_OPTIONS: Record<string, Option> = {
  font: { value: "PATH", multiple: true, help: "A font file or folder, for families that are not built in" },
  ...DROP_SIGNATURES_OPTION,
  ...EDITED_OPTIONS,
};

export async function applyOperations(
  cli: Invocation,
  source: string,
  operations: unknown[],
  file_path: string,
): Promise<Result> {
  const { font_dirs } = await cli.config();
  font_dirs.push(...cli.values("font").filter((path) => !font_dirs.includes(path)));
  const args = {
    source,
    operations,
    drop_signatures: cli.has("drop-signatures"),
    keep_encryption: cli.has("keep-encryption"),
    file_path,
  };
  return await cli.withPassword((password) => cli.call("edit_pdf", { ...args, password }));
}

/** Files are looked for beside the list first, so that it works from any folder. */
function besideList(operation: unknown, folder: string): unknown {
  if (!isRecord(operation)) return operation;
  const { op, source } = operation;
  if (op === "html") return { base_dir: folder, ...operation };
  const isBeside = typeof source === "string" && !isAbsolute(source) && fileInfo(join(folder, source));
  return isBeside ? { ...operation, source: join(folder, source) } : operation;
}

export const edit: Command = {
  name: "edit",
  summary: "Write on, correct or annotate a PDF, by a list of operations",
  operands: ["IN.pdf", "OPS"],
  details: "OPS is a YAML or JSON list such as [{op: text, text: Ann Lee, after: Name}]; - is stdin. All of it is " +
    `applied, or nothing. The ops are ${OPERATION_NAMES.join(", ")}.`,
  options: { ...OUTPUT_OPTION, ...EDIT_OPTIONS },
  examples: [
    "nextpdf edit form.pdf ops.yaml -o filled.pdf",
    "echo '[{op: sanitize}]' | nextpdf edit in.pdf - -o clean.pdf",
  ],
  async run(cli): Promise<void> {
    const [source, list] = cli.operands, file_path = cli.outputPath();
    if (source === "-" && list === "-") throw new Failure("only one of IN.pdf and OPS can come from stdin");
    const text = cli.readText(list), name = list === "-" ? "stdin" : list;
    // JSON.parse judges the syntax, but would turn an amount of 12.50 into 12.5.
    if (/\.json$/i.test(name)) parseJson(text, name);
    const given = (await import("../../base/yaml.ts")).parseYaml(text, name);
    const operations = isRecord(given) ? given.op ? [given] : given.operations : given;
    if (!Array.isArray(operations)) {
      throw new Failure(`${list} has no list of operations`, "write - {op: text, text: Ann Lee, after: Name}");
    }
    const result = await applyOperations(
      cli,
      source,
      operations.map((each) => besideList(each, dirname(list))),
      file_path,
    );
    await cli.reportWritten(result, `applied ${plural(operations.length, "operation")} and wrote ${file_path}`);
  },
};
