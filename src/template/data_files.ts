// The one way from a file to a template's data.
import { latin1Text } from "../base/bytes.ts";
import { decodeText } from "../base/decode_text.ts";
import { Failure, failureAt } from "../base/failure.ts";
import { isRecord, parseData } from "../base/parse_data.ts";
import { groupsOf, linesOf } from "./groups.ts";
import { decimalSignOf, localReader } from "./local_values.ts";
import { knownLocale } from "./locales.ts";
import { type DataRecord, fromList, fromSheet, parseRecords } from "./records.ts";

export interface DataFile {
  bytes: Uint8Array;
  name: string;
}

export interface DataOptions {
  encoding?: string;
  /** The language in which the file spells its numbers and dates. */
  inputLocale?: string;
  /** Of a workbook. */
  sheet?: string;
  groupBy?: string[];
  warn(message: string): void;
}

const ZIP = "PK\x03\x04";
/** The container of XLS, and of an XLSX that has a password. */
const COMPOUND_FILE = "\xd0\xcf\x11\xe0";

/** Whether the name promises rows, and not one map. */
export function holdsRows(name: string): boolean {
  return /\.(csv|tsv|xls[xm]?|jsonl|ndjson)$/i.test(name);
}

/** The data of one document: a map as it is, and a list or a table as `rows`. */
export async function readData(file: DataFile, options: DataOptions): Promise<Record<string, unknown>> {
  const { name, bytes } = file;
  let records: DataRecord[];
  if (holdsRows(name) || signatureOf(bytes) === ZIP) records = await recordsIn(file, options);
  else {
    const text = decodeText(bytes, name, options.encoding);
    const data = await parseData(text, name);
    if (isRecord(data)) return inLocale(data, options);
    // YAML reads a table that has no telling name, as on stdin, as one long text.
    const isTable = typeof data === "string" && /\n./.test(text) && !/\.(json|ya?ml)$/i.test(name);
    if (!Array.isArray(data) && !isTable) throw new Failure(`${name} is not a map of names to values, or a list`);
    records = Array.isArray(data) ? fromList(data) : await parseRecords(text, name);
  }
  return { rows: inLocale(linesOf(records, name, options.warn).map(({ data }) => data), options) };
}

/** The data of one document a record, or a group. */
export async function readRecords(file: DataFile, options: DataOptions): Promise<DataRecord[]> {
  return arranged(await recordsIn(file, options), file.name, options);
}

export function arranged(records: DataRecord[], name: string, options: DataOptions): DataRecord[] {
  const { groupBy = [], warn } = options;
  inLocale(records.flatMap((record) => "data" in record ? [record.data] : []), options);
  const result = groupBy.length ? groupsOf(linesOf(records, name, warn), groupBy, name) : records;
  if (result.length === 0) throw new Failure(`${name} has no records`);
  return result;
}

export function inLocale<T>(data: T, options: DataOptions): T {
  const locale = inputLocaleOf(options);
  return locale ? localReader(locale)(data) : data;
}

function inputLocaleOf({ inputLocale }: DataOptions): string | undefined {
  try {
    return inputLocale === undefined ? undefined : knownLocale(inputLocale);
  } catch (error) {
    throw failureAt("the input locale", error);
  }
}

function signatureOf(bytes: Uint8Array): string {
  return latin1Text(bytes.subarray(0, ZIP.length));
}

async function recordsIn({ bytes, name }: DataFile, options: DataOptions): Promise<DataRecord[]> {
  const signature = signatureOf(bytes);
  if (signature === COMPOUND_FILE) {
    throw new Failure(`${name} is an old XLS file, or has a password`, "save it as XLSX or CSV, without a password");
  }
  if (signature !== ZIP) {
    if (/\.xls[xm]?$/i.test(name)) throw new Failure(`${name} is not an XLSX workbook`, "if it is CSV, name it so");
    return parseRecords(decodeText(bytes, name, options.encoding), name);
  }
  const { parseXlsx } = await import("../markup/xlsx.ts");
  // Spelt as the locale does, a workbook's number 1.234 cannot be taken for a thousand.
  const locale = inputLocaleOf(options);
  return fromSheet(parseXlsx(bytes, name, { ...options, decimalSign: locale && decimalSignOf(locale) }), name);
}
