// The gradients of CSS Images 3 and 4.
import { alphaOf, channelsOf, fromChannels, withAlpha } from "../model/color.ts";
import { type ColorStop, type CssGradient, resolve } from "../model/computed_style.ts";
import type { Gradient, Paint, Rect } from "../model/frame.ts";
import type { Color } from "../model/style.ts";

type Stop = Gradient["stops"][number];
type Of<Kind> = Extract<CssGradient, { kind: Kind }>;

/** How many straight pieces stand for a transition that is not straight in PDF's terms. */
const PIECES = 12;
const TINY = 0.001;
const MOST_TURNS = 720;

export function gradientPaint(gradient: CssGradient, box: Rect): Paint {
  const colors = gradient.stops.flatMap(({ color }) => color ?? []);
  if (colors.every((color) => color === colors[0])) return colors[0];
  if (gradient.kind === "linear") return linear(gradient, box);
  return gradient.kind === "radial" ? radial(gradient, box) : conic(gradient, box);
}

function linear({ direction, stops: given, repeating }: Of<"linear">, { x, y, width, height }: Rect): Paint {
  // Towards a corner, the middle of the gradient joins the two other corners.
  const angle = typeof direction === "number" ? direction : Math.atan2(direction[0] * height, -direction[1] * width);
  const [dx, dy] = [Math.sin(angle), -Math.cos(angle)];
  const length = Math.abs(width * dx) + Math.abs(height * dy);
  const stops = placed(given, length);
  const point = (
    at: number,
  ): number[] => [x + width / 2 + (at - length / 2) * dx, y + height / 2 + (at - length / 2) * dy];
  const [from, to] = repeating ? [stops[0].at, stops.at(-1)!.at] : [0, length];
  return over(stops, from, to, [...point(from), ...point(to)], repeating);
}

function radial(gradient: Of<"radial">, box: Rect): Paint {
  const [x, y] = [resolve(gradient.at[0], box.width), resolve(gradient.at[1], box.height)];
  const [rx, ry] = endingShape(gradient, [x, box.width - x].map(Math.abs), [y, box.height - y].map(Math.abs), box);
  const stops = placed(gradient.stops, rx);
  const [first, last] = [stops[0].at, stops.at(-1)!.at];
  if (rx <= 0 || ry <= 0 || (last <= 0 && !gradient.repeating)) return stops.at(-1)!.color;
  const [from, to] = gradient.repeating ? [first, last] : [0, Math.max(last, rx)];
  // No circle has a negative radius.
  const shift = from < 0 ? Math.ceil(-from / (to - from)) * (to - from) : 0;
  const paint = over(stops, from, to, [0, 0, from + shift, 0, 0, to + shift], gradient.repeating);
  return typeof paint === "string" ? paint : { ...paint, transform: [1, 0, 0, ry / rx, box.x + x, box.y + y] };
}

/** `across` and `down` are the centre's distances from the sides. */
function endingShape({ size, circle }: Of<"radial">, across: number[], down: number[], box: Rect): number[] {
  if (typeof size !== "string") return [resolve(size[0], box.width), resolve(size[1], box.height)];
  const choose = size.startsWith("closest") ? Math.min : Math.max;
  const sides = [choose(...across), choose(...down)];
  if (size.endsWith("side")) return circle ? Array(2).fill(choose(...sides)) : sides;
  return circle ? Array(2).fill(Math.hypot(...sides)) : sides.map((side) => side * Math.SQRT2);
}

function conic({ from, at, stops: given, repeating }: Of<"conic">, box: Rect): Paint {
  let stops = placed(given, 1);
  if (repeating) {
    const [once, period] = [stops, stops.at(-1)!.at - stops[0].at];
    if (period * MOST_TURNS < 1) return average(once);
    stops = [];
    for (let shift = Math.floor(-once[0].at / period) * period; once[0].at + shift < 1; shift += period) {
      stops.push(...once.map(({ at, color }) => ({ at: at + shift, color })));
    }
  }
  const [sin, cos] = [Math.sin(from), Math.cos(from)];
  const transform = [cos, sin, -sin, cos, box.x + resolve(at[0], box.width), box.y + resolve(at[1], box.height)];
  return { kind: "gradient", coordinates: [0, 0], stops: between(stops, 0, 1), spread: "pad", transform };
}

