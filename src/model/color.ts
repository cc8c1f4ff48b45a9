import colorNames from "color-name";
import { Failure, quote } from "../base/failure.ts";
import type { Color } from "./style.ts";

/** A CSS colour: a name, `#rgb`, `#rrggbb` or `rgb()`. Transparency is mixed with white. */
function parseColor(text: string): Color | undefined {
  const value = text.trim().toLowerCase();
  if (Object.hasOwn(colorNames, value)) return fromChannels((colorNames as Record<string, number[]>)[value]);
  const hex = value.match(/^#?([0-9a-f]{3}|[0-9a-f]{6})$/)?.[1];
  if (hex) return `#${hex.length === 3 ? hex.replace(/./g, "$&$&") : hex}`;
  const parts = value.match(/^rgba?\(([\d.%,/\s]+)\)$/)?.[1].trim().split(/[\s,/]+/);
  if (!parts || parts.length < 3 || parts.some((part) => isNaN(parseFloat(part)))) return undefined;
  const amount = (part: string, full: number): number =>
    Math.min(full, part.endsWith("%") ? parseFloat(part) * full / 100 : parseFloat(part));
  return tint(fromChannels(parts.slice(0, 3).map((part) => amount(part, 255))), amount(parts[3] ?? "1", 1));
}

export function requireColor(text: string): Color {
  const color = parseColor(text);
  if (!color) throw new Failure(`${quote(text)} is not a colour`, "write #1f4e79, rgb(31, 78, 121) or a CSS name");
  return color;
}

/** Red, green and blue, from 0 to 255. */
export function channelsOf(color: Color): number[] {
  return [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
}

/** From 0 to 1. */
export function alphaOf(color: Color): number {
  return color.length > 7 ? parseInt(color.slice(7), 16) / 255 : 1;
}

export function withAlpha(color: Color, alpha: number): Color {
  return fromChannels([...channelsOf(color), ...alpha < 1 ? [255 * alpha] : []]);
}

/** Black at 0 and white at 1. */
export function grey(level: number): Color {
  return tint("#000000", 1 - level);
}

/** The colour at `strength` (0 to 1) on white paper. */
function tint(color: Color, strength: number): Color {
  return fromChannels(channelsOf(color).map((channel) => 255 - (255 - channel) * strength));
}

export function fromChannels(channels: number[]): Color {
  return `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, "0")).join("")}`;
}
