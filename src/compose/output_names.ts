import { Failure, messageOf } from "../base/failure.ts";
import { documentDate } from "../host/clock.ts";
import { absolutePath } from "../host/paths.ts";
import type { DataRecord } from "../template/records.ts";
import { compileTemplate } from "../template/template.ts";

/** A record with the file that it goes to, or with the reason why it goes to none. */
export type Task = { place: string; warning?: string } & ({ data: object; path: string } | { problem: string });

const LONGEST_VALUE = 200;

/** A value can name a file, but never another folder, a hidden file or, on Windows, a stream. */
function safeName(value: string): string {
  const name = value.trim().replace(/[/\\:*?"<>|\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "_").replace(
    /^[.~]+|\.+$/g,
    (dots) => "_".repeat(dots.length),
  );
  if (!name) throw new Error("a value in the file name is empty");
  if (name.length > LONGEST_VALUE) {
    throw new Error(`a value in the file name is longer than ${LONGEST_VALUE} characters`);
  }
  return name;
}

/** Names every record's file before any is made, so that the first to claim a name keeps it in every shard. */
export function nameOutputs(records: DataRecord[], pattern: string, shared: object): Task[] {
  if (!/\{\{|\{%/.test(pattern)) {
    throw new Failure(
      "with --each, -o must name a file for each record",
      "write it as -o 'out/{{ id }}.pdf', in single quotes; --join makes one file of them all",
    );
  }
  const nameOf = compileTemplate(pattern, "-o", safeName, { now: documentDate() });
  const claimed = new Map<string, string>();
  return records.map((record, at): Task => {
    if ("problem" in record) return record;
    const { place, isTotal } = record;
    const warning = isTotal ? "it is the total of the rows above, and gets a PDF like them" : undefined;
    try {
      const data = { record_number: at + 1, ...shared, ...record.data };
      const path = nameOf(data);
      // On macOS and Windows, names that differ only in case or accents' encoding are one file.
      const key = absolutePath(path).normalize().toLowerCase();
      if (claimed.has(key)) {
        const advice = record.label ? "" : "; if they are lines of one document, use --group-by";
        return { place, problem: `${path} is already the file of ${claimed.get(key)}${advice}` };
      }
      claimed.set(key, place);
      return { place, warning, data, path };
    } catch (error) {
      return { place, problem: messageOf(error) };
    }
  });
}
