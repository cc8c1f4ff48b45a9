import { type DataOf, TIERS, type Tool } from "../executor/tool.ts";
import { AUDITING_TOOLS } from "./auditing/mod.ts";
import { BUILDING_TOOLS } from "./building/mod.ts";
import { diagnosticCapabilities } from "./diagnostic_capabilities.ts";
import { diagnosticDoctor } from "./diagnostic_doctor.ts";
import { EDITING_TOOLS } from "./editing/mod.ts";
import { presetsOf } from "./presets.ts";
import { READING_TOOLS } from "./reading/mod.ts";
import { SIGNING_TOOLS } from "./signing/mod.ts";

const ALL = [
  ...BUILDING_TOOLS,
  ...READING_TOOLS,
  ...EDITING_TOOLS,
  ...SIGNING_TOOLS,
  ...AUDITING_TOOLS,
  diagnosticDoctor,
  diagnosticCapabilities,
];

type Known = typeof ALL[number];

/** What the named tool declares of its `data`; for any other name, nothing is known. */
export type DeclaredData<Name extends string> = Name extends Known["name"]
  ? DataOf<NonNullable<Extract<Known, { name: Name }>["fields"]>>
  : unknown;

/** Every tool, tier by tier, in a stable order. */
export const TOOLS: readonly Tool[] = TIERS.flatMap((tier) => ALL.filter((tool) => tool.tier === tier))
  .map((tool) => ({ ...tool, presets: presetsOf(tool) }));
