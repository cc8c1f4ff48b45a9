import { apiKey } from "./api_key.ts";
import { create } from "./building/create.ts";
import { call } from "./call.ts";
import type { Command } from "./command.ts";
import { completionsCommand } from "./completions.ts";
import { doctor } from "./doctor.ts";
import { EDITING_COMMANDS } from "./editing/mod.ts";
import { mcpCommand, type Serve } from "./mcp.ts";
import { READING_COMMANDS } from "./reading/mod.ts";
import { serveCommand } from "./serve.ts";
import { SIGNING_COMMANDS } from "./signing/mod.ts";

/** Every command, in the order of the help. */
export function allCommands(serve: Serve): Command[] {
  return [
    create,
    ...READING_COMMANDS,
    ...EDITING_COMMANDS,
    ...SIGNING_COMMANDS,
    mcpCommand(serve),
    serveCommand,
    apiKey,
    call,
    doctor,
    completionsCommand(() => allCommands(serve)),
  ];
}
