import { Failure } from "../../base/failure.ts";
import { Source } from "../../executor/fields.ts";
import type { Context } from "../../executor/tool.ts";
import { arranged, inLocale, readData, readRecords } from "../../template/data_files.ts";
import { linesOf } from "../../template/groups.ts";
import { fromList, type GoodRecord } from "../../template/records.ts";

export interface DataArguments {
  data?: Source | Record<string, unknown>;
  records?: Source | unknown[];
  group_by?: string;
  input_locale?: string;
}

/** What every copy of the template is given, and the records if there is to be a copy for each. */
export async function templateData(
  { data = {}, records, group_by, input_locale }: DataArguments,
  { file, warn }: Context,
): Promise<{ shared: object; list?: GoodRecord[] }> {
  if (group_by !== undefined && !records) throw new Failure("group_by only goes with records");
  const options = { warn, inputLocale: input_locale, groupBy: group_by === undefined ? [] : [group_by] };
  // Beside records, a map of shared values is the caller's own, and is not in their language.
  const own = records ? { warn } : options;
  const shared = data instanceof Source ? await readData(file(data), own) : inLocale(structuredClone(data), own);
  if (!records) return { shared };
  if (records instanceof Source) {
    return { shared, list: linesOf(await readRecords(file(records), options), file(records).name, warn) };
  }
  return { shared, list: linesOf(arranged(fromList(structuredClone(records)), "records", options), "records", warn) };
}
