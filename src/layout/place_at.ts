// Text, images and barcodes that go at the cursor or at a given point.
import { Failure } from "../base/failure.ts";
import { mmToPoints } from "../base/units.ts";
import type { Barcode } from "../model/barcode.ts";
import type { Draft, DraftChange } from "../model/draft.ts";
import type { Typesetter } from "../model/font.ts";
import { corners, rect, type Size, type Tag } from "../model/frame.ts";
import { type Image, naturalSize } from "../model/image.ts";
import { slugOf } from "../model/link_target.ts";
import { type Align, DEFAULT_STYLE, type TextStyle } from "../model/style.ts";
import { DEFAULT_LINE_HEIGHT, inMillimetres } from "./cursor.ts";
import { fitted } from "./figure.ts";
import { asHeading } from "./heading.ts";
import { Pager, type Start } from "./pager.ts";
import { anchorNamer } from "./place_blocks.ts";
import type { Slice } from "./slice.ts";
import { textSlices } from "./text.ts";
import { LEADING } from "./theme.ts";

/** The default line height serves text up to this size. */
const LARGEST_ON_DEFAULT_LINE = 16;
const SPACE_UNDER_PICTURE = mmToPoints(2);
const BARCODE = { module: mmToPoints(0.33), squareSide: mmToPoints(30), barHeight: mmToPoints(15), captionSize: 9 };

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
function roomAt({ settings: { margins }, pages }: Draft, { x, y }: Start): { text: Size; paper: Size } {
  const page = pages.at(-1)!;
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

export function placeText(draft: Draft, placement: TextPlacement, typesetter: Typesetter): DraftChange {
  const { text, style, align, link, heading } = placement;
  const { size } = style;
  const room = roomAt(draft, placement);
  const width = Math.min(placement.width ?? room.text.width, room.paper.width);
  const lineHeight = placement.lineHeight ??
    (size > LARGEST_ON_DEFAULT_LINE ? size * LEADING.heading : DEFAULT_LINE_HEIGHT);
  const block: Tag = { role: heading ? `H${heading.level}` : "P", parent: undefined };
  const span = { text, style, link, tag: link ? { role: "Link", parent: block } : block };
  const lines = textSlices([span], typesetter, { width, lineHeight, size, align });

  const pager = new Pager(draft, placement);
  const anchors = new Set<string>();
  if (!heading) pager.place(lines);
  else {
    const title = text.replace(/\s+/g, " ").trim();
    if (placement.y === undefined) pager.skip(heading.before);
    const name = anchorNamer(draft, anchors)(slugOf(title));
    pager.place(
      asHeading(lines, block, { level: heading.level, title }, name),
      heading.after + 2 * DEFAULT_LINE_HEIGHT,
    );
    pager.skip(heading.after);
  }
  return { pages: pager.pages, anchors, state: { y: pager.y, embedsFonts: typesetter.embeds } };
}

export function placeImage(
  draft: Draft,
  image: Image,
  alt: string | undefined,
  placement: PicturePlacement,
): PlacedPicture {
  const size = fitted(naturalSize(image), placement, roomFor(draft, placement));
  const tag = { role: "Figure", parent: undefined, details: { alt } };
  return placePicture(
    draft,
    placement,
    size,
    (out, x, y) => void out.push({ kind: "image", x, y, ...size, image, tag }),
  );
}

export function placeBarcode(
  draft: Draft,
  code: Barcode,
  alt: string,
  placement: PicturePlacement,
  typesetter: Typesetter,
): PlacedPicture {
  const { width: across, height: down, caption } = code;
  const room = roomFor(draft, placement);
  const captionHeight = caption === undefined ? 0 : BARCODE.captionSize * LEADING.body;
  let size: Size;
  if (caption === undefined) {
    // Modules stay square, so two sides are a box to fit in.
    const box = {
      width: Math.min(placement.width ?? Infinity, room.width),
      height: Math.min(placement.height ?? Infinity, room.height),
    };
    const wanted = placement.width ?? placement.height
      ? Number.MAX_SAFE_INTEGER
      : Math.max(BARCODE.squareSide, 1.3 * across * BARCODE.module);
    size = fitted(code, { width: wanted }, box);
  } else {
    const height = Math.max(placement.height ?? BARCODE.barHeight + captionHeight, 1.5 * captionHeight);
    size = {
      width: Math.min(placement.width ?? across * BARCODE.module, room.width),
      height: Math.min(height, room.height),
    };
  }

  const tag = { role: "Figure", parent: undefined, details: { alt } };
  const [unitX, unitY] = [size.width / across, (size.height - captionHeight) / down];
  const polygons = code.bars.map(([x, y, width, height]) =>
    corners(x * unitX, y * unitY, width * unitX, height * unitY)
  );
  return placePicture(draft, placement, size, (out, x, y) => {
    out.push(rect(x, y, size.width, size.height, "#ffffff"), {
      kind: "shape",
      x,
      y,
      ...size,
      polygons,
      color: "#000000",
      tag,
    });
    if (caption === undefined) return;
    // No character is wider than an em, so the caption keeps to one line.
    const style = { ...DEFAULT_STYLE, size: Math.min(BARCODE.captionSize, size.width / caption.length) };
    const options = { width: size.width * 1.02, lineHeight: captionHeight, size: style.size, align: "center" } as const;
    textSlices([{ text: caption.replace(/\p{Cc}/gu, " "), style, tag }], typesetter, options)[0]
      .draw(out, x - size.width * 0.01, y + size.height - captionHeight, 0);
  });
}

/** A picture that was given both a place and a size may run into the margins. */
function roomFor(draft: Draft, placement: PicturePlacement): Size {
  const { text, paper } = roomAt(draft, placement);
  const sized = placement.width !== undefined || placement.height !== undefined;
  return { width: (sized && placement.x !== undefined ? paper : text).width, height: (sized ? paper : text).height };
}

function placePicture(draft: Draft, start: Start, size: Size, draw: Slice["draw"]): PlacedPicture {
  const pager = new Pager(draft, start);
  pager.place([{ height: size.height, before: 0, draw }]);
  pager.skip(SPACE_UNDER_PICTURE);
  // A logo put above the cursor must not pull later text back over what is there.
  const y = start.y === undefined ? pager.y : Math.max(pager.y, draft.y);
  return { change: { pages: pager.pages, state: { y } }, size };
}
