import type { JsonSchema } from "../base/coerce.ts";
import { jsonSchemaOf } from "../base/validate.ts";
import type { Entry } from "./registry.ts";
import { type Annotations, outputArgumentOf } from "./tool.ts";

export const TOKEN_ARGUMENT = "_confirmation_token";

export interface Listing {
  name: string;
  description: string;
  inputSchema: JsonSchema & { type: "object" };
  annotations: Annotations;
}

/** A tool as a client sees it. */
export function listingOf({ tool, risk, schema }: Entry): Listing {
  const writes = outputArgumentOf(tool) !== undefined;
  const gated = writes || risk === "approval_required";
  const inputSchema = JSON.parse(JSON.stringify(jsonSchemaOf(schema()), withoutNoise));
  if (gated) inputSchema.properties[TOKEN_ARGUMENT] = { type: "string" };
  return {
    name: tool.name,
    description: [
      tool.description,
      risk === "review" && "Warn the person first.",
      gated && "Show a challenge to the person; never retry in a loop or invent a token.",
    ].filter(Boolean).join(" "),
    inputSchema,
    annotations: {
      ...tool.risk === "safe"
        ? { readOnlyHint: true }
        : { readOnlyHint: false, destructiveHint: writes, idempotentHint: false },
      openWorldHint: writes,
      ...tool.annotations,
    },
  };
}

/** Every byte of the listing is spent from the model's context, and these tell it nothing. */
function withoutNoise(key: string, value: unknown): unknown {
  const noise = key === "$schema" || key === "propertyNames" ||
    ((key === "minLength" || key === "minItems") && value === 1) ||
    (typeof value === "number" && Math.abs(value) === Number.MAX_SAFE_INTEGER);
  return noise ? undefined : value;
}
