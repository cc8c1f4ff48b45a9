// What balancing may not cut, although it could be cut at the top of a column.
import type { LinesBox } from "../../model/box_tree.ts";
import type { BoxFragment, Fragment } from "../../model/fragment.ts";
import { block } from "../block.ts";
import { avoidsBreakInside } from "../breaks.ts";
import { across } from "../sizing.ts";
import type { Area, Break } from "../space.ts";

/** The height of the tallest box that asks to stay whole, or of the lines that must start a paragraph together. */
export function tallestUnbreakable(fragments: Fragment[], area: Area): number {
  return fragments.reduce((tallest, fragment) => {
    if (fragment.kind !== "box" || fragment.height <= tallest) return tallest;
    if (avoidsBreakInside(fragment.style, "column")) return fragment.height;
    const { box, children, height } = fragment;
    const own = box.kind === "lines" ? orphansHeight(box, fragment, area) : tallestUnbreakable(children, area);
    return Math.max(tallest, Math.min(own, height));
  }, 0);
}

function orphansHeight(box: LinesBox, { width, border, padding }: BoxFragment, area: Area): number {
  // Where there is no room, one line is placed.
  const oneLine = { ...area, width: width - across(border) - across(padding), room: 0, atTop: true };
  let [height, from] = [border.top + padding.top, undefined as Break | undefined];
  for (let line = 0; line < box.style.orphans && (line === 0 || from); line++) {
    const filled = block.layOut(box, oneLine, from);
    height += filled?.height ?? 0;
    from = filled?.next;
  }
  return height;
}
