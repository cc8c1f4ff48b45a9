import type { LinesBox } from "../model/box_tree.ts";
import type { BoxFragment } from "../model/fragment.ts";
import { layOutWhole } from "./box.ts";
import { frameOf } from "./sizing.ts";
import type { Area } from "./space.ts";

/** Hangs a list item's marker outside it, on its first baseline. An empty item is as tall as its marker. */
export function addMarker(item: BoxFragment, marker: LinesBox, { job, width, height }: Area): void {
  const fragment = layOutWhole(marker, { job, width, height: undefined, available: Infinity, fits: true });
  const { margin } = frameOf(marker.style, width);
  const top = item.border.top + item.padding.top;
  fragment.x = item.style.direction === "rtl" ? item.width + margin.left : -fragment.width - margin.right;
  if (item.baseline === undefined) {
    fragment.y = top;
    const bottom = item.border.bottom + item.padding.bottom;
    if (height === undefined) item.height = Math.max(item.height, top + fragment.height + bottom);
  } else fragment.y = item.baseline - (fragment.baseline ?? fragment.height);
  item.children.unshift(fragment);
}
