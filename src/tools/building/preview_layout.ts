import * as z from "zod";
import { round } from "../../base/units.ts";
import { documentId } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { inMillimetres, positionOf } from "../../layout/cursor.ts";
import { pageCount } from "../../model/draft.ts";

export const previewLayout = defineTool({
  name: "preview_layout",
  tier: "core",
  risk: "safe",
  description: "See a draft's pages, margins and cursor. page_dimensions is in points.",
  input: () => ({ document_id: documentId }),
  result: () => ({
    document_id: z.string(),
    total_pages: z.int(),
    current_page: z.int(),
    page_dimensions: z.object({ width: z.number(), height: z.number() }),
    margins: z.record(z.string(), z.number()),
    cursor_position: z.object({ x: z.number(), y: z.number() }),
    remaining_height: z.number(),
  }),
  run({ document_id }, context) {
    const draft = context.draft(document_id);
    const { width, height, margins, notesHeight } = draft.pages.at(-1)!;
    const { x, y, page } = positionOf(draft);
    const floor = height - margins.bottom - (page < pageCount(draft) ? notesHeight : 0);
    return {
      data: {
        document_id,
        total_pages: pageCount(draft),
        current_page: page,
        page_dimensions: { width: round(width, 3), height: round(height, 3) },
        margins: Object.fromEntries(Object.entries(margins).map(([side, points]) => [side, inMillimetres(points)])),
        cursor_position: { x, y },
        remaining_height: round(inMillimetres(floor) - y, 2),
      },
    };
  },
});
