import * as z from "zod";
import { documentId, source } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { inMillimetres } from "../../layout/cursor.ts";
import { checkImage } from "../../model/conformance.ts";
import { placeAndSize, positioned } from "./shared.ts";

export const addImage = defineTool({
  name: "add_image",
  tier: "core",
  risk: "caution",
  description: "Add a PNG, JPEG or GIF, fitted to the page. Give one of width and height to keep its ratio.",
  input: () => ({
    document_id: documentId,
    source: source("Path, data: URI or base64"),
    ...placeAndSize,
    alt: z.string().describe("What it shows").optional(),
  }),
  async run({ document_id, source, alt, ...placement }, context) {
    const draft = context.draft(document_id);
    const [{ readImage }, { placeImage }] = await Promise.all([
      import("../../images/read_image.ts"),
      import("../../layout/place_at.ts"),
    ]);
    const { bytes, name } = context.file(source);
    const image = readImage(bytes, name);
    checkImage(draft.settings.conformance, image, alt, name);
    const { change, size } = placeImage(draft, image, alt, placement);
    if ((placement.width ?? 0) > size.width + 0.1 || (placement.height ?? 0) > size.height + 0.1) {
      context.warn(
        `the image was scaled down to ${inMillimetres(size.width)} by ${inMillimetres(size.height)} mm to fit the page`,
      );
    }
    return positioned(document_id, draft, change);
  },
});
