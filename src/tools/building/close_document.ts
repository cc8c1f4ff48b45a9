import * as z from "zod";
import { documentId } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";

export const closeDocument = defineTool({
  name: "close_document",
  tier: "core",
  risk: "caution",
  description: "Discard a stored document.",
  input: () => ({ document_id: documentId }),
  result: () => ({ document_id: z.string() }),
  annotations: { destructiveHint: true, idempotentHint: true },
  run({ document_id }, context) {
    context.stored(document_id);
    return { close: true, data: { document_id } };
  },
});
