import * as z from "zod";
import { LIMITS } from "../base/limits.ts";
import { SIGNING_ALGORITHMS } from "../base/signing_algorithms.ts";
import { VERSION } from "../base/version.ts";
import { listOf, strings } from "../executor/result_fields.ts";
import { defineTool } from "../executor/tool.ts";

export const diagnosticCapabilities = defineTool({
  name: "diagnostic_capabilities",
  tier: "core",
  risk: "safe",
  description: "List tools, fonts, signing algorithms, identities and limits.",
  input: () => ({}),
  result: () => ({
    version: z.string(),
    tools: listOf({ name: z.string(), tier: z.string(), risk: z.string(), status: z.string() }),
    fonts: strings(),
    algorithms: strings(),
    signing_identities: strings(),
    limits: z.record(z.string(), z.number()),
  }),
  async run(_args, { config, status }) {
    const { familyNames } = await import("../fonts/families.ts");
    return {
      data: {
        version: VERSION,
        tools: status().tools,
        fonts: familyNames(config.font_dirs),
        algorithms: SIGNING_ALGORITHMS,
        signing_identities: Object.keys(config.signing_identities),
        limits: { ...LIMITS },
      },
    };
  },
});
