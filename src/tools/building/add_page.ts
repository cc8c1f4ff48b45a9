import * as z from "zod";
import { documentId } from "../../executor/fields.ts";
import { positionResult } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { checkMargins } from "../../layout/cursor.ts";
import { pageCount } from "../../model/draft.ts";
import { emptyPage } from "../../model/frame.ts";
import { checkPageCount } from "../../model/page_ranges.ts";
import { measuredSize, orientationOf, ORIENTATIONS, oriented, pageSize } from "../../model/page_size.ts";
import { pageSizeField, positioned } from "./shared.ts";

export const addPage = defineTool({
  name: "add_page",
  tier: "core",
  risk: "caution",
  description: "Start a new page. Long content breaks pages by itself.",
  input: () => ({
    document_id: documentId,
    page_size: pageSizeField().optional(),
    orientation: z.enum(ORIENTATIONS).optional(),
  }),
  result: () => ({ ...positionResult(), page_number: z.int() }),
  run({ document_id, page_size, orientation }, context) {
    const draft = context.draft(document_id);
    const last = draft.pages.at(-1)!;
    const { margins } = page_size ? draft.settings : last;
    const turned = orientation ?? orientationOf(last);
    const size = page_size
      ? pageSize(page_size, measuredSize(page_size) ? orientation : turned)
      : oriented(last, turned);
    const page_number = pageCount(draft) + 1;
    checkMargins(size, margins);
    checkPageCount(page_number);
    const pages = [{ ...last, items: [], notes: [] }, emptyPage(size, margins)];
    const { change, data } = positioned(document_id, draft, { pages, state: { y: margins.top } });
    return { change, data: { ...data, page_number } };
  },
});
