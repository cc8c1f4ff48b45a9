import * as z from "zod";
import { toBase64 } from "../../base/bytes.ts";
import { Failure, failureAt, LockedPdf, quote } from "../../base/failure.ts";
import { outputPath, pdfInput, plain } from "../../executor/fields.ts";
import { type Arguments, type Context, defineTool, type InputPdf } from "../../executor/tool.ts";
import { now } from "../../host/clock.ts";
import type { Credentials, Plan } from "../../sign/mod.ts";
import { signaturePicture } from "./signature_picture.ts";
import { credentialsFor, signerInput } from "./signer.ts";

const claim = z.string().max(1000).optional();

const input = () => ({
  ...pdfInput,
  ...signerInput,
  signer_name: claim,
  reason: claim,
  location: claim,
  field: plain(z.string().describe("An empty signature field to fill")).optional(),
  visible: z.boolean().describe("Draw it: bottom right of the last page, or at page, x, y, width, height (mm)")
    .optional(),
  page: z.int().min(1).optional(),
  x: z.number().min(0).optional(),
  y: z.number().min(0).optional(),
  width: z.number().min(5).optional(),
  height: z.number().min(3).optional(),
  timestamp: z.union([z.boolean(), z.string()]).describe("Not supported").optional(),
  ...outputPath,
});

export const signPdf = defineTool({
  name: "sign_pdf",
  tier: "pro",
  risk: "approval_required",
  description: "Digitally sign a PDF (PAdES B-B, no timestamp). Earlier signatures stay valid.",
  input,
  async explain(args, context) {
    const { pdf, plan, credentials: { certificate, mechanism } } = await prepare(args, context);
    const { describePlan, mechanismName } = await import("../../sign/mod.ts");
    return [
      `Document: ${pdf.name} (${describePlan(plan)})`,
      `Signer: ${certificate.subject.text} (issued by ${certificate.issuer.short}; ${mechanismName(mechanism)})`,
      ...args.signer_name ? [`Name shown: ${quote(args.signer_name)}`] : [],
      ...args.reason ? [`Reason: ${quote(args.reason)}`] : [],
    ];
  },
  async run(args, context) {
    const { plan, credentials } = await prepare(args, context);
    const { mechanismName, mechanismOid, signDocument } = await import("../../sign/mod.ts");
    const { mechanism, certificate } = credentials;
    const signer = certificate.subject.short;
    const claims = { time: now(), name: args.signer_name, reason: args.reason, location: args.location };
    const signed = await signDocument(plan, credentials, claims, signaturePicture(signer, claims, context));
    signed.warnings.forEach(context.warn);
    const inline = args.file_path === undefined && !context.returnsPdf;
    const data = {
      ...inline && { signed_pdf: toBase64(signed.pdf) },
      signature_count: signed.signatureCount,
      is_complete: signed.emptyFields.length === 0,
      algorithm: mechanismName(mechanism),
      oid: mechanismOid(mechanism),
      digest: mechanism.digest,
      signer,
      field: signed.field,
      ...signed.emptyFields.length > 0 && { empty_fields: signed.emptyFields },
    };
    return { data, pdf: signed.pdf, pdfIsInline: inline };
  },
});

/** Makes every refusal, those of the key before the document is touched. */
async function prepare(
  args: Arguments<ReturnType<typeof input>>,
  context: Context,
): Promise<{ credentials: Credentials; pdf: InputPdf; plan: Plan }> {
  const { timestamp, field, visible, page, x, y, width, height } = args;
  if (timestamp && timestamp !== "false") {
    throw new Failure(
      "a timestamp cannot be added: nextpdf signs PAdES B-B, and has no network to reach a timestamp authority",
      "sign without one; another tool can add a document timestamp afterwards",
    );
  }
  const placement = { page, x, y, width, height };
  const placed = Object.values(placement).some((value) => value !== undefined);
  if (placed && visible === false) throw new Failure("a position was given, but visible is false", "drop one of them");
  const credentials = await credentialsFor(args, context);
  const pdf = await context.pdf(args);
  const { planSignature } = await import("../../sign/mod.ts");
  try {
    const where = { field, placement: placed || visible && !field ? placement : undefined };
    return { credentials, pdf, plan: planSignature(pdf.bytes, where, pdf) };
  } catch (error) {
    throw error instanceof Failure && !(error instanceof LockedPdf)
      ? failureAt(`cannot sign ${pdf.name}`, error)
      : error;
  }
}
