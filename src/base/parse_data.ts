import { Failure, messageOf } from "./failure.ts";
import { LIMITS } from "./limits.ts";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** JSON for a name that ends in .json; otherwise YAML, of which JSON is a part. */
export async function parseData(text: string, name: string): Promise<unknown> {
  return /\.json$/i.test(name) ? parseJson(text, name) : (await import("./yaml.ts")).parseYaml(text, name);
}

export function parseJson(text: string, name: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text, /\d{16}/.test(text) ? keepLongIntegers : undefined);
  } catch (error) {
    // V8 quotes the text around the fault, which may be a secret.
    throw new Failure(`${name} is not valid JSON: ${messageOf(error).replace(/, (\.\.\.)?".*$/s, "")}`);
  }
  checkNesting(value, name);
  return value;
}

/** For a request, which is malformed if it is anything else. */
export function parseJsonObject(text: string, name: string): Record<string, unknown> {
  try {
    const value = parseJson(text, name);
    if (isRecord(value)) return value;
  } catch (error) {
    throw new Failure(messageOf(error), undefined, "malformed");
  }
  throw new Failure(`${name} must be a JSON object`, undefined, "malformed");
}

/** A 20-digit id stays text, since a number would round it. */
function keepLongIntegers(_key: string, value: unknown, context?: { source?: string }): unknown {
  return /^-?\d+$/.test(context?.source ?? "") && !Number.isSafeInteger(value) ? context!.source : value;
}

export function checkNesting(value: unknown, name: string, depth = 0): void {
  if (typeof value !== "object" || value === null) return;
  if (depth >= LIMITS.nesting) throw new Failure(`${name} is nested past the limit of ${LIMITS.nesting} levels`);
  for (const child of Object.values(value)) checkNesting(child, name, depth + 1);
}
