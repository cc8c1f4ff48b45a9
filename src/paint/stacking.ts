// The order of painting (CSS 2.1, appendix E). One walk in tree order sorts every item into its layer.
import { boxOf, isEmpty, rectOf } from "../model/bounds.ts";
import {
  type Box,
  enclose,
  IDENTITY,
  intersect,
  type Matrix,
  multiply,
  transformBox,
  transformPoint,
} from "../model/box.ts";
import { isFloated } from "../model/computed_style.ts";
import type { Typesetter } from "../model/font.ts";
import type { BoxFragment, TextFragment } from "../model/fragment.ts";
import type { AnchorItem, GroupItem, Item, Paint, Rect } from "../model/frame.ts";
import type { Surface } from "./backgrounds.ts";
import { paintOutline, paintRule } from "./borders.ts";
import { paintBackdrop, paintFrame, textBackground } from "./box_decoration.ts";
import { clipPathOf } from "./clip_path.ts";
import { type Clip, clipFor, type Clips, clipShape, narrowed, overflowShape, within } from "./clips.ts";
import { pictureItem } from "./replaced.ts";
import { areaOf, clipped, framedAt } from "./shape.ts";
import { paintText } from "./text.ts";
import { isFlat, isTransformed, transformOf } from "./transforms.ts";

const PHASES = ["blocks", "floats", "inlines", "outlines"] as const;

/** What is not positioned, by when it is painted. */
type Flow = Record<typeof PHASES[number], Item[]>;

interface StackingContext {
  /** In tree order. */
  layers: { z: number; items: Item[] }[];
  blends?: boolean;
}

/** What a box takes from those around it. */
interface Scope {
  flow: Flow;
  context: StackingContext;
  clips: Clips;
  /** To the page. */
  matrix: Matrix;
  /** What the clips outside the nearest transform leave of the page. */
  window?: Box;
  repeats?: boolean;
  /** Under no opacity, or squashed flat. */
  unseen?: boolean;
  textBackground?: Paint;
}

interface Job extends Surface {
  /** In page coordinates and in tree order, which is that of the outline. */
  anchors: AnchorItem[];
  /** How many tagged items there have been. */
  tagged: number;
}

/** `root` is placed in page coordinates. `page` is the page area, against which fixed backgrounds are placed. */
export function paint(
  root: BoxFragment,
  typesetter: Typesetter,
  { page, clip }: { page?: Rect; clip?: Rect } = {},
): Item[] {
  const job: Job = { typesetter, page, anchors: [], tagged: 0 };
  const all = clip && narrowed(undefined, clip);
  const clips = { flow: all, absolute: all, fixed: all };
  const scope: Scope = { flow: emptyFlow(), context: { layers: [] }, clips, matrix: IDENTITY };
  const items = layer(job, root, root.x, root.y, scope, true);
  return (job.anchors as Item[]).concat(items);
}

function emptyFlow(): Flow {
  return { blocks: [], floats: [], inlines: [], outlines: [] };
}

function flattened({ blocks, floats, inlines, outlines }: Flow): Item[] {
  return blocks.concat(floats, inlines, outlines);
}

function isItemOf({ box }: BoxFragment): boolean {
  return box.kind === "flex" || box.kind === "grid";
}

/** The stack level of a box that makes a stacking context. */
function levelOf(fragment: BoxFragment, parent: BoxFragment): number | undefined {
  const { zIndex, position, opacity, mixBlendMode, isolation } = fragment.style;
  if (zIndex !== "auto" && (position !== "static" || isItemOf(parent))) return zIndex;
  const stacks = position === "fixed" || opacity < 1 || isTransformed(fragment) || mixBlendMode !== "normal" ||
    isolation === "isolate" || fragment.style.clipPath;
  return stacks ? 0 : undefined;
}

function isLayer(fragment: BoxFragment, parent: BoxFragment): boolean {
  return fragment.style.position !== "static" || levelOf(fragment, parent) !== undefined;
}

function paintChild(job: Job, fragment: BoxFragment, parent: BoxFragment, x: number, y: number, scope: Scope): void {
  const { box, style } = fragment;
  const { flow } = scope;
  if (box.kind === "mark") return addAnchors(job, fragment, x, y, scope);
  if (isLayer(fragment, parent)) {
    const level = levelOf(fragment, parent);
    // It takes its place before the positioned boxes within it do.
    const entry = { z: level ?? 0, items: [] as Item[] };
    scope.context.layers.push(entry);
    entry.items = layer(job, fragment, x, y, scope, level !== undefined);
    return;
  }
  const isFloat = isFloated(style) && !isItemOf(parent);
  const isAtomic = box.kind !== "inline" &&
    (isItemOf(parent) || parent.box.kind === "lines" || parent.box.kind === "inline");
  const inner = isFloat || isAtomic || fragment.repeats
    ? { ...scope, flow: emptyFlow(), repeats: scope.repeats || fragment.repeats }
    : scope;
  if (parent.box.kind !== "row") {
    decorate(job, inner.flow[box.kind === "inline" ? "inlines" : "blocks"], fragment, x, y);
  }
  paintContent(job, fragment, x, y, inner);
  if (isFloat || isAtomic) {
    const items = flattened(inner.flow);
    for (const item of fragment.repeats ? [repeated(items)] : items) flow[isFloat ? "floats" : "inlines"].push(item);
  } else if (fragment.repeats) pour(inner.flow, flow, repeated);
}

