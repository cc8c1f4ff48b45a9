// From the objects of a page alone, the text that might not be seen. Only that is worth rendering.
import {
  type Box,
  enclose,
  heightOf,
  holdsMiddleOf,
  intersect,
  touches,
  transformBox,
  widthOf,
} from "../../model/box.ts";
import type { HiddenReason } from "../../model/page_content.ts";
import type { Page } from "../page.ts";
import { IMAGE, PATH, TEXT } from "../page_objects.ts";
import { colorOf, type PaintedObject } from "../painted_objects.ts";

export interface Suspect {
  text: PaintedObject;
  reason: HiddenReason;
  /** Certain to leave no mark. */
  unpainted?: boolean;
  underPicture?: boolean;
}

/** Something filled, which text may lie on or under. */
interface Surface {
  box: Box;
  /** Its place in the order of painting. */
  order: number;
  isPicture?: boolean;
  /** Of a path. */
  color?: number[];
  isOpaqueRectangle?: boolean;
}

// Text render modes (ISO 32000-2, table 104).
const [STROKING, UNPAINTED] = [[1, 5], [3, 7]];
// FPDF_ANNOT_*: typed notes, shapes, highlights, stamps and ink.
const COVERING_ANNOTATIONS = [3, 5, 6, 7, 9, 13, 15];
const WHITE = [255, 255, 255];
/** Of 255, in each of red, green and blue. */
const NEAR_COLOR = 32;
const FAINT = 0.15;
/** In points. Anything thinner is a rule. */
const THINNEST_SURFACE = 2.5;
/** Past this many pairs of a text and a surface, rendering is quicker than comparing them. */
const MOST_PAIRS = 20_000_000;
const BATCH = 32;

function isNear(a: number[], b: number[]): boolean {
  return Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2])) < NEAR_COLOR;
}

function surfacesOf({ pdfium, handle, toShown }: Page, painted: readonly PaintedObject[]): Surface[] {
  const { api, out } = pdfium;
  const surfaces = painted.flatMap(({ object, type, box, opacity, inLayer }, order): Surface | [] => {
    if (type === TEXT || Math.min(widthOf(box), heightOf(box)) < THINNEST_SURFACE) return [];
    if (type !== PATH) return { box, order, isPicture: type === IMAGE };
    api.FPDFPath_GetDrawMode(object, out, out + 4);
    if (!pdfium.outInt()) return [];
    const color = colorOf(pdfium, object), isOpaque = color?.[3] === 255 && opacity === 1 && !inLayer;
    return { box, order, color, isOpaqueRectangle: isOpaque && api.FPDFPath_CountSegments(object) <= 5 };
  });
  for (let i = 0, count = api.FPDFPage_GetAnnotCount(handle); i < count; i++) {
    const annotation = api.FPDFPage_GetAnnot(handle, i);
    if (!annotation) continue;
    if (COVERING_ANNOTATIONS.includes(api.FPDFAnnot_GetSubtype(annotation)) && api.FPDFAnnot_GetRect(annotation, out)) {
      surfaces.push({ box: transformBox(pdfium.outRect(), toShown), order: Infinity });
    }
    api.FPDFPage_CloseAnnot(annotation);
  }
  return surfaces;
}

/** Whether a box takes in at least a letter's worth of a text. */
function reachesOver(box: Box, text: Box): boolean {
  if (box.bottom < text.top || box.top > text.bottom) return false;
  const shared = intersect(box, text), least = 0.5 * Math.min(widthOf(text), heightOf(text));
  return widthOf(shared) > least && heightOf(shared) > least;
}

/** Finds the surfaces that reach over a text, in order. Those drawn in a row lie together, and are passed over at once. */
function surfaceFinder(surfaces: readonly Surface[]): (text: Box) => Surface[] {
  const batches = Array.from({ length: Math.ceil(surfaces.length / BATCH) }, (_, i) => {
    const members = surfaces.slice(BATCH * i, BATCH * (i + 1));
    return { members, box: enclose(members.map(({ box }) => box)) };
  });
  return (text) => {
    const found: Surface[] = [];
    for (const { box, members } of batches) {
      if (touches(box, text)) found.push(...members.filter((surface) => reachesOver(surface.box, text)));
    }
    return found;
  };
}

/** `formsMayBeLayers`: PDFium does not tell which form XObjects are optional content. */
export function findSuspects(page: Page, painted: readonly PaintedObject[], formsMayBeLayers: boolean): Suspect[] {
  const { pdfium } = page, { api } = pdfium, surfaces = surfacesOf(page, painted);
  const surfacesAt = surfaceFinder(surfaces);
  const crowded = surfaces.length * painted.filter(({ type }) => type === TEXT).length > MOST_PAIRS;

  function suspicionOf(text: PaintedObject, order: number): Omit<Suspect, "text"> | undefined {
    const { object, box, clip } = text, mode = api.FPDFTextObj_GetTextRenderMode(object);
    if (UNPAINTED.includes(mode)) return { reason: "invisible", unpainted: true };
    const color = colorOf(pdfium, object, STROKING.includes(mode)) ?? [0, 0, 0, 255];
    const opacity = text.opacity * color[3] / 255;
    if (opacity < FAINT) return { reason: "transparent", unpainted: opacity === 0 };
    if (clip && !reachesOver(clip, box)) return { reason: "clipped" };
    if (crowded) return { reason: isNear(color, WHITE) ? "same_color" : "covered" };
    const near = surfacesAt(box);
    const covers = near.filter((surface) => surface.order > order);
    const grounds = near.filter((surface) => surface.order < order);
    if (covers.some(({ isPicture }) => isPicture)) return { reason: "covered", underPicture: true };
    // Whatever lies under an opaque rectangle does not matter.
    const base = grounds.findLastIndex((ground) => ground.isOpaqueRectangle && holdsMiddleOf(ground.box, box));
    const blends = (base < 0 && isNear(color, WHITE)) ||
      grounds.some((ground, i) => i >= base && isNear(color, ground.color ?? WHITE));
    if (blends) return { reason: "same_color" };
    if (covers.length > 0) return { reason: "covered" };
    if (text.inLayer || (text.inForm && formsMayBeLayers)) return { reason: "layer_off" };
    // By a soft mask or a blend mode.
    return color[3] === 255 && api.FPDFPageObj_HasTransparency(object) ? { reason: "transparent" } : undefined;
  }

  const suspects: Suspect[] = [];
  painted.forEach((text, order) => {
    const suspicion = text.type === TEXT && suspicionOf(text, order);
    if (suspicion) suspects.push({ text, ...suspicion });
  });
  return suspects;
}
