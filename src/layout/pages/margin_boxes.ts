// The sixteen boxes in a page's margins (CSS Paged Media 3, 5.3).
import type { Box, MarginBoxName } from "../../model/box_tree.ts";
import type { BoxFragment } from "../../model/fragment.ts";
import type { Page, Rect } from "../../model/frame.ts";
import { layOut, layOutWhole } from "../box.ts";
import { lowerContent } from "../framed.ts";
import { across, clamp, down, frameOf, heightsOf } from "../sizing.ts";
import { type Extents, type Job, UNBROKEN } from "../space.ts";
import { both, contributions, plus, widthsOf } from "../widths.ts";

type Boxes = Partial<Record<MarginBoxName, Box>>;

/** What a box wants along its side, margins included. */
interface Want extends Extents {
  isFixed: boolean;
}

const NOTHING: Want = { min: 0, max: 0, isFixed: true };

/** In the page's coordinates: those at the top first. */
export function marginFragments(boxes: Boxes, { width, height, margins }: Page, job: Job): BoxFragment[] {
  const { top, right, bottom, left } = margins;
  const inner = { width: width - left - right, height: height - top - bottom };
  const corner = (name: MarginBoxName, rect: Rect): BoxFragment[] =>
    boxes[name] ? [filled(boxes[name], rect, rect, job)] : [];
  const row = (side: "top" | "bottom", y: number, own: number): BoxFragment[] => [
    ...corner(`${side}-left-corner`, { x: 0, y, width: left, height: own }),
    ...along(
      [boxes[`${side}-left`], boxes[`${side}-center`], boxes[`${side}-right`]],
      { x: left, y, width: inner.width, height: own },
      false,
      job,
    ),
    ...corner(`${side}-right-corner`, { x: width - right, y, width: right, height: own }),
  ];
  const column = (side: "left" | "right", x: number, own: number): BoxFragment[] =>
    along(
      [boxes[`${side}-top`], boxes[`${side}-middle`], boxes[`${side}-bottom`]],
      { x, y: top, width: own, height: inner.height },
      true,
      job,
    );
  return [
    ...row("top", 0, top),
    ...column("left", 0, left),
    ...column("right", width - right, right),
    ...row("bottom", height - bottom, bottom),
  ];
}

function along(boxes: (Box | undefined)[], side: Rect, isVertical: boolean, job: Job): BoxFragment[] {
  const length = isVertical ? side.height : side.width;
  const [first, middle, last] = boxes.map((box) => box ? wantOf(box, side, isVertical, job) : NOTHING);
  let sizes: number[];
  if (boxes[1]) {
    // The middle one stays in the middle, as if the larger of the others stood on both its sides.
    const pair = {
      min: 2 * Math.max(first.min, last.min),
      max: 2 * Math.max(first.max, last.max),
      isFixed: first.isFixed && last.isFixed,
    };
    const [own] = shared(middle, pair, length);
    sizes = [first, middle, last].map((want) => want === middle ? own : want.isFixed ? want.max : (length - own) / 2);
  } else {
    const [start, end] = shared(first, last, length);
    sizes = [start, 0, end];
  }
  return boxes.flatMap((box, at) => {
    const offset = (length - sizes[at]) * at / 2;
    const rect = isVertical
      ? { ...side, y: side.y + offset, height: sizes[at] }
      : { ...side, x: side.x + offset, width: sizes[at] };
    return box ? filled(box, rect, side, job) : [];
  });
}

function wantOf(box: Box, { width, height }: Rect, isVertical: boolean, job: Job): Want {
  const frame = frameOf(box.style, width);
  if (isVertical) {
    const own = layOutWhole(box, { job, width, height }).height + down(frame.margin);
    return { ...both(own), isFixed: box.style.height !== "auto" };
  }
  const widths = widthsOf(box, width, frame, job);
  if (widths.preferred === undefined) return { ...contributions(box, job), isFixed: false };
  return { ...plus(both(clamp(widths.preferred, widths)), across(frame.margin)), isFixed: true };
}

function shared(one: Want, other: Want, length: number): [number, number] {
  if (one.isFixed || other.isFixed) {
    return [one.isFixed ? one.max : length - other.max, other.isFixed ? other.max : length - one.max];
  }
  const [start, weigh] = one.max + other.max <= length
    ? ["max" as const, ({ max }: Want): number => max]
    : ["min" as const, ({ min, max }: Want): number => one.min + other.min < length ? max - min : min];
  const weights = weigh(one) + weigh(other);
  const own = one[start] + (length - one[start] - other[start]) * (weights ? weigh(one) / weights : 0.5);
  return [own, length - own];
}

/** `rect` is for the margin box, and `side` is its containing block. */
function filled(box: Box, rect: Rect, side: Rect, job: Job): BoxFragment {
  const { style } = box;
  const frame = frameOf(style, side.width);
  const { margin } = frame;
  const [widths, heights] = [widthsOf(box, side.width, frame, job), heightsOf(style, side.height, frame)];
  const width = clamp(widths.preferred ?? rect.width - across(margin), widths);
  const height = clamp(heights.preferred ?? rect.height - down(margin), heights);
  const space = { ...UNBROKEN, job, width: side.width, height: side.height, forcedWidth: width };
  const content = layOut(box, { ...space, contentHeight: true })!.fragment.height;
  const { fragment } = layOut(box, { ...space, forcedHeight: height })!;
  const { verticalAlign } = style;
  lowerContent(fragment, (height - content) * (verticalAlign === "bottom" ? 1 : verticalAlign === "middle" ? 0.5 : 0));
  // A box that does not fill its margin stands against the page's area, unless an automatic margin says otherwise.
  const share = (before: unknown, after: unknown, isBefore: boolean): number =>
    before === "auto" ? after === "auto" ? 0.5 : 1 : after === "auto" ? 0 : Number(isBefore);
  fragment.x = rect.x + margin.left +
    (rect.width - across(margin) - width) * share(style.marginLeft, style.marginRight, side.x === 0);
  fragment.y = rect.y + margin.top +
    (rect.height - down(margin) - height) * share(style.marginTop, style.marginBottom, side.y === 0);
  return fragment;
}
