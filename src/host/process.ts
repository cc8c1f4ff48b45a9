import { join } from "../base/path.ts";
import { HOME_FOLDER } from "./assets.ts";

export function commandLine(): string[] {
  return Deno.args;
}

export function exit(code: number): never {
  Deno.exit(code);
}

/** Tidies up before an interrupt ends the program, with the status that a shell would give it. */
export function onInterrupt(tidy: () => void): void {
  onSignal((status) => {
    tidy();
    exit(status);
  });
}

/** Resolves at the first interrupt. A second one ends the program at once. */
export function stopRequested(): Promise<void> {
  let count = 0;
  return new Promise((resolve) => onSignal((status) => ++count > 1 ? exit(status) : resolve()));
}

function onSignal(hear: (status: number) => void): void {
  for (const [signal, number] of [["SIGINT", 2], ["SIGTERM", 15]] as const) {
    if (signal !== "SIGTERM" || !isWindows()) Deno.addSignalListener(signal, () => hear(128 + number));
  }
}

export function residentBytes(): number {
  return Deno.memoryUsage().rss;
}

export function runtimeVersion(): string {
  return `Deno ${Deno.version.deno} (${Deno.build.target})`;
}

/** The file that an MCP host should start: the portable form's launcher, or else the executable itself. */
export function serverCommand(): string {
  const launcher = Deno.build.os === "windows" ? "nextpdf-mcp.cmd" : "nextpdf-mcp";
  return Deno.build.standalone === false ? join(HOME_FOLDER, launcher) : Deno.execPath();
}

export function isWindows(): boolean {
  return Deno.build.os === "windows";
}
