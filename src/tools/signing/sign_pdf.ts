import * as z from "zod";
import { toBase64 } from "../../base/bytes.ts";
import { Failure, failureAt, LockedPdf, quote } from "../../base/failure.ts";
import { inOnePiece } from "../../base/output.ts";
import { outputPath, pdfInput, plain } from "../../executor/fields.ts";
import { strings } from "../../executor/result_fields.ts";
import { type Arguments, type Context, defineTool, type InputPdf } from "../../executor/tool.ts";
import { now } from "../../host/clock.ts";
import type { Credentials, Plan } from "../../sign/mod.ts";
import {
  authorityOf,
  gatherAhead,
  groundsFor,
  revocationInput,
  stamper,
  withTimestamp,
  withValidationData,
} from "./long_term.ts";
import { signaturePicture } from "./signature_picture.ts";
import { credentialsFor, signerInput } from "./signer.ts";

const CERTIFIED = ["no change", "filling and signing", "filling, signing and comments"];

const claim = z.string().max(1000).optional();

const input = () => ({
  ...pdfInput,
  ...signerInput,
  signer_name: claim,
  reason: claim,
  location: claim,
  field: plain(z.string().describe("An empty signature field to fill")).optional(),
  visible: z.boolean().describe("Draw it: on the last page, or at page, x, y (mm)")
    .optional(),
  page: z.int().min(1).optional(),
  x: z.number().min(0).optional(),
  y: z.number().min(0).optional(),
  width: z.number().min(5).optional(),
  height: z.number().min(3).optional(),
  timestamp: z.union([z.boolean(), z.string()]).describe("true: from the configured authority (B-T)").optional(),
  ltv: z.boolean().describe("With validation data and timestamps (B-LTA)").optional(),
  ...revocationInput,
  certify: z.int().min(1).max(3).describe("Allow 1: no change, 2: filling and signing, 3: comments too").optional(),
  ...outputPath,
});

export const signPdf = defineTool({
  name: "sign_pdf",
  tier: "pro",
  risk: "approval_required",
  description: "Digitally sign a PDF (PAdES; no timestamp unless asked). Earlier signatures stay valid.",
  input,
  result: () => ({
    signed_pdf: z.string().optional(),
    signature_count: z.int(),
    is_complete: z.boolean(),
    algorithm: z.string(),
    oid: z.string(),
    digest: z.string(),
    signer: z.string(),
    field: z.string(),
    level: z.string().optional(),
    empty_fields: strings().optional(),
  }),
  async explain(args, context) {
    const { pdf, plan, credentials: { certificate, mechanism } } = await prepare(args, context);
    const { describePlan, mechanismName } = await import("../../sign/mod.ts");
    return [
      `Document: ${pdf.name} (${describePlan(plan)})`,
      `Signer: ${certificate.subject.text} (issued by ${certificate.issuer.short}; ${mechanismName(mechanism)})`,
      ...args.signer_name ? [`Name shown: ${quote(args.signer_name)}`] : [],
      ...args.reason ? [`Reason: ${quote(args.reason)}`] : [],
      ...args.certify ? [`Certifies the document, allowing ${CERTIFIED[args.certify - 1]}`] : [],
      ...isStamped(args) ? [`Timestamp from: ${authorityOf(context).host}`] : [],
    ];
  },
  async run(args, context) {
    const { pdf, plan, credentials } = await prepare(args, context);
    const grounds = isStamped(args) || args.revocation ? await groundsFor(args, context) : undefined;
    const stamp = isStamped(args) ? stamper(grounds!, context) : undefined;
    if (args.ltv) await gatherAhead(credentials, stamp!, grounds!, context);
    const { mechanismName, mechanismOid, signDocument } = await import("../../sign/mod.ts");
    const { mechanism, certificate } = credentials;
    const signer = certificate.subject.short;
    const claims = { time: now(), name: args.signer_name, reason: args.reason, location: args.location };
    const signed = await signDocument(plan, credentials, claims, signaturePicture(signer, claims, context), stamp);
    signed.warnings.forEach(context.warn);
    let output = signed.pdf;
    if (args.ltv || args.revocation) {
      const backed = await withValidationData({ ...pdf, bytes: inOnePiece(output) }, grounds!, !!args.ltv, context);
      output = (args.ltv ? await withTimestamp(backed, stamp!) : backed).bytes;
    }
    const inline = args.file_path === undefined && !context.returnsPdf;
    const data = {
      ...inline && { signed_pdf: toBase64(inOnePiece(output)) },
      signature_count: signed.signatureCount,
      is_complete: signed.emptyFields.length === 0,
      algorithm: mechanismName(mechanism),
      oid: mechanismOid(mechanism),
      digest: mechanism.digest,
      signer,
      field: signed.field,
      ...stamp && { level: args.ltv ? "B-LTA" : "B-T" },
      ...signed.emptyFields.length > 0 && { empty_fields: signed.emptyFields },
    };
    return { data, pdf: output, pdfIsInline: inline };
  },
});

function isStamped({ timestamp, ltv }: Arguments<ReturnType<typeof input>>): boolean {
  if (typeof timestamp === "string" && !["", "true", "false"].includes(timestamp)) {
    throw new Failure(
      "a timestamp cannot be added from an address that a call gives",
      "pass true; the operator sets tsa_url",
    );
  }
  return ltv === true || timestamp === true || timestamp === "true";
}

/** Makes every refusal, those of the key before the document is touched. */
async function prepare(
  args: Arguments<ReturnType<typeof input>>,
  context: Context,
): Promise<{ credentials: Credentials; pdf: InputPdf; plan: Plan }> {
  const { field, visible, page, x, y, width, height } = args;
  if (isStamped(args)) authorityOf(context);
  const placement = { page, x, y, width, height };
  const placed = Object.values(placement).some((value) => value !== undefined);
  if (placed && visible === false) throw new Failure("a position was given, but visible is false", "drop one of them");
  const credentials = await credentialsFor(args, context);
  const pdf = await context.pdf(args);
  const { planSignature } = await import("../../sign/mod.ts");
  try {
    const where = { field, certify: args.certify, placement: placed || visible && !field ? placement : undefined };
    return { credentials, pdf, plan: planSignature(pdf.bytes, where, pdf) };
  } catch (error) {
    throw error instanceof Failure && !(error instanceof LockedPdf)
      ? failureAt(`cannot sign ${pdf.name}`, error)
      : error;
  }
}
