import { boxOf } from "../model/bounds.ts";
import { transformBox } from "../model/box.ts";
import { attribute, type Element } from "../model/element.ts";
import type { Rect } from "../model/frame.ts";
import { naturalSize } from "../model/image.ts";
import { type Context, type Drawn, entering, geometry, NOTHING } from "./context.ts";
import { Drawing, hrefOf } from "./drawing.ts";
import { drawContent, framed, usualSize } from "./root.ts";
import { clippedTo, fit } from "./viewports.ts";

/** At this density a pixel is one unit of the size. */
const ONE_TO_ONE = 72;

export function drawImage(element: Element, context: Context): Drawn {
  const href = hrefOf(element);
  const file = href && !context.clips && context.drawing.open(href, element);
  if (!file) return NOTHING;
  const natural = file instanceof Drawing ? usualSize(file) : naturalSize({ ...file, pixelsPerInch: ONE_TO_ONE });
  const [ratio, givenHeight] = [natural.width / natural.height, geometry(context, "height")];
  const width = geometry(context, "width") ?? (givenHeight === undefined ? natural.width : givenHeight * ratio);
  const port = {
    x: geometry(context, "x") ?? 0,
    y: geometry(context, "y") ?? 0,
    width,
    height: givenHeight ?? width / ratio,
  };
  if (port.width <= 0 || port.height <= 0) return NOTHING;
  if (context.inherited.visibility !== "visible") return { items: [], box: boxOf(port) };

  const [whole, preserve] = [{ x: 0, y: 0, ...natural }, attribute(element, "preserveAspectRatio")];
  const { left, top, right, bottom } = transformBox(boxOf(whole), fit(whole, port, preserve));
  const place: Rect = { x: left, y: top, width: right - left, height: bottom - top };
  let drawn: Drawn;
  if (file instanceof Drawing) {
    const content = entering({ element: file.root, drawing: file }, context, () => drawContent(file, place, context));
    drawn = framed(content ?? NOTHING, file, place);
  } else {
    context.pass.images.add(file);
    drawn = { items: [{ kind: "image", ...place, image: file, tag: undefined }] };
  }
  return { ...preserve?.includes("slice") ? clippedTo(port, drawn, context.own.overflow) : drawn, box: boxOf(port) };
}
