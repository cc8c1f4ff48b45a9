// `<image>` (CSS Images 4): a URL, a gradient or a set.
import {
  type ColorStop,
  type CssGradient,
  type CssImage,
  type Length,
  percent,
  type Position,
} from "../../model/computed_style.ts";
import { interpolation, mixable } from "./color.ts";
import { type HuePath, type Mixable, mixed, type Space, toHex } from "./color_spaces.ts";
import { angle, lengthPercentage, positiveLengthPercentage, scalar } from "./numbers.ts";
import { MIDDLE, position } from "./position.ts";
import {
  after,
  anyOrder,
  call,
  delim,
  keyword,
  map,
  named,
  oneOf,
  optional,
  type Reader,
  repeated,
  separated,
  sequence,
  single,
  string,
} from "./reader.ts";

type Shape<G = CssGradient> = G extends CssGradient ? Omit<G, "stops" | "repeating"> : never;
type Stop = { color?: Mixable; at?: Length };

const CENTER: Position = [MIDDLE, MIDDLE];
const TURN = 2 * Math.PI;
/** A PDF blends in sRGB; this many steps between two stops stand for a blend in another space. */
const STEPS = 8;

export const url: Reader<string> = oneOf(
  single(({ kind, text }) => kind === "url" ? text : undefined),
  call("url", string),
);

const side = map(
  after("to", anyOrder({ x: named({ left: -1, right: 1 }), y: named({ top: -1, bottom: 1 }) })),
  ({ x, y }): number | [-1 | 1, -1 | 1] => x && y ? [x, y] : x ? Math.PI - x * Math.PI / 2 : y === 1 ? Math.PI : 0,
);
const linear = map(
  optional(oneOf(angle, side)),
  (direction): Shape => ({ kind: "linear", direction: direction ?? Math.PI }),
);

const radialSize = oneOf(
  keyword("closest-side", "closest-corner", "farthest-side", "farthest-corner"),
  repeated(positiveLengthPercentage, 2),
);
const radial = map(
  sequence(
    optional(anyOrder({ shape: keyword("circle", "ellipse"), size: radialSize })),
    optional(after("at", position)),
  ),
  ([ending, centre]): Shape | undefined => {
    const { shape, size = "farthest-corner" } = ending ?? {};
    const at = centre ?? CENTER;
    if (typeof size === "string") return { kind: "radial", circle: shape === "circle", size, at };
    const circle = size.length === 1;
    if (circle ? shape === "ellipse" || typeof size[0] !== "number" : shape === "circle") return undefined;
    return { kind: "radial", circle, size: [size[0], size[1] ?? size[0]], at };
  },
);

const conic = map(
  sequence(optional(after("from", angle)), optional(after("at", position))),
  ([from, at]): Shape => ({ kind: "conic", from: from ?? 0, at: at ?? CENTER }),
);

function stopList(place: Reader<Length>): Reader<Stop[]> {
  const stop = oneOf(
    map(
      sequence(mixable, optional(repeated(place, 2))),
      ([color, places]): Stop[] => places?.map((at) => ({ color, at })) ?? [{ color }],
    ),
    map(place, (at): Stop[] => [{ at }]),
  );
  return map(separated(stop), (lists) => {
    const stops = lists.flat();
    const isSound = stops.every(({ color }, at) => color || (stops[at - 1]?.color && stops[at + 1]?.color));
    return !isSound ? undefined : stops.length > 1 ? stops : [stops[0], stops[0]];
  });
}

/** Stops without a position are spread evenly, so those put between leave the others where they were. */
function blended(stops: Stop[], method: [Space, HuePath] | null): ColorStop[] {
  const blends = method && method[0].mode !== "rgb" && stops.every((stop) => stop.color);
  return stops.flatMap(({ color, at }, index) => {
    const next = stops[index + 1]?.color;
    const between = Array.from({ length: blends && next ? STEPS - 1 : 0 }, (_, step) => ({
      color: toHex(mixed(color!, next!, (step + 1) / STEPS, ...method!)),
    }));
    return [{ color: color && toHex(color), at }, ...between];
  });
}

function gradient(name: string, shape: Reader<Shape>, place: Reader<Length>): Reader<CssGradient> {
  const head = sequence(optional(interpolation), shape, optional(interpolation));
  const comma: Reader<true> = (input) => input.at === 0 || delim(",")(input);
  const body = sequence(head, comma, stopList(place));
  const form = (repeating: boolean): Reader<CssGradient> =>
    map(
      call(`${repeating ? "repeating-" : ""}${name}-gradient`, body),
      ([[early, geometry, late], , stops]) => ({ ...geometry, repeating, stops: blended(stops, early ?? late) }),
    );
  return oneOf(form(false), form(true));
}

const file = (reader: Reader<string>): Reader<CssImage> => map(reader, (address, context) => context.image(address));

const plainImage: Reader<CssImage> = oneOf(
  file(url),
  gradient("linear", linear, lengthPercentage),
  gradient("radial", radial, lengthPercentage),
  gradient("conic", conic, map(scalar("angle", undefined, TURN), (radians) => percent(100 * radians / TURN))),
);

/** A picture's size goes by its pixels alone, so the choice is the one nearest to one dot a pixel. */
const imageSet = map(
  separated(
    sequence(
      oneOf(plainImage, file(string)),
      optional(anyOrder({ dots: scalar("resolution", 0), type: call("type", string) })),
    ),
  ),
  (options) => options.toSorted(([, a], [, b]) => Math.abs((a?.dots ?? 1) - 1) - Math.abs((b?.dots ?? 1) - 1))[0][0],
);

export const image: Reader<CssImage> = oneOf(
  plainImage,
  call("image-set", imageSet),
  call("-webkit-image-set", imageSet),
);
export const imageOrNone: Reader<CssImage | null> = oneOf(named({ none: null }), image);
