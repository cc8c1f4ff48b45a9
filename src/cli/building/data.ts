import { Failure } from "../../base/failure.ts";
import { nameOf } from "../../compose/plan.ts";
import { type DataFile, type DataOptions, holdsRows, readData, readRecords } from "../../template/data_files.ts";
import type { DataRecord } from "../../template/records.ts";
import type { Invocation } from "../invocation.ts";
import { warn } from "../messages.ts";

/** Those of every `--data`; a later file's values win. */
export async function sharedData(cli: Invocation): Promise<object> {
  const paths = cli.values("data");
  const hasTable = cli.has("each") || paths.some(holdsRows);
  const parts = [];
  for (const path of paths) {
    // The options describe what a spreadsheet saved. A map beside that is the user's own.
    parts.push(await readData(fileAt(cli, path), hasTable && !holdsRows(path) ? { warn } : optionsOf(cli)));
  }
  if (parts.filter((part) => "rows" in part).length > 1) {
    throw new Failure("more than one --data gives rows", "put them in one file");
  }
  return Object.assign({}, ...parts);
}

export function recordsOf(cli: Invocation): Promise<DataRecord[]> {
  return readRecords(fileAt(cli, cli.value("each")!), { ...optionsOf(cli), groupBy: cli.values("group-by") });
}

function fileAt(cli: Invocation, path: string): DataFile {
  return { bytes: cli.readBytes(path), name: nameOf(path) };
}

function optionsOf(cli: Invocation): DataOptions {
  return { encoding: cli.value("encoding"), inputLocale: cli.value("input-locale"), sheet: cli.value("sheet"), warn };
}
