import * as z from "zod";
import { documentId } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { inMillimetres } from "../../layout/cursor.ts";
import { BARCODE_TYPES } from "../../model/barcode.ts";
import { placeAndSize, positioned, typeset } from "./shared.ts";

/** In millimetres: about two dots of a 300 dpi printer. */
const NARROWEST_MODULE = 0.17;
/** The most that any of the symbologies holds: a QR code's digits. */
const LONGEST_DATA = 7089;

export const generateBarcode = defineTool({
  name: "generate_barcode",
  tier: "core",
  risk: "caution",
  description: "Add a QR code or barcode, as vectors. Its size includes the quiet zone.",
  input: () => ({
    document_id: documentId,
    type: z.enum(BARCODE_TYPES),
    data: z.string().min(1).max(LONGEST_DATA),
    ...placeAndSize,
  }),
  async run({ document_id, type, data, ...placement }, context) {
    const draft = context.draft(document_id);
    const [{ encodeBarcode }, { placeBarcode }] = await Promise.all([
      import("../../images/barcode.ts"),
      import("../../layout/place_at.ts"),
    ]);
    const code = encodeBarcode(type, data);
    const { change, size } = await typeset(
      draft,
      context,
      { texts: () => [] },
      (typesetter) =>
        placeBarcode(draft, code, `${type} barcode: ${data}`, placement, { typesetter, warn: context.warn }),
    );
    if (inMillimetres(size.width / code.width) < NARROWEST_MODULE) {
      context.warn(
        `the code may not scan this small; make it at least ${Math.ceil(code.width * NARROWEST_MODULE)} mm wide`,
      );
    }
    return positioned(document_id, draft, change);
  },
});
