import type { Command } from "../command.ts";

export const EDITING_COMMANDS: Command[] = [];
