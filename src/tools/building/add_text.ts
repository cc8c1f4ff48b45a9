import * as z from "zod";
import { Failure, quote } from "../../base/failure.ts";
import { mmToPoints } from "../../base/units.ts";
import { documentId } from "../../executor/fields.ts";
import { positionResult } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { requireColor } from "../../model/color.ts";
import { deadLink, linkTarget } from "../../model/link_target.ts";
import { ALIGNMENTS } from "../../model/style.ts";
import { headingLook } from "./heading_look.ts";
import { color, fontSize, placeAndSize, positioned, typeset } from "./shared.ts";

export const addText = defineTool({
  name: "add_text",
  tier: "core",
  risk: "caution",
  description: "Add a wrapping paragraph at the cursor, or at x and y. width 0 reaches the right margin.",
  input: () => ({
    document_id: documentId,
    text: z.string(),
    width: placeAndSize.width,
    line_height: z.number().min(0).optional(),
    x: placeAndSize.x,
    y: placeAndSize.y,
    font_size: fontSize.optional(),
    align: z.enum(ALIGNMENTS).optional(),
    color: color.optional(),
    link: z.string().optional(),
    heading: z.int().min(1).max(6).optional(),
  }),
  result: positionResult,
  async run({ document_id, text, width, line_height, x, y, font_size, align, heading: level, ...args }, context) {
    const draft = context.draft(document_id);
    const link = args.link ? linkTarget(args.link) : undefined;
    if (args.link && !link) {
      throw new Failure(
        `cannot link to ${quote(args.link)}`,
        "use an http, https, mailto or tel address, or #a-heading",
      );
    }
    if (link?.startsWith("#") && !draft.anchors.has(link.slice(1))) context.warn(deadLink(link.slice(1)));
    const look = level ? headingLook(level, draft.style, draft.settings.accent) : undefined;
    // Whoever has set a bold font has already chosen how the heading looks.
    const base = look && !draft.style.bold ? look.style : draft.style;
    const style = {
      ...base,
      ...link && { color: draft.settings.accent, underline: true },
      ...args.color !== undefined && { color: requireColor(args.color) },
      size: font_size ?? base.size,
    };
    const heading = look && { level: level!, before: look.before / 2, after: look.after / 2 };
    const lineHeight = line_height ? mmToPoints(line_height) : undefined;
    const placement = { text, style, width, lineHeight, x, y, align, link, heading };

    const { placeText } = await import("../../layout/place_at.ts");
    const change = await typeset(
      draft,
      context,
      { texts: () => [text] },
      (typesetter) => placeText(draft, placement, { typesetter, warn: context.warn }),
    );
    return positioned(document_id, draft, change);
  },
});
