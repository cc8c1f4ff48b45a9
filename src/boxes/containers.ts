// Anonymous boxes: CSS 2.1, 9.2.1.1; CSS Flexbox 1, 4; CSS Grid 1, 6.
import {
  type Box,
  type Inline,
  type InlineBox,
  isBox,
  type LinesBox,
  type MarkBox,
  type Styled,
} from "../model/box_tree.ts";
import { anonymousStyle, isAbsolute, isFloated, type Style } from "../model/computed_style.ts";
import { type Job, type Part, sharedAnonymousStyle } from "./job.ts";
import { tableBox, withAnonymousTables } from "./table.ts";
import { collapsesAway, isBlank, isOutOfFlow, settleText } from "./white_space.ts";

/** The box that its style's `display` makes around these children. */
export function containerBox(own: Styled, parts: Part[], job: Job): Box {
  const { style } = own;
  const { display } = style;
  if (display === "table" || display === "inline-table") return tableBox(own, parts, job);
  const children = withAnonymousTables(parts, own, job);
  if (display.endsWith("flex")) return { kind: "flex", ...own, children: itemsOf(children, own) };
  if (display.endsWith("grid")) return { kind: "grid", ...own, children: itemsOf(children, own) };
  if (style.columnCount !== "auto" || style.columnWidth !== "auto") {
    return { kind: "columns", ...own, children: blocksOf(children, own) };
  }
  if (children.some(holdsBlock) || !children.some(makesLine)) {
    return { kind: "block", ...own, children: blocksOf(children, own) };
  }
  settleText(children, style);
  return { kind: "lines", ...own, children };
}

function isBlockLevel(child: Inline): child is Box {
  return isBox(child) && !child.style.display.startsWith("inline") && !isOutOfFlow(child);
}

function holdsBlock(child: Inline): boolean {
  return child.kind === "inline" ? child.children.some(holdsBlock) : isBlockLevel(child);
}

/** CSS 2.1, 9.4.2. An inline that is the containing block of what it holds needs its line too. */
function makesLine(child: Inline): boolean {
  if (child.kind === "text") return !collapsesAway(child.text, child.style) || ("literal" in child && !!child.text);
  if (child.kind !== "inline") return !isOutOfFlow(child);
  const { style, note, children, lacksStart, lacksEnd } = child;
  const [left, right] = style.direction === "rtl" ? [!lacksEnd, !lacksStart] : [!lacksStart, !lacksEnd];
  const hasEdge = (left && (style.marginLeft || style.paddingLeft || style.borderLeftWidth)) ||
    (right && (style.marginRight || style.paddingRight || style.borderRightWidth));
  return !!hasEdge || !!note || children.some(makesLine) ||
    (style.position === "relative" && children.some((each) => isBox(each) && isAbsolute(each.style)));
}

function blocksOf(children: Inline[], parent: Styled): Box[] {
  const blocks: Box[] = [];
  let run: Inline[] = [];
  let continues = false;
  const endRun = (): void => {
    if (run.some(makesLine)) {
      blocks.push(anonymousLines(run, parent, continues));
      continues = true;
    } else addWithoutLine(run, blocks);
    run = [];
  };
  for (const child of children.some(isSplit) ? children.flatMap(splitAroundBlocks) : children) {
    if (!isBlockLevel(child)) run.push(child);
    else {
      if (run.length) endRun();
      blocks.push(child);
      continues = true;
    }
  }
  if (run.length) endRun();
  return blocks;
}

function anonymousLines(children: Inline[], parent: Styled, continues: boolean): LinesBox {
  const style = sharedAnonymousStyle(parent.style, "block");
  settleText(children, style);
  return { kind: "lines", style, tag: parent.tag, children, continues };
}

/** Of inline content that makes no line, only what is out of flow is left, and the places that links lead to. */
function addWithoutLine(run: Inline[], blocks: Box[]): void {
  for (const child of run) {
    if (isBox(child)) blocks.push(child);
    else if (child.kind === "inline") {
      if (child.anchors || child.bookmark || child.sets) blocks.push(markOf(child));
      const within: Box[] = [];
      addWithoutLine(child.children, within);
      for (const box of within) blocks.push(isFloated(box.style) ? withEffectsOf(child, box) : box);
    }
  }
}

export function markOf({ style, tag, anchors, bookmark, sets }: Styled): MarkBox {
  return { kind: "mark", style: sharedAnonymousStyle(style, "block"), tag, anchors, bookmark, sets };
}

function isSplit(child: Inline): boolean {
  return child.kind === "inline" && holdsBlock(child);
}

function splitAroundBlocks(box: Inline): Inline[] {
  if (box.kind !== "inline" || !holdsBlock(box)) return [box];
  const { style, tag, link } = box;
  let part: InlineBox = { ...box, children: [] };
  const parts: Inline[] = [part];
  for (const child of box.children.flatMap(splitAroundBlocks)) {
    if (!isBlockLevel(child)) part.children.push(child);
    else {
      part.lacksEnd = true;
      part = { kind: "inline", style, tag, link, children: [], lacksStart: true };
      parts.push(withEffectsOf(box, child), part);
    }
  }
  return parts;
}

/** A block within an inline moves, fades and links with it. */
function withEffectsOf({ style, tag, link }: InlineBox, block: Box): Box {
  const { position, top, right, bottom, left, zIndex, opacity } = style;
  if (position !== "relative" && opacity === 1 && !link) return block;
  const own = anonymousStyle(style, { position, top, right, bottom, left, zIndex, opacity });
  return { kind: "block", style: own, tag, link, children: [block] };
}

/** Each element is an item, and so is each stretch of text that is not all white space. */
function itemsOf(children: Inline[], parent: Styled): Box[] {
  const items: Box[] = [];
  let run: Inline[] = [];
  const endRun = (): void => {
    if (run.some(isItemContent)) items.push(anonymousLines(run, parent, false));
    run = [];
  };
  for (const child of children) {
    if (!isBox(child)) run.push(child);
    else {
      endRun();
      items.push(child.kind === "mark" ? { ...child, style: outOfItems(child.style) } : child);
    }
  }
  endRun();
  return items;
}

function isItemContent(child: Inline): boolean {
  if (child.kind === "inline") return !!child.note || child.children.some(isItemContent);
  return child.kind !== "text" || !isBlank(child.text);
}

function outOfItems(style: Style): Style {
  return isAbsolute(style) ? style : { ...style, position: "absolute" };
}
