// What a flex item brings to its line (CSS Flexbox 1, 9.2). Sizes are those of border boxes.
import type { Box } from "../../model/box_tree.ts";
import type { Alignment, Style } from "../../model/computed_style.ts";
import { layOutWhole } from "../box.ts";
import { hasAutoMargin, selfAlignment } from "../items/alignment.ts";
import { type Child, type ItemSpace, scrolls } from "../items/arrangement.ts";
import { contentWidths } from "../items/ratio.ts";
import { across, borderSize, clamp, down, type Frame, frameOf, heightsOf, type Sizes } from "../sizing.ts";
import type { Job } from "../space.ts";
import { widthsOf } from "../widths.ts";

/** A flex container's content box, as far as it is known before its items are. */
export interface Container {
  style: Style;
  job: Job;
  width: number;
  height: number | undefined;
  definiteHeight: number | undefined;
}

export interface FlexItem extends Child {
  frame: Frame;
  alignment: Alignment;
  stretches: boolean;
  crossLimits: Sizes;
  /** Its containing block, and its cross size where that is known before it flexes. */
  space: ItemSpace;
  /** Margins, and borders with padding, on the main axis. */
  margins: number;
  edges: number;
  base: number;
  /** Whether `base` owes nothing to its content. */
  hasDefiniteBase: boolean;
  min: number;
  max: number;
  /** The hypothetical main size, until its line has flexed. */
  size: number;
}

export function isRow({ flexDirection }: Style): boolean {
  return flexDirection.startsWith("row");
}

export function flexItem(child: Child, container: Container): FlexItem {
  const { box } = child;
  const { style } = box;
  const { job, width, definiteHeight } = container;
  const row = isRow(container.style);
  const frame = frameOf(style, width);
  const alignment = selfAlignment(style.alignSelf, container.style.alignItems);
  const crossSize = row ? style.height : style.width;
  const stretches = crossSize === "stretch" ||
    crossSize === "auto" && (alignment === "normal" || alignment === "stretch") && !hasAutoMargin(style, !row);
  const widths = widthsOf(box, width, frame, job, width - across(frame.margin));
  const heights = heightsOf(style, definiteHeight, frame);
  const space: ItemSpace = { job, width, height: definiteHeight };

  // 9.8: the only line of a container with a definite cross size gives that to the items that stretch.
  const lineSize = stretches && container.style.flexWrap === "nowrap" ? (row ? container.height : width) : undefined;
  if (lineSize === undefined) space.fits = !row;
  else if (row) space.forcedHeight = clamp(lineSize - down(frame.margin), heights);
  else space.forcedWidth = clamp(lineSize - across(frame.margin), widths);

  const main = row ? widthwise(box, frame, widths, heights, space) : heightwise(box, frame, heights, space);
  const basis = style.flexBasis;
  const definite = basis === "auto"
    ? main.sizes.preferred
    : basis === "content"
    ? undefined
    : borderSize(basis, row ? width : definiteHeight, style, main.edges);
  const base = definite ?? main.content(basis === "min-content" ? "min" : "max");
  const { max } = main.sizes;
  const min = minimumOf(box, main, row);
  return {
    ...child,
    frame,
    alignment,
    stretches,
    crossLimits: row ? heights : widths,
    space,
    margins: row ? across(frame.margin) : down(frame.margin),
    edges: main.edges,
    base,
    hasDefiniteBase: definite !== undefined,
    min,
    max,
    size: clamp(base, { min, max }),
  };
}

interface MainAxis {
  sizes: Sizes;
  edges: number;
  content(which: "min" | "max"): number;
}

function widthwise(box: Box, frame: Frame, sizes: Sizes, heights: Sizes, { job, forcedHeight }: ItemSpace): MainAxis {
  const height = heights.preferred === undefined ? forcedHeight : clamp(heights.preferred, heights);
  return { sizes, edges: frame.width, content: (which) => contentWidths(box, frame, heights, height, job)[which] };
}

function heightwise(box: Box, frame: Frame, sizes: Sizes, space: ItemSpace): MainAxis {
  const content = (): number => layOutWhole(box, { ...space, contentHeight: true }).height;
  const { minHeight, maxHeight } = box.style;
  const ofContent = (value: unknown): boolean => typeof value === "string" && value.endsWith("-content");
  const min = ofContent(minHeight) ? content() : sizes.min;
  const max = ofContent(maxHeight) ? content() : sizes.max;
  return { sizes: { ...sizes, min, max }, edges: frame.height, content };
}

/** 4.5: `auto` keeps an item from shrinking below its content, or below its own size if that is less. */
function minimumOf({ kind, style }: Box, { sizes, content }: MainAxis, row: boolean): number {
  if (kind === "table") return Math.max(sizes.min, content("min"));
  if ((row ? style.minWidth : style.minHeight) !== "auto" || scrolls(style)) return sizes.min;
  return Math.max(sizes.min, Math.min(content("min"), sizes.preferred ?? Infinity, sizes.max));
}
