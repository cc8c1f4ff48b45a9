import type { GoodRecord } from "../template/records.ts";

const LONGEST_LABEL = 100;

/** What each record is called in a bookmark: its group's key, else the first of its values that no other record has. */
export function labelsOf(records: GoodRecord[]): string[] {
  if (records.every(({ label }) => label)) return records.map(({ label }) => label!);
  for (const key of Object.keys(records[0].data)) {
    const values = records.map(({ data }) => primitiveOf(data[key]));
    const labels = values.map((value) => typeof value === "object" ? "" : String(value ?? "").replace(/\s+/g, " "));
    const fit = labels.every((label) => label.trim() && label.length <= LONGEST_LABEL);
    if (fit && new Set(labels).size === labels.length) return labels;
  }
  return records.map((_, at) => String(at + 1));
}

/** A localized value wraps its text. A column such as `customer.name` makes a map with no `valueOf` at all. */
function primitiveOf(value: unknown): unknown {
  return typeof value?.valueOf === "function" ? value.valueOf() : value;
}
