import { Failure } from "../base/failure.ts";
import { type Config, loadConfig } from "../host/config.ts";
import { fileInfo } from "../host/files.ts";
import { type HostEntry, hostEntry } from "../host/host_entry.ts";
import { absolutePath, isGranted } from "../host/paths.ts";
import { isWindows, serverCommand } from "../host/process.ts";
import { writeStdout } from "../host/stdio.ts";
import type { ParsedArguments } from "./arguments.ts";
import type { Usage } from "./command.ts";

/** The server is the other front end, so the entry point hands it in. */
export type Serve = (config: Config, strict: boolean) => Promise<void>;

/** It is no `Command`, since a host waits for its first answer, and an `Invocation` loads every tool. */
export const MCP_USAGE: Usage = {
  name: "mcp",
  summary: "Serve the Model Context Protocol on stdin and stdout",
  operands: ["[FOLDER...]"],
  details: "The server may read the folder that it starts in and the host's roots, and writes under temp_dir.\n" +
    "Given FOLDERs, it reads those instead, writes in nextpdf-mcp within the first, and looks for no nextpdf-mcp.yaml.\n" +
    "They must lie under the folder that it starts in.\n" +
    "With --strict, a call that has a warning fails instead, and changes nothing.",
  options: {
    "print-config": { help: "Print an entry for an MCP host's configuration, and stop" },
    dir: { value: "FOLDER", help: "With --print-config: the folder to start in (default: this one)" },
  },
  examples: ["nextpdf mcp --config=nextpdf-mcp.yaml", "nextpdf mcp --print-config --dir ~/Documents"],
};

export async function runServer({ operands, options }: ParsedArguments, serve: Serve): Promise<void> {
  const [config, strict] = [options.get("config")?.[0], options.has("strict")];
  if (options.has("print-config")) {
    if (operands.length > 0) throw new Failure("--print-config takes no FOLDER", "name the folder with --dir");
    const entry = entryFor(absolutePath(options.get("dir")?.[0] ?? "."), config, strict);
    return await writeStdout(`${JSON.stringify({ mcpServers: { nextpdf: entry } }, null, 2)}\n`);
  }
  if (options.has("dir")) {
    throw new Failure("--dir only goes with --print-config", "the server is given a folder by starting it there");
  }
  await serve(await loadConfig(config, "server", operands), strict);
}

function entryFor(folder: string, config: string | undefined, strict: boolean): HostEntry {
  if (isGranted("read", folder) && !fileInfo(folder)?.isDirectory) throw new Failure(`${folder} is not a folder`);
  return hostEntry(
    folder,
    [serverCommand(), "mcp", ...config ? [`--config=${absolutePath(config)}`] : [], ...strict ? ["--strict"] : []],
    isWindows(),
  );
}
