import type { Page, PdfFile, PDFObject, PDFRef } from "../../pdf/mod.ts";
import type { ObjectCopier } from "../objects/object_copier.ts";

/** A page as it goes into the result. */
export interface Placement {
  /** In its source, and in the result. */
  index: number;
  position: number;
  ref: PDFRef;
  rotate: number;
}

/**
 * The pages taken from one source, each at most once, with a copy of the source that may be changed freely. A page
 * that is repeated belongs to a further excerpt, and so gets links, fields and tags of its own.
 */
export interface Excerpt {
  name: string;
  file: PdfFile;
  pages: Page[];
  placements: Placement[];
  /** The position in the result of each page that is taken, by its dictionary. */
  positions: Map<PDFObject | undefined, number>;
  /** Whether every page is taken. */
  whole: boolean;
  copier: ObjectCopier;
}

/** Whether the pages come in another order than the source's. */
export function isReordered({ placements }: Excerpt): boolean {
  return placements.some(({ index }, at) => at > 0 && index < placements[at - 1].index);
}
