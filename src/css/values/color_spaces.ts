// The colour spaces of CSS Color 4, and mixing in them.
import * as culori from "culori/fn";
import { lazy } from "../../base/lazy.ts";
import type { Color } from "../../model/style.ts";
import { clamp } from "./numbers.ts";

/** Channels are in culori's ranges. One that is undefined is `none`. */
export interface Mixable {
  space: Space;
  channels: (number | undefined)[];
  alpha: number;
}

export interface Space {
  mode: string;
  /** As a relative colour calls them. */
  names: string;
  /** What 100% is written as, for each channel. */
  wholes: number[];
  /** How many written units make one of culori's. */
  scale: number;
}

export type HuePath = "shorter" | "longer" | "increasing" | "decreasing";

function space(mode: string, names: string, wholes = [1, 1, 1], scale = 1): Space {
  return { mode, names, wholes, scale };
}

export const RGB = space("rgb", "rgb", [255, 255, 255], 255);

/** Those with a function of their own. */
export const FUNCTION_SPACES: Record<string, Space> = {
  hsl: space("hsl", "hsl", [360, 100, 100], 100),
  hwb: space("hwb", "hwb", [360, 100, 100], 100),
  lab: space("lab", "lab", [100, 125, 125]),
  lch: space("lch", "lch", [100, 150, 360]),
  oklab: space("oklab", "lab", [1, 0.4, 0.4]),
  oklch: space("oklch", "lch", [1, 0.4, 360]),
};

/** Those of `color()`. */
export const PREDEFINED_SPACES: Record<string, Space> = {
  srgb: space("rgb", "rgb"),
  "srgb-linear": space("lrgb", "rgb"),
  "display-p3": space("p3", "rgb"),
  "a98-rgb": space("a98", "rgb"),
  "prophoto-rgb": space("prophoto", "rgb"),
  rec2020: space("rec2020", "rgb"),
  xyz: space("xyz65", "xyz"),
  "xyz-d65": space("xyz65", "xyz"),
  "xyz-d50": space("xyz50", "xyz"),
};

const registerModes = lazy(() =>
  [
    ...[culori.modeRgb, culori.modeLrgb, culori.modeHsl, culori.modeHwb, culori.modeLab, culori.modeLch],
    ...[culori.modeOklab, culori.modeOklch, culori.modeP3, culori.modeA98, culori.modeProphoto, culori.modeRec2020],
    ...[culori.modeXyz50, culori.modeXyz65],
  ].forEach((mode) => culori.useMode(mode))
);

export function converted(color: Mixable, to: Space): Mixable {
  const { mode, names } = color.space;
  if (mode === to.mode) return { ...color, space: to };
  registerModes();
  const from = Object.fromEntries(color.channels.map((channel, at) => [names[at], channel ?? 0]));
  const result = culori.converter(to.mode)({ mode, ...from });
  return { space: to, channels: [...to.names].map((name) => result[name]), alpha: color.alpha };
}

/** What lies outside sRGB is clipped, as browsers do. */
export function toHex(color: Mixable): Color {
  const bytes = [...converted(color, RGB).channels, color.alpha].map((each) =>
    Math.round(clamp(each ?? 0, 0, 1) * 255)
  );
  if (bytes[3] === 255) bytes.pop();
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** `digits` are 3, 4, 6 or 8. */
export function fromHex(digits: string): Mixable {
  const pairs = (digits.length < 6 ? digits.replace(/./g, "$&$&") : digits).match(/../g)!;
  const [red, green, blue, alpha = 1] = pairs.map((pair) => parseInt(pair, 16) / 255);
  return { space: RGB, channels: [red, green, blue], alpha };
}

/** CSS Color 4, 12: `share` of the way from one to the other, with premultiplied alpha. */
export function mixed(from: Mixable, to: Mixable, share: number, within: Space, path: HuePath): Mixable {
  const [starts, ends] = [from, to].map((color) => converted(color, within).channels);
  const between = (start: number, end: number): number => start + (end - start) * share;
  const alpha = between(from.alpha, to.alpha);
  const channels = starts.map((channel, at) => {
    const [start, end] = [channel ?? ends[at], ends[at] ?? channel];
    if (start === undefined || end === undefined) return undefined;
    if (within.names[at] === "h") return between(start, start + hueTurn(start, end, path));
    return alpha ? between(start * from.alpha, end * to.alpha) / alpha : between(start, end);
  });
  return { space: within, channels, alpha };
}

function hueTurn(start: number, end: number, path: HuePath): number {
  const forwards = ((end - start) % 360 + 360) % 360;
  const goesForwards = path === "increasing" || (path === "shorter" && forwards <= 180) ||
    (path === "longer" && (forwards >= 180 || !forwards));
  return goesForwards ? forwards || (path === "longer" ? 360 : 0) : forwards && forwards - 360;
}
