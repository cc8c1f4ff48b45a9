import { toBase64 } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";
import { printable } from "../../base/printable.ts";
import type { LongevityReport, SignatureReport, SignerReport, Verification } from "../../sign/mod.ts";
import { type Command, type ExitCode, PASSWORD_OPTION } from "../command.ts";
import { note } from "../messages.ts";
import { REVOCATION_OPTION } from "./long_term_options.ts";

type Row = [label: string, value: string | null | undefined];

const COVERAGE = {
  whole_file: "the whole file",
  earlier_revision: "an earlier revision",
  partial: "only part of the file",
};
const CHANGES = {
  none: "nothing",
  signatures_or_form_values: "only signatures or form values",
  allowed_comments: "only what the certifier allowed",
  other: "OTHER CHANGES",
};

export const verify: Command = {
  name: "verify",
  summary: "Check the signatures of a PDF",
  operands: ["IN.pdf"],
  details: "Exits 0 only if there is a signature, all signatures and timestamps are intact and chain to a --trust\n" +
    "root (or the configuration's trust_roots), and nothing changed afterwards but signatures, form values and\n" +
    "plain comments that a certifier allowed. Revocation is judged by the data in the file and by --revocation:\n" +
    "a revoked certificate is not trusted, and the report says where nothing is known.",
  options: {
    trust: { value: "FILE", multiple: true, help: "Trust the certificates in this file; may be repeated" },
    "integrity-only": { help: "Accept any signer; this shows only that the file is as someone signed it" },
    ...REVOCATION_OPTION,
    ltv: { help: "Say how long each signature stays provable, and exit 1 unless all are B-LTA" },
    ...PASSWORD_OPTION,
  },
  examples: ["nextpdf verify signed.pdf --trust root.pem", "nextpdf verify signed.pdf --integrity-only --json"],
  async run(cli): Promise<ExitCode> {
    const waived = cli.has("integrity-only");
    if (cli.has("trust") && waived) {
      throw new Failure("--trust and --integrity-only contradict each other", "pass one of them");
    }
    const { readRoots } = await import("../../sign/mod.ts");
    // Read here too, so that a complaint names the file.
    const trust_roots = cli.values("trust")
      .flatMap((path) => readRoots(cli.readBytes(path), path))
      .map((root) => toBase64(root.raw));
    const [result, health] = await cli.withPassword(async (password) => {
      const args = { source: cli.operands[0], password, trust_roots };
      const verified = await cli.call("verify_signatures", { ...args, revocation: cli.values("revocation") });
      return [verified, cli.has("ltv") ? await cli.call("ltv_health_check", args) : undefined] as const;
    });
    const found = result.data as unknown as Verification;
    const lasting = (health?.data?.signatures ?? []) as LongevityReport[];
    await cli.report(health ?? result, () => [...describe(found), ...describeLongevity(lasting)].map(printable));

    const trusting = !waived && found.signatures.some(({ trust }) => trust !== "not_checked");
    const faults = [
      ...faultsOf(found, trusting),
      ...lasting.flatMap(({ field, level }) => level === "B-LTA" ? [] : `${field} is not B-LTA`),
    ];
    for (const fault of faults) note(`nextpdf: ${fault}`);
    if (!trusting && !waived && found.signatures.length > 0) {
      note("hint: pass --trust ROOT.pem to check who signed, or --integrity-only to accept any signer");
    }
    return faults.length === 0 && (trusting || waived) ? 0 : 1;
  },
};

function faultsOf({ signatures, document_timestamps }: Verification, trusting: boolean): string[] {
  if (signatures.length === 0) return ["the PDF is not signed"];
  function faultOf(name: string, { integrity, trust }: SignerReport, altered = false): string[] {
    if (integrity !== "intact") return [`${name} ${integrity === "broken" ? "is broken" : "cannot be checked"}`];
    if (altered) return [`${name} does not vouch for the file as it is now`];
    return trusting && trust !== "trusted" ? [`${name} is not trusted`] : [];
  }
  return [...signatures, ...document_timestamps].flatMap((each) => [
    ...faultOf(
      signatures.includes(each) ? each.field : `the document timestamp ${each.field}`,
      each,
      each.later_changes === "other",
    ),
    ...each.timestamps.flatMap((timestamp) => faultOf(`the timestamp of ${each.field}`, timestamp)),
  ]);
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

function integrityOf({ integrity, integrity_detail }: SignerReport): string {
  return integrity_detail ? `${integrity}: ${integrity_detail}` : integrity;
}

function trustOf({ trust, trust_detail }: SignerReport): string {
  return `${trust.replace("_", " ")}: ${trust_detail}`;
}

function revocationOf({ revocation, revocation_detail }: SignerReport): string {
  return `${revocation === "not_checked" ? "not checked, so unknown" : revocation}: ${revocation_detail}`;
}

function describeLongevity(signatures: LongevityReport[]): string[] {
  return signatures.flatMap(({ field, level, missing, renew_by }) => [
    "",
    `Long-term validity of ${field}`,
    ...aligned([["level", level ?? "none"], ...missing.map((each): Row => ["missing", each]), [
      "new timestamp by",
      renew_by,
    ]]),
  ]);
}

function aligned(table: Row[]): string[] {
  return table.filter(([, value]) => value).map(([label, value]) => `  ${label.padEnd(18)}${value}`);
}

function timestampRows(timestamp: SignatureReport["timestamps"][number]): Row[] {
  return [
    ["timestamp", `${timestamp.time ?? "no readable time"}, of the ${timestamp.covers}`],
    ["  authority", timestamp.certificate?.subject],
    ["  integrity", integrityOf(timestamp)],
    ["  trust", trustOf(timestamp)],
    ["  revocation", revocationOf(timestamp)],
  ];
}

function rows(report: SignatureReport): string[] {
  return aligned([
    ["signer", report.certificate?.subject],
    ["issuer", report.certificate?.issuer],
    ["algorithm", report.algorithm],
    ["integrity", integrityOf(report)],
    ["covers", COVERAGE[report.coverage] + (report.certifies ? ", and certifies the document" : "")],
    ["changed since", CHANGES[report.later_changes]],
    ...report.later_changes_detail.map((detail): Row => ["", `- ${detail}`]),
    ["trust", trustOf(report)],
    ["revocation", revocationOf(report)],
    ...report.timestamps.flatMap(timestampRows),
    ["existed by", report.proven_time],
    ["level", report.level && `PAdES ${report.level}`],
    ...Object.entries(report.claimed).map(([what, value]): Row => [`claimed ${what}`, value]),
  ]);
}
