// CSS Grid 1, 7 and 8.
import type { GridLine, TrackBreadth, TrackEntry, TrackSize } from "../../model/computed_style.ts";
import type { Key } from "../extras.ts";
import { integer, integerFrom, positiveLengthPercentage } from "../values/numbers.ts";
import {
  after,
  anyOrder,
  call,
  customIdent,
  keyword,
  map,
  noneOr,
  oneOf,
  optional,
  readAll,
  type Reader,
  repeated,
  separated,
  sequence,
  single,
  string,
} from "../values/reader.ts";
import { inOrder, longhands, type Properties, type Settings } from "./property.ts";

/** CSS Grid 1, 5.4 lets an engine limit the grid, and asks for this many lines. */
const MOST_TRACKS = 10_000;
const AUTO: TrackSize = { min: "auto", max: "auto" };

const lineName = customIdent("span", "auto");
const lineNames: Reader<string[]> = single(({ kind, text, children }, context) =>
  kind !== "block" || text !== "[" ? undefined : children.length ? readAll(repeated(lineName), children, context) : []
);

const inflexible: Reader<TrackBreadth> = oneOf(keyword("auto", "min-content", "max-content"), positiveLengthPercentage);
const flexible = single(({ kind, lower, number }) =>
  kind === "number" && lower === "fr" && number >= 0 ? { fr: number } : undefined
);
const trackSize: Reader<TrackSize> = oneOf(
  map(flexible, (max): TrackSize => ({ min: "auto", max })),
  map(inflexible, (size) => ({ min: size, max: size })),
  map(call("minmax", sequence(inflexible, after(",", oneOf(flexible, inflexible)))), ([min, max]) => ({ min, max })),
  map(call("fit-content", positiveLengthPercentage), (fitContent): TrackSize => ({ min: "auto", max: { fitContent } })),
);

/** Names between tracks, never twice in a row, and at least one track. */
function tracksOf<T>(tracks: Reader<T[]>): Reader<(string[] | T)[]> {
  const step = map(sequence(optional(lineNames), tracks), ([names, sizes]) => names ? [names, ...sizes] : sizes);
  return map(
    sequence(repeated(step), optional(lineNames)),
    ([steps, last]) => [...steps.flatMap((each) => each), ...last ? [last] : []],
  );
}

const oneTrack = map(trackSize, (size) => [size]);
const repeat = map(
  call("repeat", sequence(oneOf(integerFrom(1), keyword("auto-fill", "auto-fit")), after(",", tracksOf(oneTrack)))),
  ([count, entries]): TrackEntry[] => {
    if (typeof count === "string") return [{ repeat: count, entries }];
    const times = Math.min(count, Math.ceil(MOST_TRACKS / entries.filter((entry) => !Array.isArray(entry)).length));
    return Array.from({ length: times }).flatMap(() => entries);
  },
);

const trackList: Reader<TrackEntry[]> = noneOr(map(tracksOf<TrackEntry>(oneOf(oneTrack, repeat)), (entries) => {
  const repeats = entries.filter((entry) => "entries" in entry && !Array.isArray(entry));
  if (entries.length > 4 * MOST_TRACKS || repeats.length > 1) return undefined;
  const sizes = entries.flatMap((entry) => "min" in entry ? [entry] : Array.isArray(entry) ? [] : entry.entries);
  const isFixed = (size: TrackSize["max"]): boolean =>
    typeof size === "number" || (typeof size === "object" && "of" in size);
  return !repeats.length || sizes.every((size) => Array.isArray(size) || isFixed(size.min) || isFixed(size.max))
    ? entries
    : undefined;
}));

/** Each name must fill one rectangle. */
function areasOf(texts: string[]): string[][] | undefined {
  if (texts.some((text) => /[^\w\s.\u0080-\uffff-]/.test(text))) return undefined;
  const rows = texts.map((text) => (text.match(/\.+|[^\s.]+/g) ?? []).map((name) => name[0] === "." ? "." : name));
  if (rows.some((row) => !row.length || row.length !== rows[0].length)) return undefined;
  const cells = rows.flatMap((row, y) => row.map((name, x) => ({ name, x, y })));
  for (const [name, own] of Map.groupBy(cells, (cell) => cell.name)) {
    const [first, last] = [own[0], own.at(-1)!];
    const isWithin = own.every(({ x }) => x >= first.x && x <= last.x);
    if (name !== "." && !(isWithin && own.length === (last.x - first.x + 1) * (last.y - first.y + 1))) return undefined;
  }
  return rows;
}

