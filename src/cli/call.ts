import { Failure } from "../base/failure.ts";
import { toBase64 } from "../base/bytes.ts";
import { isRecord, parseJson } from "../base/parse_data.ts";
import { listingOf, TOKEN_ARGUMENT } from "../executor/listing.ts";
import { isSecretArgument, type Tool } from "../executor/tool.ts";
import { writeStdout } from "../host/stdio.ts";
import type { Command } from "./command.ts";
import { warn } from "./messages.ts";

export const call: Command = {
  name: "call",
  summary: "Call one MCP tool and print its result",
  operands: ["TOOL", "[ARGUMENTS_JSON]"],
  details: "With - the arguments are read from stdin, which keeps a key or a password out of the process list.\n" +
    "Documents live for one run, so give file_path to a tool that makes one.",
  options: {
    schema: { help: "Print the tool's description and input schema instead" },
    yes: { short: "y", help: "Sign without asking" },
  },
  examples: [
    "nextpdf call diagnostic_capabilities",
    `nextpdf call extract_text '{"source": "report.pdf", "page_end": 2}'`,
    "nextpdf call sign_pdf - < arguments.json",
  ],
  async run(cli): Promise<void> {
    const [name, json = "{}"] = cli.operands;
    const entry = (await cli.executor()).registry.find(name);
    if (cli.has("schema")) return await writeStdout(`${asJson(listingOf(entry))}\n`);

    const given = parseJson(json === "-" ? cli.readText("-") : json, "ARGUMENTS_JSON");
    if (!isRecord(given)) throw new Failure("ARGUMENTS_JSON must be an object", `such as '{"source": "a.pdf"}'`);
    const { [TOKEN_ARGUMENT]: _, ...args } = given;
    if (json !== "-") warnOfSecrets(entry.tool, args);
    if (typeof args.file_path === "string") cli.checkedOutput(args.file_path);

    const confirm = entry.tool.risk === "approval_required" && !cli.has("yes");
    const result = await cli.call(name, args, { confirm });
    const data = result.data ?? { text: result.text, ...result.png && { png: toBase64(result.png) } };
    await cli.report({ ...result, data }, () => result.data || result.png ? asJson(data) : result.text!);
  },
};

function asJson(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

function warnOfSecrets(tool: Tool, args: Record<string, unknown>): void {
  for (const key of Object.keys(args).filter((name) => isSecretArgument(tool, name))) {
    warn(`other users can see ${key} among a command's arguments; pass the JSON on stdin, with -`);
  }
}
