import { Failure } from "../base/failure.ts";
import { printable } from "../base/printable.ts";
import { environment } from "../host/environment.ts";
import type { Command, Option } from "./command.ts";
import type { Invocation } from "./invocation.ts";

export const KEYS_OPTION: Record<string, Option> = {
  keys: { value: "FILE", help: "The file of API keys (or set NEXTPDF_API_KEYS_FILE)" },
};

export function keysFile(cli: Invocation): string {
  const path = cli.value("keys") ?? environment("NEXTPDF_API_KEYS_FILE");
  if (path) return path;
  throw new Failure(
    "no file of API keys is named",
    "pass --keys FILE, or set NEXTPDF_API_KEYS_FILE; nextpdf api-key --keys FILE makes one",
  );
}

export const apiKey: Command = {
  name: "api-key",
  summary: "Make, list or revoke the API keys of nextpdf-net serve",
  operands: [],
  details: "A new key is printed once; only its hash is stored. A running server follows the file without a restart.",
  options: {
    ...KEYS_OPTION,
    name: { value: "TEXT", help: "What the new key is for" },
    tools: { value: "LIST", multiple: true, help: "Limit it to these tools and presets (read, create, edit, sign)" },
    revoke: { value: "ID", help: "Revoke the key with this id, the 8 characters after npk_live_" },
    list: { help: "List the keys' ids, names and limits" },
  },
  examples: [
    "nextpdf api-key --keys keys.jsonl --name billing --tools create",
    "nextpdf api-key --keys keys.jsonl --revoke 3fa85f64",
  ],
  async run(cli): Promise<void> {
    const { addKey, readKeys, revokeKey } = await import("../service/api_keys.ts");
    const path = keysFile(cli);
    const report = (data: Record<string, unknown>, lines: string[]): Promise<void> =>
      cli.report({ data, warnings: [] }, () => lines);
    if ([cli.has("list"), cli.has("revoke"), cli.has("name") || cli.has("tools")].filter(Boolean).length > 1) {
      throw new Failure("api-key does one thing at a time", "make a key, or give --list, or give --revoke");
    }

    if (cli.has("list")) {
      const keys = [...readKeys(path).values()].map(({ sha256: _, ...key }) => key);
      const lines = keys.map(({ id, revoked, tools, name = "" }) =>
        printable(`${id}  ${revoked ? "revoked" : "active "}  ${tools?.join(",") ?? "all tools"}  ${name}`).trimEnd()
      );
      return await report({ keys }, lines);
    }
    if (cli.has("revoke")) {
      revokeKey(path, cli.value("revoke")!);
      return await report({ id: cli.value("revoke"), revoked: true }, []);
    }
    const tools = cli.has("tools") ? cli.values("tools").flatMap((list) => list.trim().split(/\s*,\s*/)) : undefined;
    if (tools) (await cli.executor()).registry.select(tools, "--tools");
    const made = addKey(path, { name: cli.value("name"), tools });
    await report(made, [made.key]);
  },
};