const areaRow = sequence(optional(lineNames), string, optional(trackSize), optional(lineNames));
const template: Reader<Settings> = oneOf(
  map(
    sequence(trackList, after("/", trackList)),
    ([rows, columns]): Settings => ({ gridTemplateRows: rows, gridTemplateColumns: columns }),
  ),
  map(
    sequence(repeated(areaRow), optional(after("/", tracksOf(oneTrack)))),
    ([rows, columns]): Settings | undefined => {
      const areas = areasOf(rows.map(([, text]) => text));
      const tracks = rows.flatMap(([before, , size, behind]) =>
        [before, size ?? AUTO, behind].filter((entry) => entry !== null)
      );
      return areas && { gridTemplateAreas: areas, gridTemplateRows: tracks, gridTemplateColumns: columns };
    },
  ),
);
const none = map(keyword("none"), (): Settings => ({}));

const autoFlow = sequence(
  map(
    anyOrder({ flow: keyword("auto-flow"), dense: keyword("dense") }),
    ({ flow, dense }) => flow && (dense ? " dense" as const : "" as const),
  ),
  optional(repeated(trackSize)),
);
const grid: Reader<Settings> = oneOf(
  template,
  map(
    sequence(trackList, after("/", autoFlow)),
    ([rows, [dense, sizes]]): Settings => ({
      gridTemplateRows: rows,
      gridAutoFlow: `column${dense}`,
      gridAutoColumns: sizes,
    }),
  ),
  map(
    sequence(autoFlow, after("/", trackList)),
    ([[dense, sizes], columns]): Settings => ({
      gridTemplateColumns: columns,
      gridAutoFlow: `row${dense}`,
      gridAutoRows: sizes,
    }),
  ),
  none,
);

const gridLine: Reader<GridLine> = oneOf(
  map(keyword("auto"), (): GridLine => ({})),
  map(
    anyOrder({ span: keyword("span"), number: integer, name: lineName }),
    ({ span, number, name }): GridLine | undefined => {
      if (number === 0 || (span && (number === undefined ? !name : number < 0))) return undefined;
      const limited = number && Math.sign(number) * Math.min(Math.abs(number), MOST_TRACKS);
      return { ...span && { span: true }, ...limited && { number: limited }, ...name && { name } };
    },
  ),
);

/** A line that is left out repeats the bare name of its opposite, or of the first. */
function gridLines(count: 2 | 4): Reader<GridLine[]> {
  return map(separated(gridLine, "/"), (lines) => {
    if (lines.length > count) return undefined;
    for (let at = lines.length; at < count; at++) {
      const model = lines[Math.max(0, at - 2)];
      lines.push(model.span || model.number ? {} : model);
    }
    return lines;
  });
}

const TEMPLATE_KEYS: Key[] = ["gridTemplateRows", "gridTemplateColumns", "gridTemplateAreas"];

export const GRID: Properties = {
  ...longhands({
    gridTemplateColumns: trackList,
    gridTemplateRows: trackList,
    gridTemplateAreas: noneOr(map(repeated(string), areasOf)),
    gridAutoColumns: repeated(trackSize),
    gridAutoRows: repeated(trackSize),
    gridAutoFlow: map(
      anyOrder({ axis: keyword("row", "column"), dense: keyword("dense") }),
      ({ axis = "row", dense }) => dense ? `${axis} dense` as const : axis,
    ),
    gridRowStart: gridLine,
    gridRowEnd: gridLine,
    gridColumnStart: gridLine,
    gridColumnEnd: gridLine,
  }),
  "grid-row": inOrder(["gridRowStart", "gridRowEnd"], gridLines(2)),
  "grid-column": inOrder(["gridColumnStart", "gridColumnEnd"], gridLines(2)),
  "grid-area": inOrder(["gridRowStart", "gridColumnStart", "gridRowEnd", "gridColumnEnd"], gridLines(4)),
  "grid-template": { keys: TEMPLATE_KEYS, read: oneOf(template, none) },
  grid: { keys: [...TEMPLATE_KEYS, "gridAutoRows", "gridAutoColumns", "gridAutoFlow"], read: grid },
};
