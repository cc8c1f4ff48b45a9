// CSS Paged Media 3 and Fragmentation 3.
import { mmToPoints } from "../../base/units.ts";
import type { BreakValue, Style } from "../../model/computed_style.ts";
import { oriented, PAGE_SIZE_NAMES, pageSize } from "../../model/page_size.ts";
import { integerFrom, length, positiveLength } from "../values/numbers.ts";
import { anyOrder, customIdent, keyword, map, named, noneOr, oneOf, pair, type Reader } from "../values/reader.ts";
import { longhand, longhands, type Properties } from "./property.ts";

const PAPERS = {
  ...Object.fromEntries(PAGE_SIZE_NAMES.map((name) => [name.toLowerCase(), pageSize(name, "portrait")])),
  ledger: pageSize("Tabloid", "portrait"),
  ...Object.fromEntries(
    Object.entries({
      a7: [74, 105],
      a8: [52, 74],
      b6: [125, 176],
      c4: [229, 324],
      c5: [162, 229],
      c6: [114, 162],
      "jis-b4": [257, 364],
      "jis-b5": [182, 257],
    })
      .map(([name, [width, height]]) => [name, { width: mmToPoints(width), height: mmToPoints(height) }]),
  ),
};

/** ISO 32000-1, annex C: what readers can be relied on to show. */
const PAGE_SIDES = { least: 3, most: 14_400 };

const size: Reader<Style["size"]> = oneOf(
  keyword("auto"),
  pair(map(positiveLength, (side) => side >= PAGE_SIDES.least && side <= PAGE_SIDES.most ? side : undefined)),
  map(
    anyOrder({ paper: named(PAPERS), turn: keyword("portrait", "landscape") }),
    ({ paper, turn = "portrait" }): Style["size"] => {
      if (!paper) return turn;
      const { width, height } = oriented(paper, turn);
      return [width, height];
    },
  ),
);

const avoidance = keyword("auto", "avoid", "avoid-page", "avoid-column");
const breakValue: Reader<BreakValue> = oneOf(
  avoidance,
  keyword("column", "page", "left", "right"),
  named({ always: "page", all: "page" }),
  map(
    keyword("recto", "verso"),
    (side, context) =>
      (side === "recto") === (context.surroundings().root.direction === "ltr") ? "right" as const : "left" as const,
  ),
);
const pageBreak = oneOf(keyword("auto", "avoid", "left", "right"), named({ always: "page" }));
const columnBreak = oneOf(keyword("auto", "avoid"), named({ always: "column" }));

export const PAGED: Properties = {
  ...longhands({
    breakBefore: breakValue,
    breakAfter: breakValue,
    breakInside: avoidance,
    orphans: integerFrom(1),
    widows: integerFrom(1),
    page: oneOf(map(keyword("auto"), (_, context) => context.surroundings().parent.page), customIdent()),
    size,
    bleed: oneOf(keyword("auto"), length),
    marks: noneOr(map(anyOrder({ crop: keyword("crop"), cross: keyword("cross") }), (marks) => Object.values(marks))),
  }),
  "page-break-before": longhand("breakBefore", pageBreak),
  "page-break-after": longhand("breakAfter", pageBreak),
  "page-break-inside": longhand("breakInside", keyword("auto", "avoid")),
  "-webkit-column-break-before": longhand("breakBefore", columnBreak),
  "-webkit-column-break-after": longhand("breakAfter", columnBreak),
  "-webkit-column-break-inside": longhand("breakInside", keyword("auto", "avoid")),
};
