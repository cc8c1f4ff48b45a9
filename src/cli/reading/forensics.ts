import { Failure, quote } from "../../base/failure.ts";
import { plural, printable } from "../../base/printable.ts";
import type { Orphan, Revision, Unseen } from "../../forensics/mod.ts";
import { type Command, OUTPUT_OPTION, PASSWORD_OPTION } from "../command.ts";
import { callOnPdf } from "./input.ts";

interface Report {
  revisions: Revision[];
  trailing_bytes: number;
  disagreements: string[];
  covered_text: Unseen[];
  other_hidden_text: Unseen[];
  orphans: Orphan[];
  scripts: { trigger: string; excerpt: string }[];
  launch_actions: { trigger: string; target?: string }[];
}

function changesOf(
  { pages, text = [], fields = [], signatures = [], annotations = [], metadata = [], problem }: Revision,
): string[] {
  const change = (from: string | null, to: string | null): string =>
    `${from === null ? "nothing" : quote(from)} to ${to === null ? "nothing" : quote(to)}`;
  return [
    ...problem ? [`not compared: ${problem}`] : [],
    ...Object.entries(pages ?? {}).filter(([, numbers]) => numbers.length).map(([what, numbers]) =>
      `pages ${what}: ${numbers.join(", ")}`
    ),
    ...text.flatMap((
      { page, removed, added },
    ) => [...removed.map((line) => `page ${page} - ${line}`), ...added.map((line) => `page ${page} + ${line}`)]),
    ...fields.map(({ field, old_value, new_value }) => `field ${quote(field)}: ${change(old_value, new_value)}`),
    ...signatures.map((field) => `signed or stamped in ${quote(field)}`),
    ...annotations.map(({ change, page, type, text }) =>
      `page ${page}: a ${type} annotation was ${change}${text ? `: ${quote(text)}` : ""}`
    ),
    ...metadata.map(({ key, old_value, new_value }) => `${key}: ${change(old_value, new_value)}`),
  ];
}

function describe(report: Report): string[] {
  const section = (
    title: string,
    lines: string[],
  ): string[] => [`${title}:${lines.length ? "" : " none"}`, ...lines.map((line) => `  ${line}`)];
  return [
    ...report.revisions.flatMap((each) => {
      const { revision, bytes, producer, modified, objects_written: written } = each;
      const facts = [
        plural(bytes, "byte"),
        producer,
        modified,
        written !== undefined && `${plural(written, "object")} written`,
      ];
      return [
        `Revision ${revision} of ${report.revisions.length}: ${facts.filter(Boolean).join(", ")}`,
        ...changesOf(each).map((line) => `  ${line}`),
      ];
    }),
    ...report.trailing_bytes ? [`After the last revision: ${plural(report.trailing_bytes, "byte")}`] : [],
    ...section("Producers and dates that disagree", report.disagreements),
    ...section("Text under boxes", report.covered_text.map(({ page, text }) => `page ${page}: ${text}`)),
    ...section(
      "Other hidden text",
      report.other_hidden_text.map(({ page, reason, text }) => `page ${page} (${reason.replace("_", " ")}): ${text}`),
    ),
    ...section(
      "Orphaned objects",
      report.orphans.map(({ object, type, bytes }) =>
        `${object}: ${type}${bytes === undefined ? "" : `, ${plural(bytes, "byte")}`}`
      ),
    ),
    ...section("Scripts and launch actions", [
      ...report.scripts.map(({ trigger, excerpt }) => `${trigger}: ${quote(excerpt)}`),
      ...report.launch_actions.map(({ trigger, target }) => `${trigger}: launches ${quote(target ?? "")}`),
    ]),
  ].map(printable);
}

export const forensics: Command = {
  name: "forensics",
  summary: "Show what each revision of a PDF changed, and what lies hidden in it",
  operands: ["IN.pdf"],
  details:
    "It gives facts, not a verdict: signing, filling and commenting all make revisions, and a file that was\nsaved afresh has none.",
  options: { revision: { value: "N", help: "Extract this revision, from 1" }, ...OUTPUT_OPTION, ...PASSWORD_OPTION },
  examples: ["nextpdf forensics contract.pdf", "nextpdf forensics contract.pdf --revision 1 -o original.pdf"],
  async run(cli): Promise<void> {
    const revision = cli.value("revision");
    if (revision === undefined && cli.has("output")) {
      throw new Failure("-o is for an earlier revision", "say which with --revision N");
    }
    const result = await callOnPdf(
      cli,
      "forensic_analyze",
      revision === undefined ? {} : { revision, file_path: cli.outputPath() },
    );
    if (revision === undefined) await cli.report(result, () => describe(result.data as unknown as Report));
    else await cli.reportWritten(result, `Wrote revision ${revision} to ${result.data!.file_path}`);
  },
};
