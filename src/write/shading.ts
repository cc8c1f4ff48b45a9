// Gradients as shadings (ISO 32000-2, 8.7.4.5). A shading has no alpha: a mask gives it that.
import type { Box } from "../model/box.ts";
import { channelsOf, fromChannels } from "../model/color.ts";
import type { Gradient } from "../model/frame.ts";
import { dictionary, entries, reals, ref } from "../pdf/syntax.ts";
import { MOST_DIGITS, rgb } from "./operators.ts";
import type { Resources } from "./resources.ts";

type Stops = Gradient["stops"];

/** Finer than this, a repeating gradient is its average colour (CSS Images 3, 3.3). */
const MOST_PERIODS = 2000;
const WEDGES_A_TURN = 180;
const LARGEST_COORDINATE = 0xffff;

/**
 * Returns the object numbers of shadings that cover `area` between them, in the gradient's own space. Viewers sample
 * each shading just 256 times, so one that repeats is cut into as many as `most`.
 */
export function writeShadings(gradient: Gradient, area: Box, resources: Resources, most = 1): number[] {
  const { coordinates, spread } = gradient;
  const stops = [{ ...gradient.stops[0], at: 0 }, ...gradient.stops, { ...gradient.stops.at(-1)!, at: 1 }];
  if (coordinates.length === 2) return [writeFan(coordinates, stops, area, resources)];

  const half = coordinates.length / 2;
  const at = (t: number): number[] =>
    coordinates.slice(0, half).map((start, index) => start + t * (coordinates[half + index] - start));
  const write = (from: number, to: number, colors: string, extend = [true, true]): number =>
    resources.shared(dictionary({
      ShadingType: half,
      ColorSpace: "/DeviceRGB",
      Coords: `[${reals([...at(from), ...at(to)], MOST_DIGITS)}]`,
      Domain: `[${reals([from, to], MOST_DIGITS)}]`,
      Function: colors,
      Extend: `[${extend.join(" ")}]`,
    }));
  if (spread === "pad") return [write(0, 1, ramp(stops))];
  const [first, last] = rangeOver(coordinates, area);
  if (last - first > MOST_PERIODS) return [write(0, 1, between(average(stops), average(stops)))];

  const period = ref(resources.shared(ramp(stops)));
  const each = Math.ceil((last - first) / most);
  return Array.from({ length: Math.ceil((last - first) / each) }, (_, index) => {
    const [from, to] = [first + index * each, Math.min(last, first + (index + 1) * each)];
    return write(from, to, repeated(period, from, to, spread === "reflect"), [from === first, to === last]);
  });
}

function between(first: string, last: string): string {
  return `<</FunctionType 2/Domain[0 1]/C0[${rgb(first)}]/C1[${rgb(last)}]/N 1>>`;
}

function stitched(parts: string[], edges: number[], encode: string[]): string {
  return dictionary({
    FunctionType: 3,
    Domain: `[${reals([edges[0], edges.at(-1)!], MOST_DIGITS)}]`,
    Functions: `[${parts.join(" ")}]`,
    Bounds: `[${reals(edges.slice(1, -1), MOST_DIGITS)}]`,
    Encode: `[${encode.join(" ")}]`,
  });
}

/** Bounds must ascend strictly. A sudden change at either end is given a sliver, so that its outer colour extends. */
function ramp(stops: Stops): string {
  const sliver = 10 ** (1 - MOST_DIGITS);
  const [parts, edges]: [string[], number[]] = [[], [0]];
  for (let index = 1; index < stops.length; index++) {
    const [before, { at, color }] = [stops[index - 1], stops[index]];
    const isSudden = at - before.at < sliver;
    if (isSudden && (color === before.color || (at > sliver && at < 1 - sliver))) continue;
    parts.push(between(before.color, color));
    edges.push(Math.max(at, edges.at(-1)! + sliver));
  }
  if (parts.length === 1) return parts[0];
  return stitched(parts, edges.map((edge) => edge / edges.at(-1)!), parts.map(() => "0 1"));
}

