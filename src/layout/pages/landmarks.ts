// What has landed on a page.
import type { Box } from "../../model/box_tree.ts";
import { clipsOverflow } from "../../model/computed_style.ts";
import type { BoxFragment } from "../../model/fragment.ts";

export interface Landmarks {
  anchors: string[];
  /** Named strings and running elements, each with whether nothing on the page comes before it. */
  sets: { name: string; value: string | Box; isFirst: boolean }[];
  /** Footnotes, each with the foot of its call. */
  calls: { note: Box; bottom: number }[];
  fixed: Set<Box>;
  /** Of the lowest text or picture. */
  bottom: number;
}

/** `root` is in the page's coordinates. */
export function landmarksOf(root: BoxFragment): Landmarks {
  const found: Landmarks = { anchors: [], sets: [], calls: [], fixed: new Set(), bottom: -Infinity };

  function visit(fragment: BoxFragment, left: number, top: number, watched: boolean): void {
    const { box, style, opens, repeats } = fragment;
    const x = left + fragment.x, y = top + fragment.y;
    if (repeats) return;
    if (opens) {
      if (box.anchors) found.anchors.push(...box.anchors);
      if (box.sets) {
        found.sets.push(...box.sets.map(([name, value]) => ({ name, value, isFirst: found.bottom === -Infinity })));
      }
      if (box.kind === "inline" && box.note) found.calls.push({ note: box.note, bottom: y + fragment.height });
      if (style.position === "fixed") found.fixed.add(box as Box);
    }
    const isWatched = watched && style.transform.length === 0 && !style.clip && !clipsOverflow(style);
    if (box.kind === "replaced" && watched) found.bottom = Math.max(found.bottom, y + fragment.height);
    for (const child of fragment.children) {
      if (child.kind === "box") visit(child, x, y, isWatched);
      else if (child.kind === "text" && isWatched) found.bottom = Math.max(found.bottom, y + child.y + child.size / 4);
    }
  }

  visit(root, 0, 0, true);
  return found;
}
