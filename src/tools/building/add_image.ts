import * as z from "zod";
import { documentId, source } from "../../executor/fields.ts";
import { positionResult } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { inMillimetres } from "../../layout/cursor.ts";
import { checkImage } from "../../model/conformance.ts";
import { fileReader } from "./loader.ts";
import { placeAndSize, positioned, typeset } from "./shared.ts";

export const addImage = defineTool({
  name: "add_image",
  tier: "core",
  risk: "caution",
  description: "Add a PNG, JPEG, GIF, WebP or SVG. One of width and height keeps its ratio.",
  input: () => ({
    document_id: documentId,
    source: source(),
    ...placeAndSize,
    alt: z.string().optional(),
  }),
  result: positionResult,
  async run({ document_id, source, alt, ...placement }, context) {
    const draft = context.draft(document_id);
    const [{ readPicture }, { placeImage }] = await Promise.all([
      import("../../images/read_picture.ts"),
      import("../../layout/place_at.ts"),
    ]);
    const { bytes, name } = context.file(source);
    const { warn } = context;
    const picture = await readPicture(bytes, name, { warn, read: fileReader(context) });
    const { image, images = image ? [image] : [], texts = [], families, faces, title } = picture;
    for (const each of images) checkImage(draft.settings.conformance, each, alt ?? title, name);
    const { change, size } = await typeset(
      draft,
      context,
      { texts: () => texts, families, faces },
      (typesetter) => placeImage(draft, picture, alt ?? title, placement, { typesetter, warn }),
    );
    if ((placement.width ?? 0) > size.width + 0.1 || (placement.height ?? 0) > size.height + 0.1) {
      context.warn(
        `the image was scaled down to ${inMillimetres(size.width)} by ${inMillimetres(size.height)} mm to fit the page`,
      );
    }
    return positioned(document_id, draft, change);
  },
});
