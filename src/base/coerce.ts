import type * as z from "zod";
import { isRecord } from "./parse_data.ts";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/**
 * Reads a value as the schema means it. Hosts send numbers, booleans, lists and maps as JSON strings, and null for
 * "not given"; people type another letter case, or one item where a list is wanted. What does not fit is left as is.
 */
export function coerce(value: unknown, schema: JsonSchema): unknown {
  const choices = schema.anyOf ?? (Array.isArray(schema.type) ? schema.type.map((type) => ({ type })) : [schema]);
  const choice = (type: string): JsonSchema | undefined =>
    choices.find((each) => each.type === type || (type === "number" && each.type === "integer"));

  if (typeof value === "string") {
    const meant = meaningOf(value, choice);
    if (typeof meant !== "string") return coerce(meant, schema);
    const options = choice("string")?.enum;
    if (options) return options.find((option) => fold(String(option)) === fold(meant)) ?? meant;
  }
  const [list, map] = [choice("array"), choice("object")];
  const item = isRecord(list?.items) ? list.items as JsonSchema : {};
  if (Array.isArray(value)) return list ? value.map((each) => coerce(each, item)) : value;
  if (isRecord(value) && map) return coerceEntries(value, map);
  if (value === null || choice(typeof value)) return value;
  if (typeof value !== "object" && choice("string")) return coerce(String(value), schema);
  return list ? [coerce(value, item)] : value;
}

function meaningOf(text: string, choice: (type: string) => JsonSchema | undefined): unknown {
  const [wantsList, wantsMap] = [choice("array"), choice("object")];
  if ((wantsList && /^\s*\[/.test(text)) || (wantsMap && /^\s*\{/.test(text))) {
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  }
  if (choice("string")) return text;
  if (choice("number") && /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i.test(text)) return Number(text);
  if (choice("boolean") && /^\s*(true|false|yes|no)\s*$/i.test(text)) return /true|yes/i.test(text);
  return text;
}

function coerceEntries(map: Record<string, unknown>, { properties = {}, additionalProperties }: JsonSchema): unknown {
  return Object.fromEntries(
    Object.entries(map).flatMap(([key, value]) => {
      const declared = Object.hasOwn(properties, key);
      if (declared && value == null) return [];
      const schema = declared ? properties[key] : additionalProperties;
      return [[key, isRecord(schema) ? coerce(value, schema as JsonSchema) : value]];
    }),
  );
}

function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_/-]/g, "");
}
