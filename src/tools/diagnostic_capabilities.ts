import { LIMITS } from "../base/limits.ts";
import { VERSION } from "../base/version.ts";
import { defineTool } from "../executor/tool.ts";

export const diagnosticCapabilities = defineTool({
  name: "diagnostic_capabilities",
  tier: "core",
  risk: "safe",
  description: "List the tools with tier and risk, and the fonts, signing algorithms, identities and limits.",
  input: {},
  run(_args, { config, status }) {
    return {
      data: {
        version: VERSION,
        tools: status().tools,
        signing_identities: Object.keys(config.signing_identities),
        limits: { ...LIMITS },
      },
    };
  },
});
