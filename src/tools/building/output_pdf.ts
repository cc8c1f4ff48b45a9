import * as z from "zod";
import { toBase64 } from "../../base/bytes.ts";
import { Failure, quote } from "../../base/failure.ts";
import { inOnePiece, type Output, outputSize } from "../../base/output.ts";
import { plural } from "../../base/printable.ts";
import { documentId, outputPath } from "../../executor/fields.ts";
import type { Stored } from "../../executor/store.ts";
import { defineTool } from "../../executor/tool.ts";
import { documentDate } from "../../host/clock.ts";
import { pageCount } from "../../model/draft.ts";
import { archivalIn } from "../../model/conformance.ts";
import { protectionInput, protectionOf } from "../editing/protection.ts";

export const outputPdf = defineTool({
  name: "output_pdf",
  tier: "core",
  risk: "review",
  description:
    "Finish a document: save it to file_path, or return base64 (hosts cut it past 25 kB). Encrypts as protect_pdf does.",
  input: () => ({ document_id: documentId, ...outputPath, destroy: z.boolean().default(true), ...protectionInput() }),
  result: () => ({
    document_id: z.string(),
    file_size: z.int(),
    page_count: z.int().optional(),
    destroyed: z.boolean(),
    base64: z.string().optional(),
  }),
  annotations: { destructiveHint: false },
  explain({ document_id }, context) {
    const stored = context.stored(document_id);
    return stored instanceof Uint8Array ? [`Document: ${document_id}`] : [
      `Document: ${stored.settings.title ? quote(stored.settings.title) : document_id}, ${
        plural(pageCount(stored), "page")
      }`,
    ];
  },
  async run({ document_id, file_path, destroy, ...args }, context) {
    const [stored, protection] = [context.stored(document_id), protectionOf(args)];
    const isDraft = !(stored instanceof Uint8Array);
    if (protection && isDraft && archivalIn(stored.settings.conformance)) {
      throw new Failure("PDF/A forbids encryption", "make the document without PDF/A, or do not encrypt it");
    }
    const { output, pageCount: page_count } = protection
      ? (await import("../../edit/protect/protect_pdf.ts"))
        .protectPdf(context, await context.pdf({ document_id }), protection)
      : await written(stored);
    const data = { document_id, file_size: outputSize(output), page_count, destroyed: destroy };
    if (file_path || context.returnsPdf) return { close: destroy, data, pdf: output };
    return { close: destroy, data: { ...data, base64: toBase64(inOnePiece(output)) } };
  },
});

async function written(stored: Stored): Promise<{ output: Output; pageCount: number | undefined }> {
  if (stored instanceof Uint8Array) return { output: stored, pageCount: await countPages(stored) };
  const { writeDocumentInParts } = await import("../../write/document.ts");
  return { output: await writeDocumentInParts(stored, documentDate()), pageCount: pageCount(stored) };
}

/** An encrypted file does not tell. */
async function countPages(bytes: Uint8Array): Promise<number | undefined> {
  const { listPages, openPdf } = await import("../../pdf/mod.ts");
  const file = openPdf(bytes);
  return file.locked ? undefined : listPages(file).length;
}
