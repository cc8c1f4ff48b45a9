import { latin1Text } from "../base/bytes.ts";
import { recent } from "../base/recent.ts";
import { IDENTITY } from "../model/box.ts";
import { attribute, childElements, type Element, textWithin } from "../model/element.ts";
import type { FontStyle, Typesetter } from "../model/font.ts";
import type { Item, Rect, Size } from "../model/frame.ts";
import type { Picture } from "../model/picture.ts";
import type { Color } from "../model/style.ts";
import { type Drawn, grouped, type Pass } from "./context.ts";
import { Drawing } from "./drawing.ts";
import { drawElement } from "./elements.ts";
import { fontFacesOf } from "./font_faces.ts";
import { parseSvg } from "./parse_svg.ts";
import { dimensionsOf, drawContent, framed, usualSize, viewOf } from "./root.ts";
import { POINTS_PER_PIXEL, scaling } from "./values.ts";

export interface SvgOptions {
  /** What messages call the file, and what its URLs are relative to. */
  name?: string;
  warn(message: string): void;
  /** Where an inline drawing's element stands, as a message starts. */
  placeOf?(element: Element): string;
  /** The only way to another file. `url` is as written, and relative to `base`, a `name`, or else to the document. */
  read?(url: string, base: string | undefined): { path: string; bytes: Uint8Array };
  /** What an inline drawing inherits from the page: the computed style of its `svg` element. */
  style?: FontStyle & { color: Color };
}

/** An `svg` element of a page. It may refer to the page's other drawings. */
export function svgPicture(root: Element, options: SvgOptions): Picture {
  return pictureOf(new Drawing(root, options, true));
}

interface ReadFile {
  picture?: Picture;
  /** Those of the last call that asked for it. */
  options: SvgOptions;
  /** It has needed nothing of a document: no file, no font and no warning. */
  standsAlone: boolean;
}

const LARGEST_KEPT = 500_000;
const recentFiles = recent<{ file?: ReadFile }>(8);

/** The documents of a run share a drawing that stands alone, such as their logo. */
export function readSvg(bytes: Uint8Array, options: SvgOptions): Picture {
  const { name = "the SVG" } = options;
  const slot = bytes.length <= LARGEST_KEPT ? recentFiles(`${name}\0${latin1Text(bytes)}`, () => ({})) : {};
  if (slot.file?.standsAlone) return Object.assign(slot.file, { options }).picture!;

  const file: ReadFile = { options, standsAlone: true };
  const caller = (): SvgOptions => Object.assign(file, { standsAlone: false }).options;
  const own: SvgOptions = {
    ...options,
    warn: (message) => caller().warn(message),
    read: options.read && ((url, base) => caller().read!(url, base)),
  };
  file.picture = pictureOf(new Drawing(parseSvg(bytes, name), own, false));
  file.standsAlone &&= file.picture.texts!.length === 0;
  if (file.standsAlone) slot.file = file;
  return file.picture;
}

interface Run {
  pass: Pass;
  port: Rect;
  content: Drawn;
}

function run(drawing: Drawing, port: Rect, typesetter?: Typesetter): Run {
  const pass: Pass = {
    typesetter,
    texts: new Set(),
    families: new Set(),
    images: new Set(),
    drawings: new Set(),
    usesScale: false,
    elements: 0,
    segments: 0,
    entered: new Set(),
    draw: drawElement,
  };
  return { pass, port, content: drawContent(drawing, port, { pass, toPicture: IDENTITY, depth: 0 }) };
}

/** It is drawn once here, without its text, so that its faults are met and its fonts known before any layout. */
function pictureOf(drawing: Drawing): Picture {
  let last = run(drawing, { x: 0, y: 0, ...usualSize(drawing) });
  const { texts, families, images, drawings } = last.pass;

  function draw(size: Size, typesetter: Typesetter): Item[] {
    const port = { x: 0, y: 0, width: size.width / POINTS_PER_PIXEL, height: size.height / POINTS_PER_PIXEL };
    if (!(port.width > 0 && port.height > 0)) return [];
    const [before, now] = [last.port, port].map((each) => last.pass.usesScale ? each : viewOf(drawing, each).viewBox);
    const isSame = before.width === now.width && before.height === now.height;
    if (!isSame || (texts.size > 0 && last.pass.typesetter !== typesetter)) last = run(drawing, port, typesetter);
    return grouped(framed(last.content, drawing, port), { transform: scaling(POINTS_PER_PIXEL) }).items;
  }

  const { width, height, ratio } = dimensionsOf(drawing);
  const [title] = childElements(drawing.root, "title");
  return {
    width: width && width * POINTS_PER_PIXEL,
    height: height && height * POINTS_PER_PIXEL,
    ratio,
    draw,
    texts: [...texts],
    families: [...families],
    faces: texts.size ? [...drawings].flatMap(fontFacesOf) : [],
    images: [...images],
    title: (attribute(drawing.root, "aria-label") ?? (title && textWithin(title)))?.replace(/\s+/g, " ").trim() ||
      undefined,
  };
}
