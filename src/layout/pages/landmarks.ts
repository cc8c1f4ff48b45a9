// What has landed on a page.
import type { Box } from "../../model/box_tree.ts";
import { clipsOverflow } from "../../model/computed_style.ts";
import type { BoxFragment, TextFragment } from "../../model/fragment.ts";
import type { Size } from "../../model/frame.ts";

export interface Landmarks {
  anchors: string[];
  /** Named strings and running elements, each with whether nothing on the page comes before it. */
  sets: { name: string; value: string | Box; isFirst: boolean }[];
  /** Footnotes, each with the foot of its call. */
  calls: { note: Box; bottom: number }[];
  fixed: Set<Box>;
  /** Of the lowest text or picture. */
  bottom: number;
  /** The first text or picture that lies off the paper, where nothing was meant to hide it. */
  lost: string | undefined;
}

/** `root` is in the page's coordinates. */
export function landmarksOf(root: BoxFragment, paper: Size): Landmarks {
  const found: Landmarks = { anchors: [], sets: [], calls: [], fixed: new Set(), bottom: -Infinity, lost: undefined };

  function meetText({ text, width, size, style }: TextFragment, x: number, y: number, isWatched: boolean): void {
    if (!isWatched) return;
    found.bottom = Math.max(found.bottom, y + size / 4);
    // What lies wholly to the left or above has been put away on purpose.
    const isOff = y > paper.height || x + width > paper.width + size / 2 || (x < -size / 2 && x + width > 0);
    if (isOff && style.visibility === "visible" && /\S/.test(text)) found.lost ??= text.trim();
  }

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
    if (box.kind === "replaced" && watched) {
      found.bottom = Math.max(found.bottom, y + fragment.height);
      if (y + fragment.height > paper.height + 1 && style.position !== "absolute" && style.position !== "fixed") {
        found.lost ??= "";
      }
    }
    for (const child of fragment.children) {
      if (child.kind === "box") visit(child, x, y, isWatched);
      else if (child.kind === "text") meetText(child, x + child.x, y + child.y, isWatched);
    }
  }

  visit(root, 0, 0, true);
  return found;
}
