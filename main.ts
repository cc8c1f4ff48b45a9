import type { Serve } from "./src/cli/mcp.ts";
import { run } from "./src/cli/run.ts";
import type { Tool } from "./src/executor/tool.ts";
import { commandLine, exit } from "./src/host/process.ts";
import { sendConsoleToStderr } from "./src/host/stdio.ts";
import { workerRole } from "./src/host/workers.ts";

sendConsoleToStderr();
// No stack is ever shown, and collecting one is most of the cost of asking whether a file exists.
Error.stackTraceLimit = 0;

const tools = async (): Promise<readonly Tool[]> => (await import("./src/tools/tiers.ts")).TOOLS;

const role = workerRole();
if (role === "read") await import("./src/read/worker.ts");
else if (role === "ocr") await import("./src/ocr/worker.ts");
else if (role === "each") (await import("./src/cli/building/each_thread.ts")).serveBatch(await tools());
else if (role === "service") (await import("./src/service/worker.ts")).serveTasks(await tools());
else {
  const serve: Serve = async (config, strict) => (await import("./src/mcp/serve.ts")).serve(tools, config, strict);
  exit(await run(commandLine(), { tools, serve }));
}
