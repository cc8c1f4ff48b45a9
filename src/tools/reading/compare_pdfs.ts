import * as z from "zod";
import type { DocumentLines } from "../../analyze/compare/document_lines.ts";
import type { LineChange } from "../../analyze/compare/pair_lines.ts";
import { toHex } from "../../base/bytes.ts";
import { password, source } from "../../executor/fields.ts";
import { type Context, defineTool } from "../../executor/tool.ts";
import type { PdfReader } from "../../read/mod.ts";
import { withReader } from "./opening.ts";
import { listPaging, partOf } from "./paging.ts";
import { seeingInput } from "./seeing.ts";
import { TextGaps } from "./text_gaps.ts";

async function pictureFingerprint(reader: PdfReader, index: number): Promise<string> {
  const { data } = await reader.render(index, { dpi: 72, longestSide: 1000, format: "rgba" });
  return toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", data), 0, 6));
}

async function linesOf(reader: PdfReader, name: string, context: Context): Promise<DocumentLines> {
  const { DocumentLines } = await import("../../analyze/compare/document_lines.ts");
  const lines = new DocumentLines(), gaps = new TextGaps();
  for await (const page of reader.pages()) {
    lines.add(page);
    if (["scan", "illegible"].includes(gaps.note(page) ?? "")) {
      lines.addPicture(await pictureFingerprint(reader, page.index));
    }
  }
  gaps.warn(context, "what differs there cannot be said", name);
  return lines;
}

function regionOf({ before, after }: LineChange): Record<string, unknown> {
  const { text, pageIndex, lineIndex } = (after ?? before)!;
  const type = !before ? "added" : !after ? "removed" : "changed";
  return {
    type,
    text,
    page_index: pageIndex,
    line_index: lineIndex,
    counterpart_text: after && before ? before.text : null,
  };
}

export const comparePdfs = defineTool({
  name: "compare_pdfs",
  tier: "pro",
  risk: "safe",
  description:
    "List the lines of text added, removed or changed from PDF a to PDF b. Text that only moved to another page is no change.",
  input: () => ({
    source_a: source("Path, data: URI, base64 or document id"),
    source_b: source(),
    password,
    password_b: password,
    context: z.int().min(0).optional().describe("Adds a unified diff"),
    ...seeingInput,
    ...listPaging,
  }),
  async run(args, context) {
    const read = (source: typeof args.source_a, password: string | undefined, half: number): Promise<DocumentLines> => {
      const progress = (done: number, total: number): void => context.progress(50 * (half + done / total), 100);
      return withReader(
        { ...args, source, password },
        { ...context, progress },
        (reader, { name }) => linesOf(reader, name, context),
      );
    };
    const a = await read(args.source_a, args.password, 0),
      b = await read(args.source_b, args.password_b ?? args.password, 1);
    const [{ compareLines }, { unifiedDiff }] = await Promise.all([
      import("../../analyze/compare/compare_lines.ts"),
      import("../../analyze/compare/unified_diff.ts"),
    ]);
    const parts = compareLines(a, b), regions = parts.flat().flatMap(({ changes }) => changes).map(regionOf);
    if (regions.length === 0 && a.pageCount !== b.pageCount) {
      context.warn("the text is the same, but the page counts differ");
    }
    return {
      data: {
        identical: regions.length === 0,
        total_changes: regions.length,
        page_count_a: a.pageCount,
        page_count_b: b.pageCount,
        ...partOf(args, {
          regions,
          ...args.context !== undefined && { diff: parts.flatMap((part) => unifiedDiff(part, args.context!)) },
        }),
      },
    };
  },
});
