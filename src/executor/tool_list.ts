// `tools/list`, every byte of which is spent from the model's context. `listingOf` has each tool in full.
import { isRecord } from "../base/parse_data.ts";
import { type Listing, listingOf } from "./listing.ts";
import type { Entry } from "./registry.ts";

/**
 * An argument that several tools share is described in the first of them. What a model does not get wrong is left out:
 * the call is checked against it all the same.
 */
export function toolList(entries: Entry[]): Listing[] {
  const described = new Set<string>();
  function shorten(key: string, value: unknown): unknown {
    if (goesWithoutSaying(key, value)) return undefined;
    if (!isRecord(value) || typeof value.description !== "string") return value;
    const { description, ...rest } = value;
    const said = `${key}: ${description}`, isRepeated = described.has(said);
    described.add(said);
    return isRepeated ? rest : value;
  }
  return entries.map((entry) => {
    const { inputSchema, annotations: { idempotentHint, ...hints }, ...listing } = listingOf(entry);
    return {
      ...listing,
      inputSchema: JSON.parse(JSON.stringify(inputSchema, shorten)),
      // False is the protocol's default.
      annotations: entry.tool.annotations?.idempotentHint === undefined ? hints : { ...hints, idempotentHint },
    };
  });
}

function goesWithoutSaying(key: string, value: unknown): boolean {
  if (key === "additionalProperties") return value === false || JSON.stringify(value) === "{}";
  return (key === "minimum" && value === 0) || (key === "maxLength" && typeof value === "number");
}
