import { Failure, quote } from "../../base/failure.ts";
import { PII_CHOICES, PII_TYPES } from "../../model/pii_types.ts";
import { type Command, type ExitCode, PASSWORD_OPTION } from "../command.ts";
import type { ResultOf } from "../invocation.ts";
import { note } from "../messages.ts";
import { callOnPdf, pageArguments, PAGES_OPTION } from "./input.ts";
import { OCR_OPTIONS, ocrArguments } from "./seeing.ts";
import { safeText } from "./styled.ts";

type Found = ResultOf<"redact_pii">["data"];

function describeFinds({ counts, elsewhere }: Found): string[] {
  const found = Object.entries(counts).filter(([, count]) => count > 0).map(([type, count]) => `${count} ${type}`);
  if (found.length === 0) return [];
  const places = Map.groupBy(
    elsewhere,
    ({ where, page_index }) => page_index === undefined ? where : `${where} on page ${page_index + 1}`,
  );
  return [
    `Found ${found.join(", ")}. The PDF is unchanged; nextpdf redact removes them.`,
    ...places.size > 0 ? ["Of those, the printed text does not show:"] : [],
    ...[...places].map(([place, all]) => `  ${place}: ${all.map(({ type, count }) => `${count} ${type}`).join(", ")}`),
  ];
}

export const pii: Command = {
  name: "pii",
  summary: "Print a PDF's text with personal data masked",
  operands: ["IN.pdf"],
  details: "Exits 1 if any is found, also in comments, form fields, links or metadata. Names and postal addresses\n" +
    "cannot be found. The PDF is not changed: nextpdf redact removes data from it.",
  options: {
    types: {
      value: "LIST",
      multiple: true,
      choices: PII_CHOICES,
      help: `Only these, with commas: ${PII_TYPES.join(", ")}`,
    },
    ...PAGES_OPTION,
    ...OCR_OPTIONS,
    ...PASSWORD_OPTION,
  },
  examples: ["nextpdf pii letter.pdf", "nextpdf pii letter.pdf --types email,phone --json"],
  async run(cli): Promise<ExitCode> {
    const types = cli.has("types") ? cli.values("types") : ["all"];
    const result = await callOnPdf(cli, "redact_pii", { ...pageArguments(cli), ...ocrArguments(cli), types });
    const found = result.data, { counts } = found;
    // A script must not take a scan for nothing as a clean one.
    if (Object.keys(counts).length === 0) {
      throw new Failure(
        `--types ${quote(cli.values("types").join())} names no known type`,
        `choose from ${PII_TYPES.join(", ")}`,
      );
    }
    await cli.report(result, () => safeText(found.redacted_text));
    if (!cli.has("json")) describeFinds(found).forEach(note);
    const unsought = PII_TYPES.filter((type) => !(type in counts));
    // It holds for every run, so it is no warning.
    note(
      `note: names and postal addresses cannot be found${
        unsought.length > 0 ? `; not looked for: ${unsought.join(", ")}` : ""
      }`,
    );
    return result.data.has_pii ? 1 : 0;
  },
};