function repeated(period: string, from: number, to: number, reflects: boolean): string {
  const [edges, encode]: [number[], string[]] = [[from], []];
  for (let whole = Math.floor(from); whole < to; whole++) {
    const ends = [Math.max(from, whole) - whole, Math.min(to, whole + 1) - whole];
    edges.push(whole + ends[1]);
    encode.push(reals(reflects && whole % 2 ? ends.map((end) => 1 - end) : ends, MOST_DIGITS));
  }
  return stitched(encode.map(() => period), edges, encode);
}

function average(stops: Stops): string {
  const sums = [0, 0, 0];
  for (let index = 1; index < stops.length; index++) {
    const weight = (stops[index].at - stops[index - 1].at) / 2;
    for (const { color } of [stops[index - 1], stops[index]]) {
      channelsOf(color).forEach((channel, at) => sums[at] += channel * weight);
    }
  }
  return fromChannels(sums);
}

function cornersOf({ left, top, right, bottom }: Box): number[][] {
  return [[left, top], [right, top], [right, bottom], [left, bottom]];
}

/** The least and the greatest parameter that the area needs. */
function rangeOver(coordinates: number[], area: Box): [number, number] {
  if (coordinates.length === 4) {
    const [x1, y1, x2, y2] = coordinates;
    const [dx, dy] = [x2 - x1, y2 - y1];
    const along = cornersOf(area).map(([x, y]) => ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1));
    return [Math.floor(Math.min(0, ...along)), Math.ceil(Math.max(1, ...along))];
  }
  const [x1, y1, r1, x2, y2, r2] = coordinates;
  const growth = Math.abs(r2 - r1);
  if (!growth) return [0, 1];
  // The circles gain on a far corner by their growth, less the drift of their centres. A cone never covers all.
  const gain = Math.max(growth - Math.hypot(x2 - x1, y2 - y1), growth / 100);
  const farthest = Math.max(...cornersOf(area).map(([x, y]) => Math.hypot(x - x1, y - y1)));
  const periods = Math.max(1, Math.ceil((farthest - r1) / gain));
  const vanishes = Math.trunc(1e4 * r1 / growth) / 1e4;
  return r2 > r1 ? [-vanishes, periods] : [-periods, vanishes];
}

/** PDF has no conic shading: this one is a mesh of narrow triangles about the centre. */
function writeFan([x, y]: number[], stops: Stops, area: Box, resources: Resources): number {
  const radius = 1.01 * Math.max(...cornersOf(area).map((corner) => Math.hypot(corner[0] - x, corner[1] - y)));
  let mesh = "";
  const vertex = (turn: number, reach: number, channels: number[]): void => {
    const angle = 2 * Math.PI * (turn % 1);
    const place = [Math.sin(angle), -Math.cos(angle)]
      .map((offset) => Math.round((1 + reach * offset) / 2 * LARGEST_COORDINATE));
    mesh += String.fromCharCode(0, ...place.flatMap((value) => [value >> 8, value & 255]), ...channels.map(Math.round));
  };
  for (let index = 1; index < stops.length; index++) {
    const [first, last] = [stops[index - 1], stops[index]];
    const [from, to] = [channelsOf(first.color), channelsOf(last.color)];
    const wedges = Math.ceil((last.at - first.at) * WEDGES_A_TURN);
    for (let wedge = 0; wedge < wedges; wedge++) {
      for (const [offset, reach] of [[0.5, 0], [0, 1], [1, 1]]) {
        const part = (wedge + offset) / wedges;
        const channels = from.map((channel, at) => channel + part * (to[at] - channel));
        vertex(first.at + part * (last.at - first.at), reach, channels);
      }
    }
  }
  return resources.shared(
    entries({
      ShadingType: 4,
      ColorSpace: "/DeviceRGB",
      BitsPerCoordinate: 16,
      BitsPerComponent: 8,
      BitsPerFlag: 8,
      Decode: `[${reals([x - radius, x + radius, y - radius, y + radius], 4)} 0 1 0 1 0 1]`,
    }),
    mesh,
  );
}
