import * as z from "zod";
import { toBase64 } from "../../base/bytes.ts";
import { quote } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import { documentId, outputPath } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { pageCount } from "../../model/draft.ts";

export const outputPdf = defineTool({
  name: "output_pdf",
  tier: "core",
  risk: "review",
  description:
    "Finish a document: save it to file_path, or else return it as base64 (up to about 25 kB; hosts cut more). " +
    "destroy (default true) closes it.",
  input: () => ({ document_id: documentId, ...outputPath, destroy: z.boolean().default(true) }),
  annotations: { destructiveHint: false },
  explain({ document_id }, context) {
    const stored = context.stored(document_id);
    return stored instanceof Uint8Array ? [`Document: ${document_id}`] : [
      `Document: ${stored.settings.title ? quote(stored.settings.title) : document_id}, ${
        plural(pageCount(stored), "page")
      }`,
    ];
  },
  async run({ document_id, file_path, destroy }, context) {
    const stored = context.stored(document_id);
    const { bytes } = await context.pdf({ document_id });
    const page_count = stored instanceof Uint8Array ? await countPages(bytes) : pageCount(stored);
    const data = { document_id, file_size: bytes.length, page_count, destroyed: destroy };
    if (file_path || context.returnsPdf) return { close: destroy, data, pdf: bytes };
    return { close: destroy, data: { ...data, base64: toBase64(bytes) } };
  },
});

async function countPages(bytes: Uint8Array): Promise<number> {
  const { listPages, openPdf } = await import("../../pdf/mod.ts");
  return listPages(openPdf(bytes)).length;
}
