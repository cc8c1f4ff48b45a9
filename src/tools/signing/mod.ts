import type { Tool } from "../../executor/tool.ts";

export const SIGNING_TOOLS: Tool[] = [];
