import { type Box, toBbox } from "../../model/box.ts";

/** A place as results give it. */
interface Citation {
  page_index: number;
  page: number;
  page_label?: string;
  bbox: ReturnType<typeof toBbox>;
}

export function citation(page: { index: number; label?: string }, box: Box): Citation {
  return { page_index: page.index, page: page.index + 1, page_label: page.label, bbox: toBbox(box) };
}
