// A chart's data: read beforehand, so that Vega itself never opens anything, and checked, since Vega draws what it can.
import { Failure, quote } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import { nearest } from "../../base/nearest.ts";
import { isRecord } from "../../base/parse_data.ts";

export type Spec = Record<string, unknown>;

/** The rows of a CSV file, or the value in a JSON file. */
export type ReadData = (url: string) => Promise<unknown>;

/** These hold the user's rows, which are no part of the specification. */
const ROWS = ["values", "datasets"];

/** Every object in a specification. */
export function partsOf(value: unknown): Spec[] {
  if (Array.isArray(value)) return value.flatMap(partsOf);
  if (!isRecord(value)) return [];
  return [value, ...Object.entries(value).flatMap(([key, inner]) => ROWS.includes(key) ? [] : partsOf(inner))];
}

function sourcesOf(spec: Spec): Spec[] {
  return partsOf(spec).map(({ data }) => data).filter(isRecord);
}

/** Puts the content of each file, and each named set, where it is asked for. */
export async function inlineData(spec: Spec, read: ReadData): Promise<void> {
  const sources = sourcesOf(spec);
  if (sources.length === 0) throw new Failure("it has no data", 'add "data": {"url": "FILE.csv"} or {"values": [...]}');
  for (const data of sources) {
    if (typeof data.url === "string") {
      data.values = await read(data.url);
      delete data.url;
      if (isRecord(data.format) && /^[ctd]sv$/.test(String(data.format.type))) delete data.format.type;
    } else if (typeof data.name === "string") data.values ??= namedIn(spec, data.name);
    const { start = 0, stop = 0, step = 1 } = Object(data.sequence);
    if ((Array.isArray(data.values) ? data.values.length : (stop - start) / step) > LIMITS.chartRows) {
      throw new Failure(`its data is past the limit of ${LIMITS.chartRows} rows`, "add it up beforehand");
    }
  }
}

function namedIn({ datasets }: Spec, name: string): unknown {
  if (isRecord(datasets) && Object.hasOwn(datasets, name)) return datasets[name];
  throw new Failure(
    `no data is named ${quote(name)}`,
    `for a template's data, write "data": {"values": {{ ${name} | json }} }`,
  );
}

/** Transforms and formats make fields of their own, so only a chart of plain rows can be checked. */
export function checkFields(spec: Spec): void {
  const [parts, sources] = [partsOf(spec), sourcesOf(spec)];
  if (parts.some((part) => part.transform) || sources.some((data) => !Array.isArray(data.values) || data.format)) {
    return;
  }
  const rows = sources.flatMap(({ values }) => (values as unknown[]).map((row) => isRecord(row) ? row : { data: row }));
  const names = new Set(rows.flatMap(Object.keys));
  for (const { field, type, aggregate } of rows.length ? parts : []) {
    if (typeof field !== "string" || /[.[\\]/.test(field)) continue;
    if (!names.has(field)) {
      throw new Failure(`its data has no field ${quote(field)}`, `the nearest is ${nearest(field, [...names])}`);
    }
    const isNumeric = /^(sum|mean|average|median)$/.test(String(aggregate)) || (type === "quantitative" && !aggregate);
    const fits = (value: unknown): boolean =>
      isNumeric ? !Number.isNaN(Number(value)) : type !== "temporal" || !Number.isNaN(+new Date(value as string));
    const odd = rows.find((row) => !fits(row[field] ?? 0));
    if (odd) {
      throw new Failure(
        `${quote(odd[field])} in the field ${quote(field)} is not a ${isNumeric ? "number" : "date"}`,
        `write it as ${isNumeric ? "1234.5" : "2026-03-01"}`,
      );
    }
  }
}
