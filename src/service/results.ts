import type { Result } from "../executor/commit.ts";

/** A result as JSON, without its PDF or picture. */
export function fieldsOf({ data, text, warnings }: Result): Record<string, unknown> {
  return data ?? { text, ...warnings.length > 0 && { warnings } };
}
