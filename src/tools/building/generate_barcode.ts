import * as z from "zod";
import { documentId } from "../../executor/fields.ts";
import { positionResult } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { BARCODE_TYPES } from "../../model/barcode.ts";
import { placeAndSize, positioned, typeset } from "./shared.ts";

/** The most that any of the symbologies holds: a QR code's digits. */
const LONGEST_DATA = 7089;

export const generateBarcode = defineTool({
  name: "generate_barcode",
  tier: "core",
  risk: "caution",
  description: "Add a QR code or barcode. Its size includes the quiet zone.",
  input: () => ({
    document_id: documentId,
    type: z.enum(BARCODE_TYPES),
    data: z.string().min(1).max(LONGEST_DATA),
    ...placeAndSize,
  }),
  result: positionResult,
  async run({ document_id, type, data, ...placement }, context) {
    const draft = context.draft(document_id);
    const [{ encodeBarcode }, { placeBarcode }] = await Promise.all([
      import("../../images/barcode.ts"),
      import("../../layout/place_at.ts"),
    ]);
    const code = encodeBarcode(type, data);
    const { change } = await typeset(
      draft,
      context,
      { texts: () => [] },
      (typesetter) =>
        placeBarcode(draft, code, `${type} barcode: ${data}`, placement, { typesetter, warn: context.warn }),
    );
    return positioned(document_id, draft, change);
  },
});
