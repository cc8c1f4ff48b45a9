import type { MarginBoxName } from "../model/box_tree.ts";

/** Each one's `text-align` and `vertical-align` (CSS Paged Media 3, 6.2). */
export const MARGIN_BOXES: Record<MarginBoxName, [string, string]> = {
  "top-left-corner": ["right", "middle"],
  "top-left": ["left", "middle"],
  "top-center": ["center", "middle"],
  "top-right": ["right", "middle"],
  "top-right-corner": ["left", "middle"],
  "left-top": ["center", "top"],
  "left-middle": ["center", "middle"],
  "left-bottom": ["center", "bottom"],
  "right-top": ["center", "top"],
  "right-middle": ["center", "middle"],
  "right-bottom": ["center", "bottom"],
  "bottom-left-corner": ["right", "middle"],
  "bottom-left": ["left", "middle"],
  "bottom-center": ["center", "middle"],
  "bottom-right": ["right", "middle"],
  "bottom-right-corner": ["left", "middle"],
};
