import { LIMITS } from "../base/limits.ts";
import { SIGNING_ALGORITHMS } from "../base/signing_algorithms.ts";
import { VERSION } from "../base/version.ts";
import { defineTool } from "../executor/tool.ts";

export const diagnosticCapabilities = defineTool({
  name: "diagnostic_capabilities",
  tier: "core",
  risk: "safe",
  description: "List the tools with tier and risk, and the fonts, signing algorithms, identities and limits.",
  input: () => ({}),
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
