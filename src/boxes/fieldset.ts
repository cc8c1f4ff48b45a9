// HTML 15.3.12: a legend lies on its fieldset's border.
import type { Box } from "../model/box_tree.ts";
import { TRANSPARENT } from "../model/computed_style.ts";
import { type Element, parentOf } from "../model/element.ts";
import type { Color } from "../model/style.ts";
import { frameHeightOf, type Job, lineHeightOf, shownStyle } from "./job.ts";

/** Lifts the first child of a fieldset's box, which is its legend. The legend's ground hides the border behind it. */
export function liftLegend(fieldset: Element, box: Box, job: Job): void {
  const legend = box.kind === "block" ? box.children[0] : undefined;
  const { borderTopWidth: border, paddingTop: padding, marginTop: margin } = box.style;
  if (!legend || !border || typeof padding !== "number" || typeof margin !== "number") return;
  const { style } = legend;
  if (style.display !== "block" || style.float !== "none" || style.position === "absolute") return;
  const above = Math.max(0, (lineHeightOf(style) + frameHeightOf(style) - border) / 2);
  box.style = { ...box.style, marginTop: margin + above };
  legend.style = {
    ...style,
    width: style.width === "auto" ? "fit-content" : style.width,
    marginTop: -(above + border + padding),
    marginBottom: padding + (typeof style.marginBottom === "number" ? style.marginBottom : 0),
    backgroundColor: style.backgroundColor === TRANSPARENT ? groundOf(fieldset, job) : style.backgroundColor,
  };
}

function groundOf(element: Element | undefined, job: Job): Color {
  if (!element) return "#ffffff";
  const { backgroundColor } = shownStyle(element, job.cascade)!;
  return backgroundColor === TRANSPARENT ? groundOf(parentOf(element), job) : backgroundColor;
}
