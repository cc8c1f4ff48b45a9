import type { Config } from "./src/host/config.ts";
import { commandLine, exit } from "./src/host/process.ts";
import { sendConsoleToStderr } from "./src/host/stdio.ts";
import { workerRole } from "./src/host/workers.ts";

sendConsoleToStderr();
// No stack is ever shown, and collecting one is most of the cost of asking whether a file exists.
Error.stackTraceLimit = 0;

const role = workerRole();
if (role === "read") await import("./src/read/worker.ts");
else if (role === "ocr") await import("./src/ocr/worker.ts");
else {
  const { TOOLS } = await import("./src/tools/tiers.ts");
  if (role === "each") (await import("./src/cli/building/each_thread.ts")).serveBatch(TOOLS);
  else if (role === "service") (await import("./src/service/worker.ts")).serveTasks(TOOLS);
  else {
    const { run } = await import("./src/cli/run.ts");
    const serve = async (config: Config, strict: boolean): Promise<void> =>
      (await import("./src/mcp/serve.ts")).serve(TOOLS, config, strict);
    exit(await run(commandLine(), TOOLS, serve));
  }
}
