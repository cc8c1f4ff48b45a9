// Flex containers, multi-column containers, and the alignment that they share with grids.
import { type Alignment, percent } from "../../model/computed_style.ts";
import { integer, integerFrom, positiveLength, positiveLengthPercentage, positiveNumber } from "../values/numbers.ts";
import {
  after,
  anyOrder,
  keyword,
  map,
  named,
  oneOf,
  optional,
  pair,
  type Reader,
  repeated,
  sequence,
} from "../values/reader.ts";
import { size } from "./box.ts";
import { inOrder, longhand, longhands, type Properties, type Property, type Settings, unordered } from "./property.ts";

const MOST_COLUMNS = 1000;

const FLOW = {
  flexDirection: keyword("row", "row-reverse", "column", "column-reverse"),
  flexWrap: keyword("nowrap", "wrap", "wrap-reverse"),
};
const flexBasis = oneOf(keyword("content"), size);

const flex: Reader<Settings> = oneOf(
  named<Settings>({ none: { flexShrink: 0 } }),
  map(
    anyOrder({ factors: repeated(positiveNumber, 2), basis: flexBasis }),
    ({ factors = [], basis = percent(0) }): Settings => ({
      flexGrow: factors[0] ?? 1,
      flexShrink: factors[1],
      flexBasis: basis,
    }),
  ),
);

const baseline: Reader<Alignment> = oneOf(
  after("first", keyword("baseline")),
  keyword("baseline"),
  after("last", named({ baseline: "last baseline" })),
);

function placed(...more: string[]): Reader<Alignment> {
  return map(
    sequence(optional(keyword("safe", "unsafe")), keyword("center", "start", "end", "flex-start", "flex-end", ...more)),
    ([overflow, place]) => (overflow === "safe" ? `safe ${place}` : place) as Alignment,
  );
}

const stretching = keyword("normal", "stretch");
const distribution = oneOf(stretching, keyword("space-between", "space-around", "space-evenly"));
const alignContent = oneOf(distribution, baseline, placed());
const justifyContent = oneOf(distribution, placed("left", "right"));
const alignItems = oneOf(stretching, baseline, placed("self-start", "self-end"));
const inlineItems = oneOf(stretching, baseline, placed("self-start", "self-end", "left", "right"));
const justifyItems = oneOf(
  map(after("legacy", optional(keyword("left", "right", "center"))), (side) => side ?? "normal" as const),
  inlineItems,
);
const alignSelf = oneOf(keyword("auto"), alignItems);
const justifySelf = oneOf(keyword("auto"), inlineItems);

function place(what: "Content" | "Items" | "Self", align: Reader<Alignment>, justify: Reader<Alignment>): Property {
  const both = map(sequence(align, optional(justify)), ([block, inline]): Alignment[] => [
    block,
    inline ?? (what === "Content" && block.endsWith("baseline") ? "start" : block),
  ]);
  return inOrder([`align${what}`, `justify${what}`], both);
}

const gap = oneOf(keyword("normal"), positiveLengthPercentage);
const gaps = inOrder(["rowGap", "columnGap"], pair(gap));
const columnCount = integerFrom(1, MOST_COLUMNS);

const columns = map(
  repeated(
    oneOf(
      named<Settings>({ auto: {} }),
      map(columnCount, (columnCount): Settings => ({ columnCount })),
      map(positiveLength, (columnWidth): Settings => ({ columnWidth })),
    ),
    2,
  ),
  ([first, second = {}]) => Object.keys(first).some((key) => key in second) ? undefined : { ...first, ...second },
);

export const CONTAINERS: Properties = {
  ...longhands({
    ...FLOW,
    flexGrow: positiveNumber,
    flexShrink: positiveNumber,
    flexBasis,
    order: integer,
    alignContent,
    justifyContent,
    alignItems,
    justifyItems,
    alignSelf,
    justifySelf,
    rowGap: gap,
    columnGap: gap,
    columnCount: oneOf(keyword("auto"), columnCount),
    columnWidth: oneOf(keyword("auto"), positiveLength),
    columnFill: named({ auto: "auto", balance: "balance", "balance-all": "balance" }),
    columnSpan: keyword("none", "all"),
  }),
  "flex-flow": unordered(FLOW),
  flex: { keys: ["flexGrow", "flexShrink", "flexBasis"], read: flex },
  "place-content": place("Content", alignContent, justifyContent),
  "place-items": place("Items", alignItems, justifyItems),
  "place-self": place("Self", alignSelf, justifySelf),
  gap: gaps,
  "grid-gap": gaps,
  "grid-row-gap": longhand("rowGap", gap),
  "grid-column-gap": longhand("columnGap", gap),
  columns: { keys: ["columnCount", "columnWidth"], read: columns },
};
