import { joinPages, type Passage, toPassage } from "../../../analyze/join_pages.ts";
import { pageLabelOf, segmentPages, withComments } from "../../../analyze/mod.ts";
import { basename, parse } from "../../../base/path.ts";
import type { Context } from "../../../executor/tool.ts";
import { safeFileName } from "../../../export/file_name.ts";
import type { PdfReader } from "../../../read/mod.ts";
import { TextGaps } from "../text_gaps.ts";

export interface ExportJob {
  reader: PdfReader;
  context: Context;
  indexes: number[];
  /** Of the PDF, if it is a file. */
  path?: string;
  chunkSize: number;
}

export interface ExportedText {
  passages: Passage[];
  /** By page, from 1. */
  labels: Map<number, string | undefined>;
}

export function sourceName({ path }: ExportJob): string {
  return path ? basename(path) : "document.pdf";
}

/** What the names of the files start with. */
export function stemOf(job: ExportJob): string {
  return safeFileName(parse(sourceName(job)).name, "document");
}

/** Such as "007" for the seventh of 120, so that names sort in order. */
export function numbered(index: number, count: number): string {
  return String(index + 1).padStart(String(count).length, "0");
}

/** Without `comments`, the call is warned of them. */
export async function readPassages(
  { reader, context, indexes }: ExportJob,
  { comments = true } = {},
): Promise<ExportedText> {
  const pages: Passage[][] = [], labels: ExportedText["labels"] = new Map(), gaps = new TextGaps();
  for await (const { page, segments } of segmentPages(reader, indexes)) {
    gaps.note(page);
    if (!comments) gaps.noteComments(page);
    labels.set(page.index + 1, pageLabelOf(page, segments.flatMap(({ blocks }) => blocks)));
    pages.push(
      (comments ? withComments(segments, page.comments) : segments).map((segment) => toPassage(segment, page.index)),
    );
  }
  gaps.warn(context, "what is shown there was not exported as text");
  return { passages: joinPages(pages.flat()), labels };
}
