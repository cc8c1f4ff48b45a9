// A blurred silhouette: in a mask, ever narrower strokes around the outlines step through the blur's levels.
import { type Box, enclose, grow, IDENTITY, type Matrix, multiply, translation } from "../model/box.ts";
import { alphaOf, grey } from "../model/color.ts";
import { type Item, type Paint, type Path, type PathItem, rectPath } from "../model/frame.ts";
import { normal, REACH } from "../paint/shadows.ts";
import { boxPath, type Context, spend } from "./context.ts";
import type { Shade } from "./filters.ts";
import { faded } from "./paints.ts";
import { pathBox, transformPath } from "./paths.ts";

/** A part of a silhouette. `rim` is how far its stroke reaches past its path. */
interface Part {
  path: Path;
  box: Box;
  isFilled: boolean;
  evenOdd?: boolean;
  rim: number;
  paint: Paint | undefined;
}

const STEPS = 24;
const MOST_PARTS = 300;

/** Undefined where the items are more than a few shapes, or are text alone. */
export function drawShade(shade: Shade, items: Item[], context: Context): Item | undefined {
  const all = partsOf(items, IDENTITY);
  if (all.length === 0 || all.length > MOST_PARTS) return undefined;
  const parts = all.filter((part, at) =>
    !all.some((other, place) => place !== at && hides(other, part) && (place < at || !hides(part, other)))
  );
  const [{ paint: own }] = parts;
  const strength = Math.max(...all.map(({ paint }) => typeof paint === "string" ? alphaOf(paint) : 1));
  const isOnePaint = !hasText(items) && all.every(({ paint }) => paint === own);
  const fill = shade.color ? faded(shade.color, shade.isCutOut ? 1 : strength) : isOnePaint ? own : undefined;
  if (!fill) return undefined;

  const { dx, dy, spread, deviation } = shade;
  spend(context, 0, STEPS * parts.reduce((sum, { path }) => sum + path.length, 0));
  const levels = levelsOf(parts, spread, Math.max(0, deviation));
  const cutOut = shade.isCutOut ? parts.map((part) => widened(part, part.rim, 0)) : [];
  const area = grow(enclose(parts.map(({ box, rim }) => grow(box, rim))), Math.max(0, spread + REACH * deviation));
  return {
    kind: "group",
    transform: translation(dx, dy),
    items: [{ kind: "path", path: boxPath(area), fill }],
    mask: { by: "luminosity", items: [...levels, { kind: "group", items: cutOut, transform: translation(-dx, -dy) }] },
  };
}

function hasText(items: Item[]): boolean {
  return items.some((item) => item.kind === "text" || (item.kind === "group" && hasText(item.items)));
}

function encloses(outer: Box, inner: Box): boolean {
  return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
    outer.bottom >= inner.bottom;
}

/** Judged by their boxes: what lies on a card adds nothing to its shadow. */
function hides(outer: Part, inner: Part): boolean {
  return outer.isFilled && encloses(grow(outer.box, outer.rim + 1e-6), grow(inner.box, inner.rim));
}

function partsOf(items: Item[], matrix: Matrix): Part[] {
  const part = (outline: Path, toUser: Matrix, rest: Omit<Part, "path" | "box">): Part[] => {
    const path = transformPath(outline, toUser), box = pathBox(path);
    return box ? [{ path, box, ...rest }] : [];
  };
  return items.flatMap((item): Part[] => {
    if (item.kind === "path") {
      const { path, fill, evenOdd, stroke } = item;
      const rim = (stroke?.width ?? 0) / 2 * Math.sqrt(Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]));
      const own = fill ?? stroke?.paint;
      const paint = fill && stroke && fill !== stroke.paint
        ? undefined
        : typeof own === "object"
        ? { ...own, transform: multiply(own.transform ?? IDENTITY, matrix) }
        : own;
      return part(path, matrix, { isFilled: fill !== undefined, evenOdd, rim, paint });
    }
    if (item.kind === "image" || item.kind === "rect") {
      return part(rectPath(item), matrix, { isFilled: true, rim: 0, paint: undefined });
    }
    if (item.kind !== "group") return [];
    const inner = multiply(item.transform ?? IDENTITY, matrix);
    const parts = partsOf(item.items, inner);
    const [clip] = item.clip ? part(item.clip.path, inner, { isFilled: true, rim: 0, paint: undefined }) : [];
    return clip && parts.some((each) => hides(each, clip)) ? [clip] : parts;
  });
}

function widened({ path, isFilled, evenOdd }: Part, by: number, level: number): PathItem {
  const stroke = by > 0
    ? { paint: grey(level), width: 2 * by, join: "round" as const, cap: "round" as const }
    : undefined;
  return { kind: "path", path, evenOdd, fill: isFilled ? grey(level) : undefined, stroke };
}

function levelsOf(parts: Part[], spread: number, deviation: number): Item[] {
  const count = deviation > 0 ? STEPS : 1;
  const stride = 2 * REACH * deviation / count;
  /** From the outside in: how far from the path each level starts, and how much it covers. */
  const stepsOf = ({ box, rim, isFilled }: Part): { reach: number; level: number }[] => {
    const narrow = 2 * (rim + spread) + (isFilled ? Math.min(box.right - box.left, box.bottom - box.top) : 0);
    return Array.from({ length: count }, (_, step) => {
      const outside = REACH * deviation - step * stride;
      const middle = Math.max(outside - stride / 2, -narrow / 2);
      const level = deviation > 0 ? normal((middle + narrow) / deviation) - normal(middle / deviation) : 1;
      return { reach: rim + spread + outside, level: Math.max(0, level) };
    });
  };
  const steps = parts.map(stepsOf);
  const outer = steps[0].flatMap((_, step) =>
    parts.flatMap((part, at) =>
      steps[at][step].reach >= 0 ? widened(part, steps[at][step].reach, steps[at][step].level) : []
    )
  );
  // A path cannot be narrowed, so its inside is filled with the last level and stroked back down to the first.
  const inner = parts.flatMap((part, at): Item[] => {
    const own = steps[at];
    if (!part.isFilled || own.at(-1)!.reach >= 0) return [];
    const rings = own.flatMap(({ reach }, step) =>
      reach < 0 ? widened({ ...part, isFilled: false }, -reach, own[step - 1]?.level ?? 0) : []
    );
    const items = [widened(part, 0, own.at(-1)!.level), ...rings.reverse()];
    return [{ kind: "group", items, clip: { path: part.path, evenOdd: part.evenOdd } }];
  });
  return [...outer, ...inner];
}
