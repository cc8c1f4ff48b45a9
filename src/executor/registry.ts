import * as z from "zod";
import { Failure, quote } from "../base/failure.ts";
import { nearest } from "../base/nearest.ts";
import { isAtLeast, type Risk } from "../base/risk.ts";
import type { Config } from "../host/config.ts";
import { type Preset, PRESETS, type Tool, type ToolStatus } from "./tool.ts";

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
  /** The tools that a list of names and presets stands for, enabled or not. `where` is for the error. */
  select(names: string[], where: string): Entry[];
}

/** Shared by all registries, so that an executor for one request costs next to nothing. */
const schemas = new WeakMap<Tool, z.ZodObject>();

function schemaOf(tool: Tool): z.ZodObject {
  if (!schemas.has(tool)) schemas.set(tool, z.strictObject(tool.input()));
  return schemas.get(tool)!;
}

export function createRegistry(
  tools: readonly Tool[],
  config: Pick<Config, "enabled_tools" | "risk_level_overrides">,
): Registry {
  const entries = new Map<string, Entry>(tools.map((tool) => [tool.name, {
    tool,
    risk: tool.risk,
    enabled: config.enabled_tools === undefined,
    schema: () => schemaOf(tool),
  }]));
  const named = (name: string, where = "", others: readonly string[] = []): Entry => {
    const entry = entries.get(name.replace(/^diagnostic\./, "diagnostic_"));
    if (entry) return entry;
    const guess = nearest(name, [...entries.keys(), ...others]);
    throw new Failure(`unknown tool ${quote(name)}${where}`, `did you mean ${guess}?`, "not_found");
  };
  const select = (names: string[], where: string): Entry[] =>
    names.flatMap((name) =>
      PRESETS.includes(name as Preset)
        ? [...entries.values()].filter(({ tool }) => tool.presets?.includes(name as Preset))
        : named(name, ` in ${where}`, PRESETS)
    );

  const warnings: string[] = [];
  for (const entry of select(config.enabled_tools ?? [], "enabled_tools")) entry.enabled = true;
  for (const [name, risk] of Object.entries(config.risk_level_overrides)) {
    const entry = named(name, " in risk_level_overrides");
    if (isAtLeast(risk, entry.risk)) entry.risk = risk;
    else warnings.push(`risk_level_overrides cannot lower ${name} from ${entry.risk} to ${risk}; ignored`);
  }

  return {
    enabled: [...entries.values()].filter((entry) => entry.enabled),
    warnings,
    select,
    statuses: () =>
      [...entries.values()].map(({ tool: { name, tier }, risk, enabled }) => (
        { name, tier, risk, status: enabled ? "available" : "disabled" }
      )),
    find(name: string): Entry {
      const entry = named(name);
      if (entry.enabled) return entry;
      throw new Failure(
        `the tool ${entry.tool.name} is disabled`,
        "the operator can add it to enabled_tools",
        "denied",
      );
    },
  };
}
