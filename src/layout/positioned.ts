// Once a page is filled: relative boxes move, and absolute ones take their placeholders' places (CSS 2.1, 9.3 and 10.1).
import type { Box } from "../model/box_tree.ts";
import { type AutoLength, clipsOverflow, resolve, type Style } from "../model/computed_style.ts";
import type { BoxFragment, Fragment, Placeholder } from "../model/fragment.ts";
import type { Point, Rect } from "../model/frame.ts";
import { position } from "./absolute.ts";
import { layOut, layOutWhole } from "./box.ts";
import { plainFragment } from "./framed.ts";
import { across, down } from "./sizing.ts";
import { type Break, type Job, type Space, TOLERANCE } from "./space.ts";

/** What is left of an absolute box that runs off the paper. `y` counts from the top of the next page's area. */
export interface Overrun extends Point {
  box: Box;
  space: Space;
  next: Break | undefined;
}

/** All in the page's coordinates. */
export interface Stage {
  job: Job;
  /** The page's area: the containing block of last resort. */
  area: Rect;
  /** Where the paper ends; Infinity where nothing may go on to another page. */
  paperEnd: number;
  overruns: Overrun[];
}

interface Block extends Rect {
  rightToLeft: boolean;
  /** Whether what runs off the page is cut off before it gets there. */
  clipped: boolean;
}

interface Context {
  /** Of the parent's border box. */
  origin: Point;
  /** The nearest block's content box, as far as percentages need it. */
  width: number;
  height: number | undefined;
  rightToLeft: boolean;
  absolute: Block;
  fixed: Block;
}

/** Gives `root` itself where nothing in it is positioned. Fragments may be shared, so none is changed. */
export function resolvePositions(root: BoxFragment, stage: Stage): BoxFragment {
  const { width, height } = stage.area;
  const page = { ...stage.area, rightToLeft: root.style.direction === "rtl", clipped: false };
  const context = { origin: { x: 0, y: 0 }, width, height, rightToLeft: page.rightToLeft, absolute: page, fixed: page };
  return isSettled(root) ? root : resolveBox(root, context, [], stage);
}

/** Lays out, at the top of this page, what ran off the last. */
export function resumeOverruns(overruns: Overrun[], stage: Stage): BoxFragment[] {
  return overruns.flatMap((overrun) => cutAtPageEnd({ ...overrun, y: stage.area.y + overrun.y }, stage) ?? []);
}

function isSettled(fragment: Fragment): boolean {
  if (fragment.kind !== "box") return fragment.kind !== "placeholder";
  return fragment.style.position !== "relative" && fragment.children.every(isSettled);
}

function resolveBox(fragment: BoxFragment, outer: Context, siblings: Fragment[], stage: Stage): BoxFragment {
  const { style, box, border, padding } = fragment;
  const shift = style.position === "relative" ? offsetOf(style, { ...outer, ...fragment.area }) : { x: 0, y: 0 };
  const origin = { x: outer.origin.x + fragment.x + shift.x, y: outer.origin.y + fragment.y + shift.y };
  const context = { ...outer, origin };
  const rightToLeft = style.direction === "rtl";
  if (box.kind !== "inline") {
    context.width = fragment.width - across(border) - across(padding);
    const isDefinite = typeof style.height === "number" ||
      (typeof style.height === "object" && outer.height !== undefined);
    context.height = isDefinite || style.position === "absolute"
      ? fragment.height - down(border) - down(padding)
      : undefined;
    context.rightToLeft = rightToLeft;
  }
  const isTransformed = style.transform.length > 0 && box.kind !== "inline";
  if (style.position !== "static" || isTransformed) {
    const { x, y, width, height } = box.kind === "inline" ? spanOf(fragment, siblings) : { ...fragment, x: 0, y: 0 };
    context.absolute = {
      x: origin.x + x + border.left,
      y: origin.y + y + border.top,
      width: Math.max(0, width - across(border)),
      height: Math.max(0, height - down(border)),
      rightToLeft,
      clipped: outer.absolute.clipped || isTransformed || clipsOverflow(style),
    };
    if (isTransformed) context.fixed = context.absolute;
  }
  const children = fragment.children.flatMap((child): Fragment | Fragment[] => {
    if (child.kind === "placeholder") return resolvePlaceholder(child, context, stage) ?? [];
    return child.kind !== "box" || isSettled(child) ? child : resolveBox(child, context, fragment.children, stage);
  });
  return { ...fragment, x: fragment.x + shift.x, y: fragment.y + shift.y, children };
}

function offsetOf({ left, right, top, bottom }: Style, { width, height, rightToLeft }: Context): Point {
  const used = (length: AutoLength, base: number | undefined): number | undefined =>
    length === "auto" || (typeof length === "object" && base === undefined) ? undefined : resolve(length, base!);
  const [fromLeft, fromRight] = [used(left, width), used(right, width)];
  const x = fromRight !== undefined && (rightToLeft || fromLeft === undefined) ? -fromRight : fromLeft ?? 0;
  return { x, y: used(top, height) ?? -(used(bottom, height) ?? 0) };
}

/** From the start of an inline box's first fragment to the end of its last, counted from `fragment`. */
function spanOf(fragment: BoxFragment, siblings: Fragment[]): Rect {
  const own = siblings.filter((each): each is BoxFragment => each.kind === "box" && each.box === fragment.box);
  const [first, last] = [own[0] ?? fragment, own.at(-1) ?? fragment];
  const [start, end] = fragment.style.direction === "ltr" ? [first, last] : [last, first];
  const width = end.x + end.width - start.x;
  return { x: start.x - fragment.x, y: first.y - fragment.y, width, height: last.y + last.height - first.y };
}

function resolvePlaceholder(at: Placeholder, context: Context, stage: Stage): BoxFragment | undefined {
  const { box, area } = at;
  const { origin } = context;
  if (box.kind === "mark") return { ...plainFragment(box, 0, 0), x: at.x, y: at.y };
  const onPage = <Shape extends Point>(shape: Shape): Shape => ({
    ...shape,
    x: origin.x + shape.x,
    y: origin.y + shape.y,
  });
  const block = box.style.position === "fixed" ? context.fixed : context.absolute;
  const { x, y, height, space } = position(onPage(at), area ? onPage(area) : block, block.rightToLeft, stage.job);
  const runsOff = y + height > stage.paperEnd && box.style.position === "absolute" && !block.clipped &&
    box.style.bottom === "auto" && box.style.transform.length === 0 &&
    (box.style.height === "auto" || y >= stage.paperEnd);
  const fragment = runsOff
    ? cutAtPageEnd({ box, x, y, space: space as Space, next: undefined }, stage)
    : { ...layOutWhole(box, space), x, y };
  if (!fragment) return undefined;
  fragment.x -= origin.x;
  fragment.y -= origin.y;
  return isSettled(fragment) ? fragment : resolveBox(fragment, context, [], stage);
}

function cutAtPageEnd(overrun: Overrun, { area, overruns }: Stage): BoxFragment | undefined {
  const { box, space, x, y } = overrun;
  const room = area.y + area.height - y;
  const laid = room < -TOLERANCE ? undefined : layOut(
    box,
    { ...space, room, atTop: y <= area.y, pageHeight: area.height, breaks: "page" },
    overrun.next,
  );
  if (!laid) overruns.push({ ...overrun, y: Math.max(0, -room) });
  else if (laid.next) overruns.push({ ...overrun, y: 0, next: laid.next });
  return laid && { ...laid.fragment, x, y };
}
