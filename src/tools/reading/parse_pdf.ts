import * as z from "zod";
import { pointsToMm, round } from "../../base/units.ts";
import { pdfInput } from "../../executor/fields.ts";
import { opaque, partResult } from "../../executor/result_fields.ts";
import { defineTool } from "../../executor/tool.ts";
import type { Page } from "../../pdf/mod.ts";
import { listComments } from "./list_comments.ts";
import { embeddedInvoice } from "./embedded_invoice.ts";
import { objectsOf, withReader } from "./opening.ts";
import { listPaging, partOf } from "./paging.ts";

/** As shown, in millimetres. */
function sizeOf(
  { cropBox: [left, bottom, right, top], rotate, userUnit }: Page,
  index: number,
): Record<string, number> {
  const sides = [right - left, top - bottom].map((side) => round(pointsToMm(side * userUnit), 1));
  const [width, height] = rotate % 180 ? sides.reverse() : sides;
  return { page: index + 1, width, height, rotation: rotate };
}

export const parsePdf = defineTool({
  name: "parse_pdf",
  tier: "core",
  risk: "safe",
  description: "A first look at a PDF: page sizes (mm), metadata, outline, links, attachments, comments.",
  input: () => ({ ...pdfInput, ...listPaging }),
  result: () => ({
    version: z.string(),
    page_count: z.int(),
    file_size: z.int(),
    encrypted: z.boolean(),
    metadata: opaque(),
    comment_count: z.int(),
    pages: z.array(opaque()),
    outline: z.array(opaque()),
    links: z.array(opaque()),
    attachments: z.array(opaque()),
    comments: z.array(opaque()),
    ...partResult(),
  }),
  run: (args, context) =>
    withReader(args, context, async (reader, { bytes }) => {
      const [{ file, pages }, facts] = await Promise.all([objectsOf(reader), import("../../pdf/facts/mod.ts")]);
      const embedded = facts.listAttachments(file, pages);
      const attachments = embedded.map(({ stream: _, ...attachment }) => attachment);
      const comments = await listComments(reader, facts.annotatedPages(pages), context);
      return {
        data: {
          version: file.version,
          page_count: reader.pageCount,
          file_size: bytes.length,
          encrypted: reader.encrypted,
          metadata: facts.readMetadata(file),
          comment_count: comments.length,
          invoice: await embeddedInvoice(embedded, context.warn),
          ...partOf(args, { pages: pages.map(sizeOf), ...facts.readNavigation(file, pages), attachments, comments }),
        },
      };
    }),
});
