// Writes the two reference pages from the definitions that the program itself uses. A test holds them current.
import { join } from "node:path";
import type { JsonSchema } from "../src/base/coerce.ts";
import { COMMON_OPTIONS, type Option } from "../src/cli/command.ts";
import { COMMANDS } from "../src/cli/commands.ts";
import { usageOf } from "../src/cli/help.ts";
import { listingOf, TOKEN_ARGUMENT } from "../src/executor/listing.ts";
import { createRegistry } from "../src/executor/registry.ts";
import { TOOLS } from "../src/tools/tiers.ts";
import { ROOT } from "./build.ts";

const GENERATED = "<!-- Written by `deno task docs`; change the source, not this page. -->";

function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replace(/[|<]/g, "\\$&")).join(" | ")} |`;
  return rows.length ? [head, head.map(() => "---"), ...rows].map(line).join("\n") : "";
}

function typeOf(schema: JsonSchema): string {
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(", ");
  if (schema.items) return `list of ${typeOf(schema.items as JsonSchema)}`;
  if (schema.properties) return `{${Object.keys(schema.properties).join(", ")}}`;
  return [schema.type].flat().join(" or ");
}

function toolsPage(): string[] {
  const sections = createRegistry(TOOLS, { risk_level_overrides: {} }).enabled.flatMap((entry) => {
    const { properties = {}, required = [] } = listingOf(entry).inputSchema;
    const rows = Object.entries(properties as Record<string, JsonSchema>).filter(([name]) => name !== TOKEN_ARGUMENT);
    return [
      `## ${entry.tool.name}`,
      `${entry.tool.description.replace(/[\\<]/g, "\\$&")} Tier: ${entry.tool.tier}. Risk: \`${entry.risk}\`.`,
      table(
        ["Argument", "Type", "Default", "Notes"],
        rows.map(([name, schema]) => [
          `\`${name}\``,
          typeOf(schema),
          required.includes(name)
            ? "required"
            : schema.default === undefined
            ? ""
            : `\`${JSON.stringify(schema.default)}\``,
          schema.description ?? "",
        ]),
      ),
    ];
  });
  return [
    "# Tools",
    GENERATED,
    "Lengths are millimetres from the top left, and font sizes are points. `position.page`, `current_page` and names that\n" +
    "end in `_index` count from 0; other page numbers count from 1. A PDF input is `document_id`, or else `source`: a\n" +
    "`data:` URI, a path, or base64. A call with `file_path` or `output_dir` needs [approval](security.md#approval). Any result may carry\n" +
    "`warnings`. Results and behaviour are described under [writing](writing.md), [reading](reading.md),\n" +
    "[editing](editing.md) and [signing](signing.md).",
    ...sections,
  ];
}

function optionTable(options: Record<string, Option>): string {
  return table(
    ["Option", "Meaning"],
    Object.entries(options).map(([name, { short, value, help }]) => [
      `\`${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}\``,
      help,
    ]),
  );
}

function commandsPage(): string[] {
  return [
    "# Commands",
    GENERATED,
    "`nextpdf` and `nextpdf-mcp` are one program. With no command it serves MCP, or prints its help on a terminal.",
    [
      "- The exit status is 0 for done, 1 when the check said no (files differ, a bad signature, personal data found), and 2\n  when it could not be done.",
      "- With `--strict` any warning gives status 1 and no output: no file is made or replaced, and stdout stays empty. The\n  files of a batch or a split wait until the last is made, so there are all or none.",
      "- `-` is stdin or stdout. A PDF is never printed on a terminal.",
      "- On a terminal a command asks for what is missing and shows progress. Without one it never waits.",
      "- Typing a command is its approval. Its paths answer to the [permission flags](security.md#files) alone.",
      "- Secrets come from a file, the environment or a prompt, never from an argument.",
    ].join("\n"),
    "Every command takes:",
    optionTable(COMMON_OPTIONS),
    ...COMMANDS.flatMap((command) => [
      `## ${command.name}`,
      `${command.summary}: \`${usageOf(command)}\``,
      command.details?.replace(/[<*]/g, "\\$&") ?? "",
      optionTable(command.options),
      ["```sh", ...command.examples, "```"].join("\n"),
    ]),
  ];
}

export const PAGES: Record<string, string> = Object.fromEntries(
  Object.entries({ "tools.md": toolsPage(), "commands.md": commandsPage() })
    .map(([name, parts]) => [join(ROOT, "docs", name), `${parts.filter(Boolean).join("\n\n")}\n`]),
);

if (import.meta.main) { for (const [path, text] of Object.entries(PAGES)) Deno.writeTextFileSync(path, text); }
