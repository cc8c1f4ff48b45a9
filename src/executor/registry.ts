import * as z from "zod";
import { Failure, quote } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import { nearest } from "../base/nearest.ts";
import { isAtLeast, type Risk } from "../base/risk.ts";
import type { Config } from "../host/config.ts";
import type { Tool, ToolStatus } from "./tool.ts";

/** A tool as the configuration leaves it. */
export interface Entry {
  tool: Tool;
  risk: Risk;
  enabled: boolean;
  schema(): z.ZodObject;
}

export interface Registry {
  enabled: Entry[];
  /** What the configuration asked for and did not get. */
  warnings: string[];
  statuses(): ToolStatus[];
  find(name: string): Entry;
}

export function createRegistry(
  tools: readonly Tool[],
  config: Pick<Config, "enabled_tools" | "risk_level_overrides">,
): Registry {
  const entries = new Map<string, Entry>(tools.map((tool) => [tool.name, {
    tool,
    risk: tool.risk,
    enabled: config.enabled_tools === undefined,
    schema: lazy(() => z.strictObject(tool.input())),
  }]));
  const named = (name: string, where = ""): Entry => {
    const entry = entries.get(name.replace(/^diagnostic\./, "diagnostic_"));
    if (entry) return entry;
    throw new Failure(`unknown tool ${quote(name)}${where}`, `did you mean ${nearest(name, entries.keys())}?`);
  };

  const warnings: string[] = [];
  for (const name of config.enabled_tools ?? []) named(name, " in enabled_tools").enabled = true;
  for (const [name, risk] of Object.entries(config.risk_level_overrides)) {
    const entry = named(name, " in risk_level_overrides");
    if (isAtLeast(risk, entry.risk)) entry.risk = risk;
    else warnings.push(`risk_level_overrides cannot lower ${name} from ${entry.risk} to ${risk}; ignored`);
  }

  return {
    enabled: [...entries.values()].filter((entry) => entry.enabled),
    warnings,
    statuses: () =>
      [...entries.values()].map(({ tool: { name, tier }, risk, enabled }) => (
        { name, tier, risk, status: enabled ? "available" : "disabled" }
      )),
    find(name: string): Entry {
      const entry = named(name);
      if (entry.enabled) return entry;
      throw new Failure(`the tool ${entry.tool.name} is disabled`, "the operator can add it to enabled_tools");
    },
  };
}