function decorate(job: Job, out: Item[], fragment: BoxFragment, x: number, y: number): void {
  paintBackdrop(out, fragment, x, y, job);
  paintFrame(out, fragment, x, y, job);
}

function repeated(items: Item[]): Item {
  return { kind: "group", items, artifact: "Repeat" };
}

function pour(from: Flow, into: Flow, wrap: (items: Item[]) => Item): void {
  for (const phase of PHASES) if (from[phase].length) into[phase].push(wrap(from[phase]));
}

/** A positioned box, or one that `stacks`: the layers within that one stay within it. */
function layer(job: Job, fragment: BoxFragment, x: number, y: number, outer: Scope, stacks: boolean): Item[] {
  const { position, opacity, mixBlendMode } = fragment.style;
  const transform = isTransformed(fragment) ? transformOf(fragment, x, y) : undefined;
  const around = clipFor(outer.clips, fragment.style);
  let clips: Clips = transform
    ? {}
    : { ...outer.clips, flow: around, ...position !== "static" && { absolute: around } };
  const cut = clipShape(fragment, x, y);
  if (cut) {
    const clip = narrowed(clips.flow, cut);
    clips = { flow: clip, absolute: clip, fixed: narrowed(clips.fixed, cut) };
  }
  const outline = clipPathOf(fragment, x, y);
  const scope: Scope = {
    flow: emptyFlow(),
    context: stacks ? { layers: [] } : outer.context,
    clips,
    matrix: transform ? multiply(transform, outer.matrix) : outer.matrix,
    window: transform && around ? onPage(around.window, outer) : outer.window,
    repeats: outer.repeats || fragment.repeats,
    unseen: outer.unseen || opacity === 0 || outline?.path.length === 0 ||
      (transform && isFlat(transform)),
    textBackground: transform ? undefined : outer.textBackground,
  };
  const own: Item[] = [];
  decorate(job, own, fragment, x, y);
  paintContent(job, fragment, x, y, scope);
  if (scope.unseen) return [];

  let items = stacked(own, flattened(scope.flow), stacks ? scope.context : { layers: [] }, clips.flow);
  const effects: Partial<GroupItem> = {};
  if (outline) effects.clip = outline;
  if (opacity < 1) effects.opacity = opacity;
  if (mixBlendMode !== "normal") [effects.blend, outer.context.blends] = [mixBlendMode, true];
  else if (stacks && scope.context.blends) effects.blend = "normal";
  if (transform) effects.transform = transform;
  if (scope.repeats) effects.artifact = "Repeat";
  if (items.length && Object.keys(effects).length) items = [{ kind: "group", items, ...effects }];
  return transform ? within(around, items) : items;
}

/** Each layer has already been clipped as it must be. */
function stacked(own: Item[], flow: Item[], { layers }: StackingContext, clip: Clip | undefined): Item[] {
  layers.sort((a, b) => a.z - b.z);
  const [under, over] = [layers.filter(({ z }) => z < 0), layers.filter(({ z }) => z >= 0)]
    .map((some) => some.flatMap(({ items }) => items));
  if (!under.length) return within(clip, own.concat(flow)).concat(over);
  return within(clip, own).concat(under, within(clip, flow), over);
}

/** All of a box but its backgrounds and borders. */
function paintContent(job: Job, fragment: BoxFragment, x: number, y: number, scope: Scope): void {
  const { box, style } = fragment;
  const { flow } = scope;
  const tagged = job.tagged;
  addAnchors(job, fragment, x, y, scope);
  if (box.kind === "replaced") paintPicture(job, fragment, x, y, scope);

  // A table's repeated header shows the value, but the field is where it first stood.
  const isField = !!box.field && fragment.opens && !scope.repeats;
  if (isField) paintField(job, fragment, x, y, scope);

  const overflow = overflowShape(fragment, x, y);
  const background = textBackground(fragment, x, y, job);
  let inner = background ? { ...scope, textBackground: background } : scope;
  if (overflow) {
    const clip = narrowed(scope.clips.flow, overflow);
    const clips = { ...scope.clips, flow: clip };
    if (style.position !== "static" || isTransformed(fragment)) clips.absolute = clip;
    if (isTransformed(fragment)) clips.fixed = clip;
    inner = { ...inner, flow: emptyFlow(), clips };
  }
  if (!isField) paintChildren(job, fragment, x, y, inner);
  if (overflow) pour(inner.flow, flow, (items) => clipped(items, overflow));

  // An empty cell must keep its place, or those after it would be read under the wrong headers.
  if (job.tagged === tagged && !scope.repeats && (box.tag?.role === "TD" || box.tag?.role === "TH")) {
    job.anchors.push({ kind: "anchor", x, y, tag: box.tag });
    job.tagged++;
  }
  if (style.visibility !== "visible") return;
  if (box.link) flow.inlines.push({ kind: "link", ...rectOf(clickable(fragment, x, y)), ...box.link, tag: box.tag });
  if (style.outlineWidth) paintOutline(flow.outlines, framedAt(fragment, x, y), style);
}

