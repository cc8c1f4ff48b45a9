import { Failure, quote } from "../../base/failure.ts";
import { PII_TYPES } from "../../model/pii_types.ts";
import { type Command, type ExitCode, PASSWORD_OPTION } from "../command.ts";
import { note } from "../messages.ts";
import { callOnPdf, pageArguments, PAGES_OPTION } from "./input.ts";
import { safeText } from "./styled.ts";

export const pii: Command = {
  name: "pii",
  summary: "Print a PDF's text with personal data masked",
  operands: ["IN.pdf"],
  details: "Exits 1 if any is found. The PDF is not changed: nextpdf redact removes data from it.",
  options: {
    types: {
      value: "LIST",
      multiple: true,
      choices: PII_TYPES,
      help: `Only these, with commas: ${PII_TYPES.join(", ")}`,
    },
    ...PAGES_OPTION,
    ...PASSWORD_OPTION,
  },
  examples: ["nextpdf pii letter.pdf", "nextpdf pii letter.pdf --types email,phone --json"],
  async run(cli): Promise<ExitCode> {
    const result = await callOnPdf(cli, "redact_pii", { ...pageArguments(cli), types: cli.values("types") });
    const { counts, redacted_text } = result.data as { counts: Record<string, number>; redacted_text: string };
    // A script must not take a scan for nothing as a clean one.
    if (Object.keys(counts).length === 0) {
      throw new Failure(
        `--types ${quote(cli.values("types").join())} names no known type`,
        `choose from ${PII_TYPES.join(", ")}`,
      );
    }
    await cli.report(result, () => safeText(redacted_text));
    const found = Object.entries(counts).filter(([, count]) => count > 0).map(([type, count]) => `${count} ${type}`);
    if (found.length > 0 && !cli.has("json")) {
      note(`Found ${found.join(", ")}. The PDF is unchanged; nextpdf redact removes them.`);
    }
    return found.length > 0 ? 1 : 0;
  },
};
