// Text, images and barcodes that go at the cursor or at a given point.
import { Failure } from "../base/failure.ts";
import { mmToPoints } from "../base/units.ts";
import type { Barcode } from "../model/barcode.ts";
import type { Box, Inline } from "../model/box_tree.ts";
import { anonymousStyle, INITIAL_STYLE, type Style } from "../model/computed_style.ts";
import { type Draft, type DraftChange, firstOrder } from "../model/draft.ts";
import type { Typesetter } from "../model/font.ts";
import type { Point, Size, Tag } from "../model/frame.ts";
import { slugOf } from "../model/link_target.ts";
import type { Picture } from "../model/picture.ts";
import type { Align, TextStyle } from "../model/style.ts";
import { barcodePicture, CAPTION_HEIGHT } from "./barcode_picture.ts";
import { DEFAULT_LINE_HEIGHT, inMillimetres } from "./cursor.ts";
import { placeContent } from "./place_content.ts";
import { linesOf, plainStyle } from "./plain_text.ts";

type Start = Partial<Point>;

/** What laying out needs besides the content. */
export interface Means {
  typesetter: Typesetter;
  warn(message: string): void;
}

/** The default line height serves text up to this size. */
const LARGEST_ON_DEFAULT_LINE = 16;
const SPACE_UNDER_PICTURE = mmToPoints(2);
const LARGE_LEADING = 1.2;
/** 300 by 150 pixels, for a drawing that has no size of its own. */
const DEFAULT_SIZE = { width: 225, height: 112.5 };

export interface TextPlacement extends Start {
  text: string;
  style: TextStyle;
  /** Undefined: to the right margin. */
  width?: number;
  lineHeight?: number;
  align?: Align;
  link?: string;
  heading?: { level: number; before: number; after: number };
}

export interface PicturePlacement extends Start, Partial<Size> {}

export interface PlacedPicture {
  change: DraftChange;
  size: Size;
}

/** The room to the right of and below a point: up to the margins, and up to the edge of the paper. */
function roomAt({ pages }: Draft, { x, y }: Start): { text: Size; paper: Size } {
  const page = pages.at(-1)!;
  const { margins } = page;
  for (const [name, value, most] of [["x", x, page.width], ["y", y, page.height]] as const) {
    if (value !== undefined && value >= most) {
      throw new Failure(`${name} is ${inMillimetres(value)} mm, off a page that ends at ${inMillimetres(most)} mm`);
    }
  }
  const [left, top] = [x ?? margins.left, y ?? margins.top];
  const paper = { width: page.width - left, height: page.height - top - (y === undefined ? margins.bottom : 0) };
  const within = (room: number, whole: number): number => room > 1 ? room : whole;
  const text = {
    width: within(page.width - margins.right - left, paper.width),
    height: within(page.height - margins.bottom - top, paper.height),
  };
  return { text, paper };
}

export async function placeText(
  draft: Draft,
  placement: TextPlacement,
  { typesetter, warn }: Means,
): Promise<DraftChange> {
  const { text, link, heading, x, y } = placement;
  const { size } = placement.style;
  const room = roomAt(draft, placement);
  const width = Math.min(placement.width ?? room.text.width, room.paper.width);
  const lineHeight = placement.lineHeight ??
    (size > LARGEST_ON_DEFAULT_LINE ? size * LARGE_LEADING : DEFAULT_LINE_HEIGHT);
  const style = plainStyle({ ...placement, lineHeight });
  let order = firstOrder(draft);
  const tag: Tag = { role: heading ? `H${heading.level}` : "P", parent: undefined, order: order++ };
  const textTag = link ? { role: "Link", parent: tag, order: order++ } : tag;
  const textStyle: Style = link ? { ...style, display: "inline" } : style;
  // A page may end at any line feed, so each starts a block of its own.
  const children = text.split(/\r\n|[\n\r]/).map((line) => {
    const run: Inline = { kind: "text", text: line, style: textStyle, tag: textTag, order: order++ };
    return linesOf(
      [link ? { kind: "inline", style: textStyle, tag: textTag, link: { target: link, text }, children: [run] } : run],
      style,
      tag,
    );
  });
  const root: Box = { kind: "block", style, tag, children };
  if (heading) {
    const title = text.replace(/\s+/g, " ").trim();
    const margins = { marginTop: y === undefined ? heading.before : 0, marginBottom: heading.after };
    root.style = { ...style, ...margins, breakInside: "avoid", breakAfter: "avoid" };
    root.bookmark = { level: heading.level, title };
    root.anchors = [unusedName(slugOf(title), draft.anchors)];
  }
  const start = { x, y, width, least: lineHeight };
  const reserve = y === undefined ? 2 * DEFAULT_LINE_HEIGHT : 0;
  return { ...await placeContent(draft, { root }, typesetter, { warn, start, reserve }), anchors: root.anchors };
}

