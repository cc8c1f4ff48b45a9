import { type Figure, resolveLength } from "../model/blocks.ts";
import type { Size, Tag } from "../model/frame.ts";
import { naturalSize } from "../model/image.ts";
import type { Align } from "../model/style.ts";
import { inlineSlices } from "./inlines.ts";
import { childTag, scaled, type Scope } from "./scope.ts";
import { heightOf, type Slice } from "./slice.ts";
import { COLORS, SMALLER } from "./theme.ts";

/** The size asked for, one side keeping the ratio; then shrunk in proportion until it fits. */
export function fitted(natural: Size, wanted: Partial<Size>, room: Size): Size {
  const ratio = natural.width / natural.height;
  const width = wanted.width ?? (wanted.height === undefined ? natural.width : wanted.height * ratio);
  const height = wanted.height ?? width / ratio;
  const scale = Math.min(1, room.width / width, room.height / height);
  return { width: width * scale, height: height * scale };
}

export function figureSize({ image, width, height }: Figure, room: Size): Size {
  const wanted = {
    width: width && resolveLength(width, room.width),
    height: height && resolveLength(height, room.height),
  };
  return fitted(naturalSize(image), wanted, room);
}

export function offsetOf(align: Align | undefined, slack: number): number {
  return align === "center" ? slack / 2 : align === "right" ? slack : 0;
}

export function figureSlices(figure: Figure, scope: Scope): Slice[] {
  const { image, alt } = figure;
  const align = figure.align ?? scope.align ?? (figure.caption ? "center" : undefined);
  const group = figure.caption ? childTag("Sect", scope) : scope.parent;
  const style = { ...scaled(scope.style, SMALLER.caption), color: COLORS.muted };
  const caption = figure.caption
    ? inlineSlices([{ text: figure.caption }], { role: "Caption", parent: group }, { ...scope, style }, align)
    : [];
  if (caption.length) caption[0].before = 0.5 * style.size;

  // Room is left for a heading above, and for the caption.
  const height = Math.max(scope.height / 2, scope.height - heightOf(caption) - (caption.length ? 5 * style.size : 0));
  const size = figureSize(figure, { width: scope.width, height });
  const tag: Tag = { role: "Figure", parent: group, details: { alt } };
  const left = offsetOf(align, scope.width - size.width);
  return [{
    height: size.height,
    before: 0,
    keep: caption.length > 0,
    draw: (out, x, y) => void out.push({ kind: "image", x: x + left, y, ...size, image, tag }),
  }, ...caption];
}