function paintChildren(job: Job, parent: BoxFragment, x: number, y: number, scope: Scope): void {
  const { children, box } = parent;
  const { blocks } = scope.flow;
  if (box.kind === "row") {
    for (const paintPart of [paintBackdrop, paintFrame]) {
      for (const cell of children) {
        if (cell.kind === "box" && !isLayer(cell, parent)) paintPart(blocks, cell, x + cell.x, y + cell.y, job);
      }
    }
  }
  if (box.kind === "columns") paintRules(blocks, parent, x, y);
  for (const child of children) {
    if (child.kind === "text") paintRun(job, child, x + child.x, y + child.y, scope);
    else if (child.kind === "box") paintChild(job, child, parent, x + child.x, y + child.y, scope);
  }
  if (box.kind !== "columns") paintRules(blocks, parent, x, y);
}

function paintRules(out: Item[], { children, style }: BoxFragment, x: number, y: number): void {
  if (style.visibility !== "visible") return;
  for (const child of children) if (child.kind === "rule") paintRule(out, child, x + child.x, y + child.y);
}

/** What is wholly clipped away is left out, so that it cannot be found or copied either. */
function isHidden(scope: Scope, bounds: () => Box): boolean {
  const { unseen, clips: { flow }, window } = scope;
  if (unseen || !(flow || window)) return !!unseen;
  return isEmpty(onPage(flow ? intersect(flow.window, bounds()) : bounds(), scope));
}

function onPage(box: Box, { matrix, window }: Scope): Box {
  if (isEmpty(box)) return { left: 0, top: 0, right: 0, bottom: 0 };
  return window ? intersect(transformBox(box, matrix), window) : transformBox(box, matrix);
}

function paintRun(job: Job, text: TextFragment, x: number, y: number, scope: Scope): void {
  const { size, font: { metrics } } = text;
  const bounds = (): Box => ({
    left: x,
    top: y - metrics.ascent * size,
    right: x + Math.max(text.width, size),
    bottom: y + metrics.descent * size,
  });
  if (text.style.visibility !== "visible" || !size || isHidden(scope, bounds)) return;
  paintText(scope.flow.inlines, text, x, y, scope.textBackground);
  if (text.tag) job.tagged++;
}

function paintPicture(job: Job, fragment: BoxFragment, x: number, y: number, scope: Scope): void {
  const { box, style } = fragment;
  const content = areaOf(framedAt(fragment, x, y), "content-box");
  if (box.kind !== "replaced" || style.visibility !== "visible" || isHidden(scope, () => boxOf(content))) return;
  const item = pictureItem(box.picture, style, box.tag, content, job.typesetter);
  if (item) scope.flow.inlines.push(item);
  if (item && box.tag) job.tagged++;
}

function paintField(job: Job, fragment: BoxFragment, x: number, y: number, scope: Scope): void {
  const { widget, tag, mark } = fragment.box.field!;
  const { x: left, y: top, width, height } = areaOf(framedAt(fragment, x, y), mark ? "content-box" : "padding-box");
  const place = { x: left, y: top, width, height };
  if (fragment.style.visibility !== "visible" || isHidden(scope, () => boxOf(place))) return;
  const within: Scope = { flow: emptyFlow(), context: { layers: [] }, clips: {}, matrix: IDENTITY };
  paintChildren(job, fragment, x - left, y - top, within);
  const items: Item[] = mark
    ? [{ kind: "group", items: mark, transform: [width, 0, 0, height, 0, 0] }]
    : flattened(within.flow);
  scope.flow.inlines.push({ kind: "field", ...place, widget, items, tag });
  job.tagged++;
}

function addAnchors(job: Job, { box, opens }: BoxFragment, left: number, top: number, scope: Scope): void {
  if (!(box.anchors || box.bookmark) || !opens || scope.repeats) return;
  const [x, y] = transformPoint(left, top, scope.matrix);
  for (const [at, name] of (box.anchors?.length ? box.anchors : [undefined]).entries()) {
    job.anchors.push({ kind: "anchor", x, y, tag: box.tag, name, heading: at ? undefined : box.bookmark });
  }
}

/** A picture within an inline box is taller than that box. */
function clickable({ box, width, height, children }: BoxFragment, x: number, y: number): Box {
  const inner = box.kind === "inline" ? children : [];
  return enclose([
    boxOf({ x, y, width, height }),
    ...inner.flatMap((child) =>
      child.kind === "box" && child.box.kind !== "mark" ? clickable(child, x + child.x, y + child.y) : []
    ),
  ]);
}
