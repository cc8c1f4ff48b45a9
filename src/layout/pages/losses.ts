// What a page holds and its reader will not see, though nothing in the design was meant to hide it.
import { boxOf } from "../../model/bounds.ts";
import { type Box, IDENTITY, intersect, UNBOUNDED } from "../../model/box.ts";
import { isAbsolute, type Overflow } from "../../model/computed_style.ts";
import type { BoxFragment, TextFragment } from "../../model/fragment.ts";
import type { Size } from "../../model/frame.ts";
import { overflowShape, transformOf } from "../../paint/mod.ts";

export interface Losses {
  /** The first text that lies off the paper; empty for a picture. */
  offPaper?: string;
  /** The first text that a reader would have to scroll a box to see. */
  scrolledAway?: string;
  /** The right edge of the widest box that takes text off the paper; 0 if none does. */
  reach: number;
}

/** What the boxes around a fragment leave of it. */
interface View {
  /** By `overflow: hidden`, which cuts on purpose. */
  shown: Box;
  /** By `overflow: auto` and `scroll`. */
  unscrolled: Box;
  /** The right edge of the widest of them that passes the paper's; 0 if none does. */
  reach: number;
}

/** In points: a picture may well pass the paper's side by a printer's bleed. */
const MOST_BLEED = 18;

/** `root` is in the page's coordinates. */
export function lossesOf(root: BoxFragment, paper: Size): Losses {
  const found: Losses = { reach: 0 };

  function meetText({ text, width, size, style }: TextFragment, x: number, y: number, view: View): void {
    const { shown, unscrolled, reach } = view, slack = size / 2;
    const left = Math.max(x, shown.left), right = Math.min(x + width, shown.right);
    const scrolls = right > unscrolled.right + slack || left < unscrolled.left - slack || y - slack > unscrolled.bottom;
    const isTooWide = Math.min(right, unscrolled.right) > paper.width + slack;
    const isOff = isTooWide || (y > paper.height && y - slack < unscrolled.bottom) || left < -slack;
    if (!scrolls && !isOff) return;
    // What lies wholly to the left of the paper has been put away on purpose.
    if (right <= Math.max(left, 0) || y - slack > shown.bottom || y < shown.top) return;
    if (style.visibility !== "visible" || !/\S/.test(text)) return;
    if (scrolls) found.scrolledAway ??= text.trim();
    if (isOff) found.offPaper ??= text.trim();
    if (isTooWide) found.reach = Math.max(found.reach, Math.min(reach, shown.right, unscrolled.right));
  }

  function meetPicture({ width, height, style }: BoxFragment, x: number, y: number, view: View): void {
    const { right, bottom } = [view.shown, view.unscrolled].reduce(intersect, boxOf({ x, y, width, height }));
    if ((bottom > paper.height + 1 || right > paper.width + MOST_BLEED) && !isAbsolute(style)) found.offPaper ??= "";
  }

  function visit(fragment: BoxFragment, left: number, top: number, outer: View): void {
    const { box, repeats } = fragment, x = left + fragment.x, y = top + fragment.y;
    if (repeats) return;
    if (box.kind === "replaced") meetPicture(fragment, x, y, outer);
    const view = viewWithin(fragment, x, y, outer, paper);
    if (!view) return;
    for (const child of fragment.children) {
      if (child.kind === "box") visit(child, x, y, view);
      else if (child.kind === "text") meetText(child, x + child.x, y + child.y, view);
    }
  }

  visit(root, 0, 0, { shown: UNBOUNDED, unscrolled: UNBOUNDED, reach: 0 });
  return found;
}

/** Undefined where the place of its content cannot be told, or it may escape the clips around it. */
function viewWithin(fragment: BoxFragment, x: number, y: number, outer: View, paper: Size): View | undefined {
  const { box, style, width } = fragment;
  // Sheets often give a transform that does nothing, for its side effects.
  const moves = style.transform.length > 0 && transformOf(fragment, 0, 0).some((entry, at) => entry !== IDENTITY[at]);
  if (moves || style.clip || style.opacity === 0) return undefined;
  if (isAbsolute(style) && (outer.shown !== UNBOUNDED || outer.unscrolled !== UNBOUNDED)) return undefined;
  // A fixed box, or one that is positioned beside the paper, is a drawer or the like, and no part of the design's width.
  const isAside = style.position === "fixed" || (style.position === "absolute" && x >= paper.width);
  const widens = x + width > Math.max(paper.width, outer.reach) && box.kind !== "inline" && !isAside;
  const view = widens ? { ...outer, reach: x + width } : outer;
  const shape = overflowShape(fragment, x, y);
  if (!shape) return view;
  const { left, top, right, bottom } = boxOf(shape);
  const cut = (by: (overflow: Overflow) => boolean): Box => ({
    ...UNBOUNDED,
    ...by(style.overflowX) && { left, right },
    ...by(style.overflowY) && { top, bottom },
  });
  const scrolls = (overflow: Overflow): boolean => overflow === "auto" || overflow === "scroll";
  return {
    shown: intersect(view.shown, cut((overflow) => !scrolls(overflow))),
    unscrolled: intersect(view.unscrolled, cut(scrolls)),
    reach: view.reach,
  };
}
