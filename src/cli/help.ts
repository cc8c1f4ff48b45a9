import { VERSION } from "../base/version.ts";
import { optionsOf } from "./arguments.ts";
import type { Usage } from "./command.ts";

const EXAMPLES = [
  "nextpdf create report.md -o report.pdf",
  "nextpdf create invoice.md --each orders.csv -o 'out/{{ id }}.pdf'",
  "nextpdf sign report.pdf --cert me.crt --key me.key -o signed.pdf",
  "nextpdf text signed.pdf",
  "nextpdf mcp --print-config --dir ~/Documents",
];

export function programHelp(commands: readonly Usage[]): string {
  return [
    `nextpdf ${VERSION}: create, read, compare, fill, redact and sign PDFs`,
    "Usage: nextpdf COMMAND [OPTIONS]    (with no command and no terminal, it serves MCP)",
    `Commands:\n${columns(commands.map(({ name, summary }) => [name, summary]))}`,
    examples(EXAMPLES),
    "Exit status: 0 done, 1 the check said no, 2 it could not be done. - is stdin or stdout.\n" +
    "See nextpdf COMMAND --help for more, and nextpdf --version.\n",
  ].join("\n\n");
}

export function commandHelp(command: Usage): string {
  const options = Object.entries(optionsOf(command)).map(([name, { short, value, help }]) => [
    `${short ? `-${short}, ` : "    "}--${name}${value ? ` ${value}` : ""}`,
    help,
  ]);
  return [
    command.summary,
    `Usage: ${usageOf(command)}`,
    ...command.details ? [command.details] : [],
    `Options:\n${columns(options)}`,
    `${examples(command.examples)}\n`,
  ].join("\n\n");
}

export function usageOf({ name, operands }: Usage): string {
  return ["nextpdf", name, ...operands, "[OPTIONS]"].join(" ");
}

function examples(lines: string[]): string {
  return ["Examples:", ...lines].join("\n  ");
}

function columns(rows: string[][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}
