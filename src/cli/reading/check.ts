import { Failure, quote } from "../../base/failure.ts";
import { printable } from "../../base/printable.ts";
import { type Command, type ExitCode, PASSWORD_OPTION } from "../command.ts";
import type { ResultOf } from "../invocation.ts";
import { callOnPdf } from "./input.ts";
import { styled } from "./styled.ts";

type Report = ResultOf<"check_accessibility">["data"];

function describe({ score, issues, note }: Report): string[] {
  const lines = [...Map.groupBy(issues, (issue) => issue.fix)].flatMap(([fix, alike]) => [
    ...alike.map(({ severity, page, wcag, message }) =>
      `page ${page}: ${styled(severity === "error" ? "red" : "yellow", severity)}: ${message} (WCAG ${wcag})`
    ),
    `  fix: ${fix}`,
  ]);
  return [...lines, `${styled("bold", `Score: ${score}/100.`)} ${note}`];
}

function describeReadiness({ grade, score, scores, checks }: ResultOf<"ai_readiness">["data"]): string[] {
  return [
    ...Object.entries(scores).flatMap(([area, own]) => [
      styled("bold", `${area.replace("_", " ")}: ${own}/100`),
      ...checks.filter((each) => each.area === area).flatMap(({ check, points, weight, found, fix }) => [
        `  ${styled(fix ? "red" : "green", `${points}/${weight}`)} ${check}${found ? ` (${printable(found)})` : ""}`,
        ...fix ? [`    fix: ${fix}`] : [],
      ]),
    ]),
    styled("bold", `Grade ${grade}: ${score}/100.`),
  ];
}

export const check: Command = {
  name: "check",
  summary: "Check a PDF's accessibility, or how well machines can read it",
  operands: ["IN.pdf"],
  details:
    "Exits 1 if it finds an error, or with --min-score if the score is lower than that.\nWith --strict, also if it lists a warning.",
  options: {
    ai: { help: "Grade it for machine reading instead; only --min-score makes that exit 1" },
    "min-score": { value: "N", help: "Pass at this score, from 0 to 100" },
    ...PASSWORD_OPTION,
  },
  examples: ["nextpdf check report.pdf", "nextpdf check report.pdf --min-score 80", "nextpdf check report.pdf --ai"],
  async run(cli): Promise<ExitCode> {
    const least = cli.value("min-score");
    if (least !== undefined && !/^(100|\d\d?)$/.test(least)) {
      throw new Failure(`--min-score ${quote(least)} is not a score`, "give a whole number from 0 to 100");
    }
    if (cli.has("ai")) {
      const graded = await callOnPdf(cli, "ai_readiness"), readiness = graded.data;
      await cli.report(graded, () => describeReadiness(readiness));
      return readiness.score >= +(least ?? 0) ? 0 : 1;
    }
    const result = await callOnPdf(cli, "check_accessibility", { max_results: 0 }), report = result.data;
    await cli.report(result, () => describe(report));
    const passes = least ? report.score >= +least : report.issues.every(({ severity }) => severity !== "error");
    const warns = report.issues.some(({ severity }) => severity === "warning");
    return passes && !(warns && cli.has("strict")) ? 0 : 1;
  },
};
