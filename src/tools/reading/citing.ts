import { type Box, toBbox } from "../../model/box.ts";

/** A place as results give it. */
export function citation(page: { index: number; label?: string }, box: Box): Record<string, unknown> {
  return { page_index: page.index, page: page.index + 1, page_label: page.label, bbox: toBbox(box) };
}
