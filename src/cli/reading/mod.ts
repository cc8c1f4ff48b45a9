import type { Command } from "../command.ts";

export const READING_COMMANDS: Command[] = [];
