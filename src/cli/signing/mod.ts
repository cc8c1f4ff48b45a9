import type { Command } from "../command.ts";

export const SIGNING_COMMANDS: Command[] = [];
