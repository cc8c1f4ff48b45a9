import * as z from "zod";
import { failureAt } from "../base/failure.ts";
import { RISKS } from "../base/risk.ts";
import { validate } from "../base/validate.ts";
import type { CONFIG_KEYS } from "./allowlist.ts";
import { absolutePath } from "./paths.ts";

/** Paths come out absolute: relative ones count from `base`. */
function settingsSchema(base: string) {
  const path = z.string().min(1).transform((value) => absolutePath(value, base));
  return z.strictObject(
    {
      temp_dir: path,
      read_dirs: z.array(path),
      host_roots: z.boolean(),
      enabled_tools: z.array(z.string()),
      risk_level_overrides: z.record(z.string(), z.enum(RISKS)),
      document_ttl: z.number().positive(),
      max_documents: z.int().positive(),
      approval: z.enum(["token", "elicit"]),
      font_dirs: z.array(path),
      ocr_dirs: z.array(path),
      signing_identities: z.record(z.string(), z.strictObject({ certificate: path.optional(), key: path })),
      trust_roots: z.array(path),
      tsa_url: z.url({ protocol: /^https?$/, error: "must be an http or https URL" }),
      network_timeout: z.number().positive(),
    } satisfies Record<typeof CONFIG_KEYS[number], z.ZodType>,
  ).partial();
}

export type Settings = z.output<ReturnType<typeof settingsSchema>>;

/** `origin` names the file, variable or option for a complaint. */
export function checkSettings(values: Record<string, unknown>, base: string, origin: string): Settings {
  try {
    return validate(settingsSchema(base), values, { noun: "configuration key" });
  } catch (error) {
    throw failureAt(origin, error);
  }
}
