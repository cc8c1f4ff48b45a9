import { CONFORMANCES } from "../../model/conformance.ts";
import { plural, printable } from "../../base/printable.ts";
import { type Command, type ExitCode, PASSWORD_OPTION } from "../command.ts";
import type { ResultOf } from "../invocation.ts";
import { callOnPdf } from "./input.ts";
import { styled } from "./styled.ts";

type Report = ResultOf<"compliance_check">["data"];

function describe({ standard, passed, failed_rules, passed_rules, not_checked }: Report): string[] {
  const tried = plural(failed_rules.length + passed_rules.length, "rule");
  return [
    ...failed_rules.flatMap(({ clause, requires, places, count, fix }) => [
      `${styled("red", "fails")} ${clause}: ${requires}`,
      ...places.map((place) => `  ${printable(place)}`),
      ...count > places.length ? [`  and ${count - places.length} more`] : [],
      `  fix: ${fix}`,
    ]),
    styled(
      "bold",
      `${standard}: ${passed ? `passes the ${tried} that were checked` : `fails ${failed_rules.length} of ${tried}`}.`,
    ),
    "Not checked:",
    ...not_checked.map((each) => `  ${each}`),
  ];
}

export const validate: Command = {
  name: "validate",
  summary: "Check a PDF against PDF/A or PDF/UA",
  operands: ["IN.pdf"],
  details: "Exits 1 if a rule fails. It checks most of the rules that files break, and names those that it does not.",
  options: { standard: { value: "NAME", help: CONFORMANCES.join(", "), choices: CONFORMANCES }, ...PASSWORD_OPTION },
  examples: ["nextpdf validate report.pdf --standard pdfa-4"],
  async run(cli): Promise<ExitCode> {
    // As people write it: PDF/A-2b, pdfa2b, UA-1.
    const typed = cli.required("standard", "Standard");
    const standard = typed.toLowerCase().replace(/^(?:pdf)?[/ -]?(a|ua)[ -]?(?=\d)/, "pdf$1-");
    const result = await callOnPdf(cli, "compliance_check", { standard });
    const report = result.data;
    await cli.report(result, () => describe(report));
    return report.passed ? 0 : 1;
  },
};
