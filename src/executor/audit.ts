import type * as z from "zod";
import { isRecord } from "../base/parse_data.ts";
import type { Risk } from "../base/risk.ts";
import { now } from "../host/clock.ts";
import { writeStderr } from "../host/stdio.ts";
import { exposureOf } from "./fields.ts";
import type { Tool } from "./tool.ts";

const MASK = "***";
const LONGEST_SHOWN = 300;

export interface AuditRecord {
  /** Over a network: the id of the API key, and of the request. */
  key?: string;
  request?: string;
  tool: string;
  risk: Risk | "unknown";
  /** `challenged`: it waits for approval. `refused`: it never ran. `failed`: it ran and changed nothing. */
  outcome: "ok" | "challenged" | "refused" | "failed";
  /** The files read and written, by their real paths. */
  read?: string[];
  wrote?: string;
  /** In place of `wrote`, where the file is only put there if the rest of the command goes well. */
  held?: string;
}

/** Error messages stay out of the log: they quote the offending value, which may be document text. */
export function audit(record: AuditRecord, tool: Tool | undefined, args: unknown): void {
  const masked = Object.entries(isRecord(args) ? args : {}).map(([key, value]) => [
    key.slice(0, LONGEST_SHOWN),
    tool && Object.hasOwn(tool.input(), key) ? mask(tool.input()[key] as z.ZodType, value) : MASK,
  ]);
  const line = { audit: now().toISOString(), ...record, arguments: Object.fromEntries(masked) };
  writeStderr(`${JSON.stringify(line)}\n`);
}

function mask(schema: z.ZodType, value: unknown): unknown {
  const exposure = exposureOf(schema);
  if (exposure === "secret") return MASK;
  const text = typeof value === "string" ? value : JSON.stringify(value) ?? "";
  // Inline data has no extension; a path that lacks one is still in `read`.
  const shown = exposure === "plain" || (exposure === "source" && /^doc_|^(?!data:).*\.\w{1,8}$/i.test(text));
  return shown && text.length <= LONGEST_SHOWN ? value : `<${text.length} characters>`;
}
