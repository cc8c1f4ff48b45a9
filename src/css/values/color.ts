// `<color>`: CSS Color 4, with `color-mix()`, `light-dark()` and relative colours from level 5.
import colorNames from "color-name";
import type { Color } from "../../model/style.ts";
import { isDelim, isKeyword, splitAtCommas, type Token } from "../syntax/tokens.ts";
import {
  converted,
  fromHex,
  FUNCTION_SPACES,
  type HuePath,
  type Mixable,
  mixed,
  PREDEFINED_SPACES,
  RGB,
  type Space,
  toHex,
} from "./color_spaces.ts";
import { type MathScope, quantityOf } from "./math.ts";
import { clamp, positivePercentage } from "./numbers.ts";
import {
  after,
  anyOrder,
  type Context,
  keyword,
  map,
  named,
  oneOf,
  optional,
  readAll,
  type Reader,
  sequence,
  single,
} from "./reader.ts";

/** The system colours of a light scheme, and the deprecated ones that stand for them (CSS Color 4, 6.2 and A). */
const SYSTEM_COLORS = new Map(
  Object.entries({
    "0000": "transparent",
    "000": "canvastext buttontext fieldtext marktext highlighttext captiontext infotext menutext windowtext",
    "fff": "canvas field accentcolortext selecteditemtext activecaption appworkspace background inactivecaption " +
      "infobackground menu scrollbar window",
    "efefef": "buttonface buttonhighlight buttonshadow threedface",
    "767676": "buttonborder activeborder inactiveborder threeddarkshadow threedhighlight threedlightshadow " +
      "threedshadow windowframe",
    "808080": "graytext inactivecaptiontext",
    "00e": "linktext",
    "551a8b": "visitedtext",
    "f00": "activetext",
    "ff0": "mark",
    "b5d5ff": "highlight",
    "0075ff": "accentcolor selecteditem",
  }).flatMap(([digits, names]) => names.split(" ").map((name) => [name, digits])),
);
const HEX = /^(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;

export const mixable: Reader<Mixable> = single(colorOf);
export const color: Reader<Color> = map(mixable, toHex);
/** For the properties that inherit `currentcolor` as a keyword. */
export const colorOrCurrent: Reader<Color> = oneOf(keyword("currentcolor"), color);

const huePath = map(
  sequence(keyword("shorter", "longer", "increasing", "decreasing"), keyword("hue")),
  ([path]) => path,
);

/** As in `in oklch longer hue`. */
export const interpolation: Reader<[Space, HuePath]> = map(
  after("in", sequence(named({ ...FUNCTION_SPACES, ...PREDEFINED_SPACES }), optional(huePath))),
  ([space, path]): [Space, HuePath] | undefined =>
    path && !space.names.includes("h") ? undefined : [space, path ?? "shorter"],
);

const ingredient = anyOrder({ color: mixable, amount: positivePercentage });
const mixture = sequence(interpolation, after(",", ingredient), after(",", ingredient));

export function namedColor(name: string): Mixable | undefined {
  if (!Object.hasOwn(colorNames, name)) return undefined;
  return { space: RGB, channels: (colorNames as Record<string, number[]>)[name].map((byte) => byte / 255), alpha: 1 };
}

function colorOf(token: Token, context: Context): Mixable | undefined {
  const { kind, lower, raw } = token;
  if (kind === "hash") return HEX.test(lower) ? fromHex(lower) : undefined;
  if (kind === "function") return functional(token, context);
  if (context.quirks && /^(?:[\da-f]{3}){1,2}$/i.test(raw)) return fromHex(raw);
  if (kind !== "ident") return undefined;
  if (lower === "currentcolor") return fromHex(context.surroundings().style.color.slice(1));
  return SYSTEM_COLORS.has(lower) ? fromHex(SYSTEM_COLORS.get(lower)!) : namedColor(lower);
}

function functional({ lower, children }: Token, context: Context): Mixable | undefined {
  if (lower === "color-mix") return mix(children, context);
  if (lower === "light-dark") return readAll(sequence(mixable, after(",", mixable)), children, context)?.[0];
  const name = lower.replace(/^(rgb|hsl)a$/, "$1");
  const isRelative = isKeyword(children[0], "from");
  const tokens = children.slice(isRelative ? 2 : 0);
  const [spaces, key] = name === "color" ? [PREDEFINED_SPACES, tokens.shift()?.lower ?? ""] : [FUNCTION_SPACES, name];
  const space = name === "rgb" ? RGB : Object.hasOwn(spaces, key) ? spaces[key] : undefined;
  if (!space) return undefined;
  const origin = isRelative && children[1] ? colorOf(children[1], context) : undefined;
  if (isRelative && !origin) return undefined;
  const hasCommas = tokens.some((token) => isDelim(token, ","));
  if (hasCommas && (isRelative || (name !== "rgb" && name !== "hsl"))) return undefined;
  const parts = hasCommas ? legacyParts(tokens, name) : modernParts(tokens);
  return parts && fromParts(parts, space, origin && converted(origin, space), context);
}

function modernParts(tokens: Token[]): Token[] | undefined {
  if (tokens.length === 3) return tokens;
  return tokens.length === 5 && isDelim(tokens[3], "/") ? tokens.toSpliced(3, 1) : undefined;
}

/** With commas there is no `none`, and numbers and percentages do not mix. */
function legacyParts(tokens: Token[], name: string): Token[] | undefined {
  const lists = splitAtCommas(tokens);
  if (lists.length < 3 || lists.length > 4 || lists.some((list) => list.length !== 1)) return undefined;
  const parts = lists.flat();
  const units = parts.slice(name === "rgb" ? 0 : 1, 3).filter((part) => part.kind === "number").map((part) =>
    part.text
  );
  const agree = units.every((unit) => unit === (name === "rgb" ? units[0] : "%"));
  return agree && !parts.some((part) => part.kind === "ident") ? parts : undefined;
}

function fromParts(parts: Token[], space: Space, origin: Mixable | undefined, context: Context): Mixable | undefined {
  const scaleOf = (at: number): number => at === 3 || space.names[at] === "h" ? 1 : space.scale;
  const names = origin && {
    ...Object.fromEntries(origin.channels.map((channel, at) => [space.names[at], (channel ?? 0) * scaleOf(at)])),
    alpha: origin.alpha,
  };
  const values: (number | undefined)[] = [];
  for (const [at, part] of parts.entries()) {
    const value = channelOf(part, space.names[at] === "h" ? undefined : space.wholes[at] ?? 1, { context, names });
    if (value === undefined && !isKeyword(part, "none")) return undefined;
    values.push(value && value / scaleOf(at));
  }
  const channels = values.slice(0, 3).map((value, at) => value && inRange(value, space, at));
  return { space, channels, alpha: parts.length > 3 ? clamp(values[3] ?? 0, 0, 1) : origin?.alpha ?? 1 };
}

/** Without a `whole` it is a hue. */
function channelOf(token: Token, whole: number | undefined, scope: MathScope): number | undefined {
  const quantity = quantityOf(token, { ...scope, percentages: whole === undefined ? undefined : "number" });
  if (quantity?.dimension === "angle" && whole === undefined) return quantity.of(0) * 180 / Math.PI;
  return quantity?.dimension === "number" ? quantity.of(whole ?? 0) || 0 : undefined;
}

function inRange(value: number, { names, wholes, scale }: Space, at: number): number {
  if (names[at] === "h") return (value % 360 + 360) % 360 || 0;
  if (names[at] === "c") return Math.max(0, value);
  return scale !== 1 || names[at] === "l" ? clamp(value, 0, wholes[at] / scale) : value;
}

function mix(tokens: Token[], context: Context): Mixable | undefined {
  const [method, first, second] = readAll(mixture, tokens, context) ?? [];
  if (!method || !first?.color || !second?.color) return undefined;
  const firstAmount = first.amount ?? 100 - (second.amount ?? 50);
  const secondAmount = second.amount ?? 100 - firstAmount;
  const total = firstAmount + secondAmount;
  if (!total || Math.max(firstAmount, secondAmount) > 100) return undefined;
  const result = mixed(first.color, second.color, secondAmount / total, ...method);
  return { ...result, alpha: result.alpha * Math.min(1, total / 100) };
}
