import { DocumentLines } from "../../../analyze/compare/document_lines.ts";
import { type Drawn, linesDrawnOn } from "../../../analyze/compare/pictures.ts";
import { findFigures } from "../../../analyze/figures.ts";
import { MARGIN } from "../../../analyze/running_blocks.ts";
import { segmentPages } from "../../../analyze/segment_pages.ts";
import { sha256 } from "../../../base/bytes.ts";
import type { Context } from "../../../executor/tool.ts";
import type { Box } from "../../../model/box.ts";
import type { PageContent } from "../../../model/page_content.ts";
import type { Segment } from "../../../model/segment.ts";
import type { PdfReader } from "../../../read/mod.ts";
import { TextGaps } from "../text_gaps.ts";

export interface ShownFigure {
  pageIndex: number;
  box: Box;
  png: Uint8Array;
  /** How many lines come before it. */
  at: number;
  /** As a logo is. */
  inMargin: boolean;
}

/** One of the two documents. */
export interface Version extends Drawn {
  name: string;
  encrypted: boolean;
  lines: DocumentLines;
  /** Of its first page. */
  size: { width: number; height: number };
  /** The pages, from 1, whose words could not be read. */
  unread: number[];
  /** Only for a redline. */
  figures: ShownFigure[];
}

const FIGURE_SIZE = { dpi: 150, longestSide: 1400 };

async function fingerprintOf(reader: PdfReader, index: number): Promise<string> {
  const { data } = await reader.render(index, { dpi: 72, longestSide: 1000, format: "rgba" });
  return (await sha256(data)).slice(0, 12);
}

async function* unsegmented(reader: PdfReader): AsyncGenerator<{ page: PageContent; segments?: Segment[] }> {
  for await (const page of reader.pages()) yield { page };
}

/** Takes the page that was added last. */
async function showFigures(
  reader: PdfReader,
  page: PageContent,
  boxes: Box[],
  { lines }: DocumentLines,
): Promise<ShownFigure[]> {
  const first = lines.findLastIndex(({ pageIndex }) => pageIndex < page.index) + 1, figures = [];
  for (const box of boxes) {
    const { data: png } = await reader.render(page.index, {
      ...FIGURE_SIZE,
      area: box,
      contentOnly: true,
      format: "png",
    });
    const below = lines.slice(first).findIndex(({ boxes: [, top] }) => top > box.top);
    const inMargin = box.bottom < MARGIN * page.height || box.top > (1 - MARGIN) * page.height;
    figures.push({ pageIndex: page.index, box, png, at: below < 0 ? lines.length : first + below, inMargin });
  }
  return figures;
}

/** A redline needs headings and figures too, which take longer to read. */
export async function readVersion(
  reader: PdfReader,
  name: string,
  forRedline: boolean,
  context: Context,
): Promise<Version> {
  const lines = new DocumentLines(), gaps = new TextGaps();
  const version: Version = {
    name,
    encrypted: reader.encrypted,
    lines,
    pictures: [],
    pages: [],
    figures: [],
    unread: [],
    size: { width: 0, height: 0 },
  };
  for await (
    const { page, segments } of forRedline
      ? segmentPages(reader, [...Array(reader.pageCount).keys()])
      : unsegmented(reader)
  ) {
    const gap = gaps.note(page), isScan = gap === "scan" || gap === "illegible", boxes = findFigures(page);
    lines.add(page, segments);
    version.pages.push(linesDrawnOn(page));
    if (page.index === 0) version.size = { width: page.width, height: page.height };
    if (isScan || gap === "unmapped") version.unread.push(page.index + 1);
    if (forRedline) version.figures.push(...await showFigures(reader, page, boxes, lines));
    if (isScan) lines.addPicture(page, await fingerprintOf(reader, page.index));
    const likenesses = boxes.length > 0 && !isScan ? await reader.likenesses(page.index, boxes) : [];
    likenesses.forEach((likeness, i) => version.pictures.push({ pageIndex: page.index, box: boxes[i], likeness }));
  }
  gaps.warn(context, "what differs there cannot be said", name);
  return version;
}
