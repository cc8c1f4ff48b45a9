import * as z from "zod";
import type { JsonSchema } from "../base/coerce.ts";
import { jsonSchemaOf } from "../base/validate.ts";
import type { Entry } from "./registry.ts";
import { type Annotations, outputArgumentOf, TIERS, type Tool } from "./tool.ts";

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
      gated && "Show a challenge to the person; never loop or invent a token.",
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

/** What the tool declares, and what the executor adds. A later version may add fields. */
export function resultSchemaOf(tool: Tool): z.ZodObject {
  const saved = { document_id: z.string(), file_path: z.string(), file_size: z.int() };
  const file = z.looseObject({ path: z.string(), file_size: z.int() });
  return z.looseObject({
    ..."file_path" in tool.input() && z.object(saved).partial().shape,
    ..."output_dir" in tool.input() && { output_dir: z.string(), file_count: z.int(), files: z.array(file) },
    ...tool.makesDraft && { document_id: z.string().optional() },
    ...tool.result?.(),
    warnings: z.array(z.string()).optional(),
  });
}

export function countsOf(enabled: Entry[]): { tiers: Record<string, number>; tool_count: number } {
  const tiers = TIERS.map((tier) => [tier, enabled.filter(({ tool }) => tool.tier === tier).length]);
  return { tiers: Object.fromEntries(tiers), tool_count: enabled.length };
}

/** Every byte of the listing is spent from the model's context, and these tell it nothing. */
function withoutNoise(key: string, value: unknown): unknown {
  const noise = key === "$schema" || key === "propertyNames" ||
    (key === "additionalProperties" && JSON.stringify(value) === "{}") ||
    ((key === "minLength" || key === "minItems") && value === 1) ||
    (typeof value === "number" && Math.abs(value) === Number.MAX_SAFE_INTEGER);
  return noise ? undefined : value;
}
