import { toBase64 } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";
import { printable } from "../../base/printable.ts";
import type { SignatureReport, Verification } from "../../sign/mod.ts";
import { type Command, type ExitCode, PASSWORD_OPTION } from "../command.ts";
import { note } from "../messages.ts";

const COVERAGE = {
  whole_file: "the whole file",
  earlier_revision: "an earlier revision",
  partial: "only part of the file",
};
const CHANGES = {
  none: "nothing",
  signatures_or_form_values: "only signatures or form values",
  other: "OTHER CHANGES",
};

export const verify: Command = {
  name: "verify",
  summary: "Check the signatures of a PDF",
  operands: ["IN.pdf"],
  details: "Exits 0 only if there is a signature, all are intact, nothing but signatures and form values changed\n" +
    "afterwards, and all chain to a --trust root. Revocation is not checked.",
  options: {
    trust: { value: "FILE", multiple: true, help: "Trust the certificates in this file; may be repeated" },
    "integrity-only": { help: "Accept any signer; this shows only that the file is as someone signed it" },
    ...PASSWORD_OPTION,
  },
  examples: ["nextpdf verify signed.pdf --trust root.pem", "nextpdf verify signed.pdf --integrity-only --json"],
  async run(cli): Promise<ExitCode> {
    const [trusting, waived] = [cli.has("trust"), cli.has("integrity-only")];
    if (trusting && waived) throw new Failure("--trust and --integrity-only contradict each other", "pass one of them");
    const { readRoots } = await import("../../sign/mod.ts");
    // Read here too, so that a complaint names the file.
    const trust_roots = cli.values("trust")
      .flatMap((path) => readRoots(cli.readBytes(path), path))
      .map((root) => toBase64(root.raw));
    const result = await cli.withPassword((password) =>
      cli.call("verify_signatures", { source: cli.operands[0], password, trust_roots })
    );
    const found = result.data as unknown as Verification;
    await cli.report(result, () => describe(found).map(printable));

    const faults = faultsOf(found, trusting);
    for (const fault of faults) note(`nextpdf: ${fault}`);
    if (!trusting && !waived && found.signatures.length > 0) {
      note("hint: pass --trust ROOT.pem to check who signed, or --integrity-only to accept any signer");
    }
    return faults.length === 0 && (trusting || waived) ? 0 : 1;
  },
};

function faultsOf({ signatures, document_timestamps }: Verification, trusting: boolean): string[] {
  if (signatures.length === 0) return ["the PDF is not signed"];
  return [...signatures, ...document_timestamps].flatMap((each) => {
    if (each.integrity !== "intact") {
      return `${each.field} ${each.integrity === "broken" ? "is broken" : "cannot be checked"}`;
    }
    if (each.later_changes === "other") return `${each.field} does not vouch for the file as it is now`;
    return trusting && each.trust !== "trusted" && signatures.includes(each) ? `${each.field} is not trusted` : [];
  });
}

function describe({ signatures, document_timestamps, empty_fields }: Verification): string[] {
  const blocks = [
    ...signatures.map((
      each,
      index,
    ) => [`Signature ${index + 1} of ${signatures.length}: ${each.field}`, ...rows(each)]),
    ...document_timestamps.map((each) => [`Document timestamp: ${each.field}`, ...rows(each)]),
    ...empty_fields.length > 0 ? [[`Empty signature fields: ${empty_fields.join(", ")}`]] : [],
  ];
  return blocks.flatMap((block, index) => index === 0 ? block : ["", ...block]);
}

function rows(report: SignatureReport): string[] {
  const table: [label: string, value: string | null | undefined][] = [
    ["signer", report.certificate?.subject],
    ["issuer", report.certificate?.issuer],
    ["algorithm", report.algorithm],
    ["integrity", [report.integrity, report.integrity_detail ?? []].flat().join(": ")],
    ["covers", COVERAGE[report.coverage] + (report.certifies ? ", and certifies the document" : "")],
    ["changed since", CHANGES[report.later_changes]],
    ...report.later_changes_detail.map((detail): [string, string] => ["", `- ${detail}`]),
    ["trust", `${report.trust.replace("_", " ")}: ${report.trust_detail}`],
    ["revocation", "not checked"],
    ...Object.entries(report.claimed).map(([what, value]): [string, string] => [`claimed ${what}`, value]),
  ];
  return table.filter(([, value]) => value).map(([label, value]) => `  ${label.padEnd(18)}${value}`);
}
