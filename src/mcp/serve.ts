import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { StrictFailure } from "../base/failure.ts";
import { VERSION } from "../base/version.ts";
import { Executor } from "../executor/executor.ts";
import { serverPaths } from "../executor/path_policy.ts";
import type { Tool } from "../executor/tool.ts";
import type { Config } from "../host/config.ts";
import { confine } from "../host/confine.ts";
import { stdinChunks, writeStderr, writeStdout } from "../host/stdio.ts";
import { sizeOf } from "./results.ts";
import { Roots } from "./roots.ts";
import { createServer } from "./server.ts";
import { Tokens } from "./tokens.ts";
import { LineTransport } from "./transport.ts";

/** Serves MCP on stdio until stdin closes and every call has been answered. */
export async function serve(tools: readonly Tool[], config: Config, strict: boolean): Promise<void> {
  const roots = new Roots(config.host_roots, confine(config));
  const pathsFor = serverPaths(config);
  const executor = new Executor(tools, config, { paths: pathsFor({ roots: [] }), audit: true, strict, sizeOf });
  const { enabled, warnings } = executor.registry;
  for (const warning of warnings) writeStderr(`nextpdf: warning: ${warning}\n`);
  if (strict && warnings.length > 0) throw new StrictFailure(warnings.length);
  writeStderr(`nextpdf ${VERSION}: serving ${enabled.length} tools on stdio; writing under ${config.temp_dir}\n`);

  const transport = new LineTransport(writeStdout);
  serveStdio(() => createServer({ executor, tokens: new Tokens(), local: { transport, roots, pathsFor } }), {
    transport,
  });
  await transport.serve(stdinChunks());
}
