import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import { pdfInput, plain } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { fromBbox } from "../../model/box.ts";
import { withReader } from "./opening.ts";
import { fieldNamesOverlay } from "./placed_fields.ts";

/** Unless a resolution is asked for, a poster is drawn no larger than models take in. */
const DEFAULT_SIZE = { dpi: 96, longestSide: 2000 };
/** An area is asked for to see it closer. */
const AREA_SIZE = { dpi: 300, longestSide: 1200 };

export const renderPage = defineTool({
  name: "render_page",
  tier: "core",
  risk: "safe",
  description: "See a page as a PNG: to check a draft, or look at a scan or chart.",
  input: () => ({
    ...pdfInput,
    page: z.int().default(1),
    dpi: z.number().min(1).optional(),
    area: plain(z.strictObject({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }))
      .optional().describe("A bbox, mm"),
    field_names: z.boolean().optional(),
  }),
  result: () => ({ text: z.string(), base64: z.string().optional() }),
  run: (args, context) =>
    withReader(args, context, async (reader) => {
      const { page, dpi } = args, { pageCount } = reader;
      if (page < 1 || page > pageCount) {
        throw new Failure(`there is no page ${page}: the PDF has ${plural(pageCount, "page")}`, "pages count from 1");
      }
      const area = args.area && fromBbox(args.area), usual = area ? AREA_SIZE : DEFAULT_SIZE;
      const overlay = args.field_names ? await fieldNamesOverlay(reader, page - 1, context) : undefined;
      const picture = await reader.render(page - 1, { ...dpi ? { dpi } : usual, area, overlay, format: "png" });
      const size = `${picture.width} x ${picture.height} pixels at ${Math.round(picture.dpi)} dpi`;
      return { png: picture.data, text: `Page ${page} of ${pageCount}, ${size}.` };
    }),
});
