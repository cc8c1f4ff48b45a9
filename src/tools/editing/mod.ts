import type { Tool } from "../../executor/tool.ts";

export const EDITING_TOOLS: Tool[] = [];
