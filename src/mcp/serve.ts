import { StrictFailure } from "../base/failure.ts";
import { VERSION } from "../base/version.ts";
import type { Tool } from "../executor/tool.ts";
import { preparedText } from "../host/assets.ts";
import type { Config } from "../host/config.ts";
import { confine } from "../host/confine.ts";
import { stdinChunks, writeStderr, writeStdout } from "../host/stdio.ts";
import type { Connection } from "./connection.ts";
import { answerOpening, type Recording } from "./opening.ts";

/** Serves MCP on stdio until stdin closes and every call has been answered. */
export async function serve(tools: () => Promise<readonly Tool[]>, config: Config, strict: boolean): Promise<void> {
  const narrow = confine(config);
  const connect = async (): Promise<Connection> => {
    const [{ Connection }, known] = await Promise.all([import("./connection.ts"), tools()]);
    return new Connection(known, config, { narrow, strict });
  };
  const announce = (count: number): void =>
    writeStderr(`nextpdf ${VERSION}: serving ${count} tools on stdio; writing under ${config.temp_dir}\n`);

  const recording = recordingFor(config);
  if (recording) {
    announce(recording.toolCount);
    const rest = await answerOpening(recording, stdinChunks(), writeStdout);
    if (rest) await (await connect()).serve(rest.input, writeStdout, rest.answered);
    return;
  }
  const connection = await connect();
  const { enabled, warnings } = connection.registry;
  for (const warning of warnings) writeStderr(`nextpdf: warning: ${warning}\n`);
  if (strict && warnings.length > 0) throw new StrictFailure(warnings.length);
  announce(enabled.length);
  await connection.serve(stdinChunks(), writeStdout);
}

/** The recording is of a server with every tool, each at its own risk. */
function recordingFor({ enabled_tools, risk_level_overrides }: Config): Recording | undefined {
  if (enabled_tools || Object.keys(risk_level_overrides).length > 0) return undefined;
  const text = preparedText("opening.json");
  return text && JSON.parse(text);
}
