import * as z from "zod";
import { coerce, type JsonSchema } from "./coerce.ts";
import { Failure, quote } from "./failure.ts";
import { nearest } from "./nearest.ts";
import { checkNesting } from "./parse_data.ts";

interface Wording {
  /** What a key is called: "argument". */
  noun: string;
  /** Whether the value under this key must stay out of messages. */
  isSecret?(key: string): boolean;
  /** The rule of some standard that demands the value at this place. */
  requiredBy?(place: string): string | undefined;
}

// Compiling a parser costs more than it saves on a handful of keys. This holds for the MCP SDK's schemas too.
z.config({ jitless: true });

const jsonSchemas = new WeakMap<z.ZodType, JsonSchema>();
const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  number: "a number",
  object: "a map",
  record: "a map",
  string: "text",
};

export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  if (!jsonSchemas.has(schema)) jsonSchemas.set(schema, z.toJSONSchema(schema, { io: "input" }));
  return jsonSchemas.get(schema)!;
}

/** Reads `value` leniently and checks it strictly. The error names the place, the value and what is wanted. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown, wording: Wording): z.output<Schema> {
  checkNesting(value, "the input");
  const json = jsonSchemaOf(schema);
  const result = schema.safeParse(coerce(value, json), { reportInput: true });
  if (result.success) return result.data;
  const { issues } = result.error;
  // A misspelt key also leaves a required one missing; the misspelling is the cause.
  throw explain(issues.find((issue) => issue.code === "unrecognized_keys") ?? issues[0], json, wording);
}

function explain(issue: z.core.$ZodIssue, json: JsonSchema, wording: Wording): Failure {
  const place = issue.path.map((step) => typeof step === "number" ? `[${step}]` : `.${String(step)}`).join("").slice(1);
  if (issue.code === "unrecognized_keys") {
    const known = knownKeys(json, issue.path);
    return new Failure(
      `unknown ${wording.noun} ${quote(issue.keys[0])}${place && ` in ${place}`}`,
      known.length ? `did you mean ${nearest(issue.keys[0], known)}? Known: ${known.join(", ")}` : "it takes none",
    );
  }
  if (issue.code === "invalid_union") {
    const inner = issue.errors.flat().find((each) => each.path.length > 0 || each.code !== "invalid_type");
    if (inner) return explain({ ...inner, path: [...issue.path, ...inner.path] }, json, wording);
  }
  if (issue.input === undefined && issue.code !== "custom") {
    const rule = wording.requiredBy?.(place);
    return new Failure(`${place} is required${rule ? ` (${rule})` : ""}`);
  }
  const hidden = issue.path.some((step) => wording.isSecret?.(String(step))) || typeof issue.input === "object";
  return new Failure(`${place || "the input"} ${demand(issue)}${hidden ? "" : `, but is ${quote(issue.input)}`}`);
}

function demand(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case "invalid_union": {
      const types = issue.errors.flat().flatMap((each) =>
        each.code === "invalid_type" ? TYPE_NAMES[each.expected] : []
      );
      return `must be ${types.filter(Boolean).join(" or ")}`;
    }
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}`;
    case "too_small":
      if (issue.origin !== "number" && issue.minimum === 1) return "must not be empty";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${unitOf(issue.origin)}`;
    case "too_big":
      return `must be ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${unitOf(issue.origin)}`;
    default:
      return issue.message;
  }
}

function unitOf(origin: string): string {
  return origin === "string" ? " characters" : origin === "array" ? " items" : "";
}

function knownKeys(schema: JsonSchema, path: PropertyKey[]): string[] {
  if (schema.anyOf) return schema.anyOf.flatMap((choice) => knownKeys(choice, path));
  if (path.length === 0) return Object.keys(schema.properties ?? {});
  const inner = schema.items ?? schema.properties?.[String(path[0])] ?? schema.additionalProperties;
  return typeof inner === "object" ? knownKeys(inner as JsonSchema, path.slice(1)) : [];
}
