import * as z from "zod";
import { toBase64 } from "../../base/bytes.ts";
import { Failure, failureAt } from "../../base/failure.ts";
import { outputPath, pdfInput, source } from "../../executor/fields.ts";
import { type Context, defineTool, type InputFile, type InputPdf } from "../../executor/tool.ts";
import type { Grounds, Stamp } from "../../sign/mod.ts";
import { groundsFor, revocationInput, stamper, withTimestamp, withValidationData } from "./long_term.ts";

export const timestampPdf = defineTool({
  name: "timestamp_pdf",
  tier: "enterprise",
  risk: "review",
  description: "Add or renew a document timestamp. Offline: get a request, then give its reply.",
  annotations: { openWorldHint: true },
  input: () => ({
    ...pdfInput,
    ltv: z.boolean().describe("First fetch and embed validation data").optional(),
    ...revocationInput,
    request: z.boolean().describe("Only return the RFC 3161 request").optional(),
    reply: source().optional(),
    ...outputPath,
  }),
  result: () => ({
    request: z.string().optional(),
    field: z.string().optional(),
    time: z.string().optional(),
    authority: z.string().optional(),
  }),
  async run(args, context) {
    const { request, reply, ltv = false } = args;
    if (request && (reply || args.file_path)) {
      throw new Failure(
        "a request is a step of its own, which writes no PDF",
        "give the reply and the output in the next",
      );
    }
    if (ltv && (request || reply)) {
      throw new Failure(
        "ltv fetches new data each time, so a reply would not fit its request",
        "give the revocation data in both steps",
      );
    }
    const grounds = await groundsFor(args, context);
    const stamp = request ? undefined : reply ? replying(context.file(reply), grounds) : stamper(grounds, context);
    const pdf = await context.pdf(args);
    if (!stamp) return { data: { request: toBase64(await queryFor(pdf, grounds, context)) } };

    let stamped = await withTimestamp(await withValidationData(pdf, grounds, ltv, context), stamp);
    const { isoSeconds, openSigned, examineSignatures, verifyDocument } = await import("../../sign/mod.ts");
    // A first timestamp makes a signature B-T. It takes that timestamp's own data, and one more over it, to be B-LTA.
    if (
      ltv &&
      verifyDocument(stamped.bytes, grounds, pdf).signatures.some(({ level }) => level === "B-T" || level === "B-LT")
    ) {
      stamped = await withTimestamp(await withValidationData(stamped, grounds, true, context), stamp);
    }
    const { signer, timestamp } = examineSignatures(openSigned(stamped.bytes, pdf), grounds).at(-1)!.check;
    return {
      data: { field: stamped.field, time: isoSeconds(timestamp!.time), authority: signer!.subject.short },
      pdf: stamped.bytes,
    };
  },
});

/** The second step makes the same bytes again, so nothing has to be kept between the two. */
async function queryFor(pdf: InputPdf, grounds: Grounds, context: Context): Promise<Uint8Array> {
  const { openSigned, prepareTimestamp, writeQuery } = await import("../../sign/mod.ts");
  const file = openSigned((await withValidationData(pdf, grounds, false, context)).bytes, pdf);
  if (openSigned(pdf.bytes, pdf).encrypted) {
    throw new Failure(
      `${pdf.name} is encrypted, which gives other bytes each time`,
      "stamp it in one step, with nextpdf-net",
    );
  }
  return writeQuery((await prepareTimestamp(file)).content);
}

function replying({ bytes, name }: InputFile, grounds: Grounds): Stamp {
  return async (content) => {
    const { acceptReply } = await import("../../sign/mod.ts");
    try {
      return acceptReply(bytes, content, undefined, grounds);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      const hint = error.hint ?? "give the same PDF and the same revocation data as for the request";
      throw new Failure(failureAt(`no timestamp from ${name}`, error).message, hint);
    }
  };
}