function over(stops: Stop[], from: number, to: number, coordinates: number[], repeats: boolean): Gradient | Color {
  if (to - from < TINY) return average(stops);
  return { kind: "gradient", coordinates, stops: between(stops, from, to), spread: repeats ? "repeat" : "pad" };
}

/** The part of the stops between two positions, from 0 to 1. */
function between(stops: Stop[], from: number, to: number): Stop[] {
  const colorBefore = (next: number, at: number): Color => {
    if (next <= 0) return stops.at(next)!.color;
    const [a, b] = [stops[next - 1], stops[next]];
    return mix(a.color, b.color, (at - a.at) / (b.at - a.at));
  };
  return [
    { at: 0, color: colorBefore(stops.findIndex(({ at }) => at > from), from) },
    ...stops.filter(({ at }) => at > from && at <= to).map(({ at, color }) => ({
      at: (at - from) / (to - from),
      color,
    })),
    { at: 1, color: colorBefore(stops.findIndex(({ at }) => at > to), to) },
  ];
}

/** CSS Images 3, 3.4.3: every stop gets a position, and none lies before an earlier one. */
function placed(given: ColorStop[], length: number): Stop[] {
  let reached = -Infinity;
  const positions = given.map(({ at }, index) => {
    const wanted = at ?? (index === 0 ? 0 : index === given.length - 1 ? length : undefined);
    return wanted === undefined ? undefined : reached = Math.max(reached, resolve(wanted, length));
  });
  const stops: Stop[] = [];
  for (const [index, { color }] of given.entries()) {
    if (positions[index] === undefined) {
      const next = positions.findIndex((at, other) => other > index && at !== undefined);
      positions[index] = positions[index - 1]! + (positions[next]! - positions[index - 1]!) / (next - index + 1);
    }
    if (!color) continue;
    const stop = { at: positions[index]!, color };
    const before = index - (given[index - 1]?.color ? 1 : 2);
    if (index > 0) {
      const hint = given[index - 1].color ? undefined : positions[index - 1];
      stops.push(...transition({ at: positions[before]!, color: given[before].color! }, stop, hint));
    } else stops.push(stop);
  }
  return stops;
}

/** The stops after `a`, up to `b`. CSS mixes colours weighted by their alpha, and PDF mixes the two apart. */
function transition(a: Stop, b: Stop, hint: number | undefined): Stop[] {
  const span = b.at - a.at;
  if (!span) return [b];
  if (hint === a.at) return [{ at: a.at, color: b.color }, b];
  if (hint === b.at) return [{ at: b.at, color: a.color }, b];
  const isStraight = hint === undefined &&
    (alphaOf(a.color) === alphaOf(b.color) || !alphaOf(a.color) || !alphaOf(b.color));
  const pieces = isStraight ? 1 : PIECES;
  const power = hint === undefined ? 1 : Math.log(0.5) / Math.log((hint - a.at) / span);
  return Array.from({ length: pieces + 1 }, (_, piece) => {
    const weight = piece / pieces;
    return { at: piece === pieces ? b.at : a.at + span * weight ** (1 / power), color: mix(a.color, b.color, weight) };
  });
}

/** Where the mixture is wholly transparent, it keeps the hue of the end that is not. */
function mix(a: Color, b: Color, weight: number): Color {
  const [first, second] = [alphaOf(a) * (1 - weight), alphaOf(b) * weight];
  const share = first + second ? second / (first + second) : alphaOf(b) ? 1 : 0;
  const to = channelsOf(b);
  return withAlpha(fromChannels(channelsOf(a).map((from, at) => from + share * (to[at] - from))), first + second);
}

function average(stops: Stop[]): Color {
  return stops.reduce((mean, { color }, index) => mix(mean, color, 1 / (index + 1)), stops[0].color);
}
