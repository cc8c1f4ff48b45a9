import type { Tool } from "../../executor/tool.ts";

export const READING_TOOLS: Tool[] = [];
