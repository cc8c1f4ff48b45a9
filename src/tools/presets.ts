import type { Preset, Tool } from "../executor/tool.ts";
import { AUDITING_TOOLS } from "./auditing/mod.ts";
import { BUILDING_TOOLS } from "./building/mod.ts";
import { EDITING_TOOLS } from "./editing/mod.ts";
import { READING_TOOLS } from "./reading/mod.ts";
import { SIGNING_TOOLS } from "./signing/mod.ts";

const DIAGNOSTICS = ["diagnostic_doctor", "diagnostic_capabilities"];
const FINISHING = ["render_page", "output_pdf", "close_document"];

/** Each preset is a family of tools, with those from other families that its work cannot do without. */
const MEMBERS: Record<Preset, { family: readonly Tool[]; besides: string[] }> = {
  read: { family: [...READING_TOOLS, ...AUDITING_TOOLS], besides: ["verify_signatures", "ltv_health_check"] },
  create: { family: BUILDING_TOOLS, besides: FINISHING },
  edit: { family: EDITING_TOOLS, besides: [...FINISHING, "parse_pdf", "search_pdf", "extract_form_data"] },
  sign: { family: SIGNING_TOOLS, besides: FINISHING },
};

export function presetsOf(tool: Tool): Preset[] {
  return (Object.keys(MEMBERS) as Preset[]).filter((preset) =>
    MEMBERS[preset].family.includes(tool) || [...MEMBERS[preset].besides, ...DIAGNOSTICS].includes(tool.name)
  );
}