function unusedName(wanted: string, used: Set<string>): string {
  let name = wanted;
  for (let repeat = 1; used.has(name); repeat++) name = `${wanted}-${repeat}`;
  return name;
}

export function placeImage(
  draft: Draft,
  picture: Picture,
  alt: string | undefined,
  placement: PicturePlacement,
  means: Means,
): Promise<PlacedPicture> {
  const { ratio } = picture;
  const width = picture.width ?? (ratio && picture.height ? picture.height * ratio : DEFAULT_SIZE.width);
  const natural = { width, height: ratio ? width / ratio : picture.height ?? DEFAULT_SIZE.height };
  return placePicture(draft, placement, fitted(natural, placement, roomFor(draft, placement)), picture, alt, means);
}

/** The size asked for, one side keeping the ratio; then shrunk in proportion until it fits. */
function fitted(natural: Size, wanted: Partial<Size>, room: Size): Size {
  const ratio = natural.width / natural.height;
  const width = wanted.width ?? (wanted.height === undefined ? natural.width : wanted.height * ratio);
  const height = wanted.height ?? width / ratio;
  const scale = Math.min(1, room.width / width, room.height / height);
  return { width: width * scale, height: height * scale };
}

export function placeBarcode(
  draft: Draft,
  code: Barcode,
  alt: string,
  placement: PicturePlacement,
  means: Means,
): Promise<PlacedPicture> {
  const picture = barcodePicture(code, means.warn);
  const room = roomFor(draft, placement);
  const width = Math.min(placement.width ?? Infinity, room.width);
  let size: Size;
  if (picture.ratio) {
    // Modules stay square, so two sides are a box to fit in.
    const wanted = placement.width ?? placement.height ? Number.MAX_SAFE_INTEGER : picture.width;
    size = fitted(code, { width: wanted }, { width, height: Math.min(placement.height ?? Infinity, room.height) });
  } else {
    const height = Math.max(placement.height ?? picture.height, 1.5 * CAPTION_HEIGHT);
    size = { width: Math.min(placement.width ?? picture.width, width), height: Math.min(height, room.height) };
  }
  return placePicture(draft, placement, size, picture, alt, means);
}

/** A picture that was given both a place and a size may run into the margins. */
function roomFor(draft: Draft, placement: PicturePlacement): Size {
  const { text, paper } = roomAt(draft, placement);
  const sized = placement.width !== undefined || placement.height !== undefined;
  return { width: (sized && placement.x !== undefined ? paper : text).width, height: (sized ? paper : text).height };
}

async function placePicture(
  draft: Draft,
  { x, y }: Start,
  size: Size,
  picture: Picture,
  alt: string | undefined,
  { typesetter, warn }: Means,
): Promise<PlacedPicture> {
  const tag: Tag = { role: "Figure", parent: undefined, order: firstOrder(draft), details: { alt } };
  // Its size is settled, so it is not the house's to shrink.
  const figure: Box = { kind: "replaced", style: anonymousStyle(INITIAL_STYLE, size), tag, picture };
  const style = anonymousStyle(INITIAL_STYLE, { house: true, marginBottom: SPACE_UNDER_PICTURE });
  const root: Box = { kind: "block", style, tag: undefined, children: [figure] };
  const { pages, state } = await placeContent(draft, { root }, typesetter, {
    warn,
    start: { x, y, width: size.width, least: size.height },
  });
  // A logo put above the cursor must not pull later text back over what is there.
  return { change: { pages, state: { y: y === undefined ? state!.y : Math.max(state!.y!, draft.y) } }, size };
}
