import type { Tool } from "../../executor/tool.ts";

export const BUILDING_TOOLS: Tool[] = [];
