import { commandLine, exit } from "./src/host/process.ts";
import { sendConsoleToStderr } from "./src/host/stdio.ts";
import { workerRole } from "./src/host/workers.ts";

sendConsoleToStderr();

if (workerRole() === "read") await import("./src/read/worker.ts");
else {
  const [{ run }, { allCommands }, { TOOLS }] = await Promise.all([
    import("./src/cli/run.ts"),
    import("./src/cli/commands.ts"),
    import("./src/tools/tiers.ts"),
  ]);
  const commands = allCommands(async (tools, config) => (await import("./src/mcp/serve.ts")).serve(tools, config));
  exit(await run(commandLine(), commands, TOOLS));
}
