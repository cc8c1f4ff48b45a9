import { plural, printable } from "../../base/printable.ts";
import { type Command, type ExitCode, PASSWORD_OPTION } from "../command.ts";
import { styled } from "./styled.ts";

type Facts = Record<string, unknown>;

/** Too long to read as lists; --json has them. */
const COUNTED = ["images", "links", "comments"];
const LEFT_OUT = ["truncated", "warnings", "image_count", "comment_count", "encryption", "metadata"];

function inWords(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.join(" ") || "none";
  if (typeof value !== "object" || value === null) return String(value);
  return Object.entries(value).filter(([, inner]) => inner !== undefined)
    .map(([key, inner], i) => i === 0 ? inWords(inner) : `${key.replaceAll("_", " ")} ${inWords(inner)}`).join(", ");
}

function pageSizes(pages: Facts[]): string[] {
  const sizes = Map.groupBy(pages, ({ width, height }) => `${width} x ${height} mm`);
  return [...sizes].map(([size, alike]) => `${size} (${plural(alike.length, "page")})`);
}

/** On several lines, since it is what an invoice is opened for. */
function invoiceLines({ seller, buyer, totals, ...rest }: Facts): Facts {
  const { currency, ...amounts } = totals as Facts;
  const sums = Object.entries(amounts).flatMap(([name, amount]) => amount ? `${name} ${amount} ${currency}` : []);
  const [from, to] = [seller, buyer].map((party) => Object.values(party as Facts).filter(Boolean).join(", "));
  return { invoice: rest, seller: from, buyer: to, totals: sums.join(", ") };
}

function describe({ invoice, ...facts }: Facts): string[] {
  const outline = (facts.outline as { title: string; level: number; page?: number }[])
    .map(({ title, level, page }) => `${"  ".repeat(Math.min(level, 10) - 1)}${title}${page ? ` (page ${page})` : ""}`);
  const shown = {
    ...facts.metadata as Facts,
    ...facts,
    encrypted: facts.encryption ?? false,
    pages: pageSizes(facts.pages as Facts[]),
    outline,
    ...invoice ? invoiceLines(invoice as Facts) : {},
    hidden_text: (facts.hidden_text as Facts[]).map(({ page, reason, text }) => `page ${page}, ${reason}: ${text}`),
  };
  return Object.entries(shown).filter(([key]) => !LEFT_OUT.includes(key)).flatMap(([key, value]) => {
    const items = COUNTED.includes(key)
      ? [(value as unknown[]).length]
      : Array.isArray(value) && value.length > 0
      ? value
      : [value];
    const label = `${key.replaceAll("_", " ")}:`;
    return items.map((item, i) => styled("bold", (i === 0 ? label : "").padEnd(19)) + printable(inWords(item)));
  });
}

export const inspect: Command = {
  name: "inspect",
  summary: "Describe a PDF: metadata, pages, fonts, signatures, scripts, hidden text and damage",
  operands: ["IN.pdf"],
  details: "Joins parse_pdf, diagnostic_inspect and diagnostic_verify. Exits 1 if the file opens but is damaged.",
  options: PASSWORD_OPTION,
  examples: ["nextpdf inspect report.pdf", "nextpdf inspect report.pdf --json"],
  run: (cli) =>
    cli.withPassword(async (password): Promise<ExitCode> => {
      const input = { source: cli.operands[0], password }, unpaged = { ...input, max_results: 0 };
      const data = {
        ...(await cli.call("parse_pdf", unpaged)).data,
        ...(await cli.call("diagnostic_inspect", unpaged)).data,
        ...(await cli.call("diagnostic_verify", input)).data,
      };
      await cli.report({ data, warnings: [] }, () => describe(data));
      return data.valid ? 0 : 1;
    }),
};
