// What kind of box an element makes, where it goes and how large it is.
import type { Display } from "../../model/computed_style.ts";
import {
  autoLength,
  integer,
  length,
  lengthPercentage,
  positiveLength,
  positiveLengthPercentage,
  positiveNumber,
} from "../values/numbers.ts";
import { position } from "../values/position.ts";
import {
  after,
  anyOrder,
  call,
  customIdent,
  keyword,
  map,
  named,
  oneOf,
  optional,
  pair,
  type Reader,
  repeated,
  separated,
  sequence,
} from "../values/reader.ts";
import { inOrder, longhand, longhands, type Properties, type Settings, sided, SIDES } from "./property.ts";

const display: Reader<Display> = oneOf(
  keyword("none", "contents", "inline-block", "inline-flex", "inline-grid", "inline-table", "table-row", "table-cell"),
  keyword(
    "table-column",
    "table-caption",
    "table-row-group",
    "table-header-group",
    "table-footer-group",
    "table-column-group",
  ),
  named({ "-webkit-flex": "flex", "-webkit-inline-flex": "inline-flex" }),
  map(
    anyOrder({
      outer: keyword("block", "inline"),
      inner: keyword("flow", "flow-root", "table", "flex", "grid"),
      item: keyword("list-item"),
    }),
    ({ outer = "block", inner = "flow", item }): Display | undefined => {
      if (item) return outer === "block" && inner.startsWith("flow") ? item : undefined;
      if (inner === "flow") return outer;
      return outer === "block" ? inner : inner === "flow-root" ? "inline-block" : `inline-${inner}`;
    },
  ),
);

const logicalSide = map(
  keyword("inline-start", "inline-end"),
  (side, context) =>
    (side === "inline-start") === (context.surroundings().style.direction === "ltr")
      ? "left" as const
      : "right" as const,
);

const definiteSize = oneOf(
  positiveLengthPercentage,
  keyword("min-content", "max-content", "fit-content", "stretch"),
  named({
    "-webkit-fill-available": "stretch",
    "-webkit-min-content": "min-content",
    "-webkit-max-content": "max-content",
    "-webkit-fit-content": "fit-content",
  }),
);
export const size = oneOf(keyword("auto"), definiteSize);
const maxSize = oneOf(keyword("none"), definiteSize);

export const ratio = map(
  sequence(positiveNumber, optional(after("/", positiveNumber))),
  ([width, height]) => width / (height ?? 1),
);
const overflow = oneOf(keyword("visible", "hidden", "clip", "scroll", "auto"), named({ overlay: "auto" }));
const clipEdge = oneOf(keyword("auto"), length);
const fourEdges = (reader: Reader<(number | "auto")[]>): Reader<(number | "auto")[]> =>
  call("rect", map(reader, (edges) => edges.length === 4 ? edges : undefined));

export const BOX: Properties = {
  ...longhands({
    display,
    float: oneOf(keyword("none", "left", "right", "footnote"), logicalSide),
    clear: oneOf(keyword("none", "left", "right", "both"), logicalSide),
    zIndex: oneOf(keyword("auto"), integer),
    boxSizing: keyword("content-box", "border-box"),
    width: size,
    height: size,
    minWidth: size,
    minHeight: size,
    maxWidth: maxSize,
    maxHeight: maxSize,
    aspectRatio: map(
      anyOrder({ auto: keyword("auto"), ratio }),
      ({ auto, ratio }) => ratio && isFinite(ratio) ? { ratio, auto: auto !== undefined } : null,
    ),
    overflowX: overflow,
    overflowY: overflow,
    clip: oneOf(named({ auto: null }), fourEdges(separated(clipEdge)), fourEdges(repeated(clipEdge))),
    visibility: keyword("visible", "hidden", "collapse"),
    objectFit: keyword("fill", "contain", "cover", "none", "scale-down"),
    objectPosition: position,
    verticalAlign: oneOf(
      keyword("baseline", "sub", "super", "top", "middle", "bottom", "text-top", "text-bottom"),
      lengthPercentage,
    ),
    tableLayout: keyword("auto", "fixed"),
    borderCollapse: keyword("separate", "collapse"),
    borderSpacing: pair(positiveLength),
    captionSide: keyword("top", "bottom"),
    emptyCells: keyword("show", "hide"),
    appearance: oneOf(
      keyword("none"),
      map(
        keyword(
          "auto",
          "button",
          "textfield",
          "menulist",
          "menulist-button",
          "checkbox",
          "radio",
          "listbox",
          "searchfield",
          "textarea",
        ),
        () => "auto" as const,
      ),
    ),
  }),
  position: {
    keys: ["position", "running", "isSticky"],
    read: oneOf(
      map(keyword("static", "relative", "absolute", "fixed"), (position): Settings => ({ position })),
      named<Settings>({ sticky: { position: "relative", isSticky: true } }),
      map(call("running", customIdent()), (running): Settings => ({ running })),
    ),
  },
  ...sided("inset-*", ["top", "right", "bottom", "left"], autoLength),
  ...sided("margin-*", SIDES.map((side) => `margin${side}` as const), autoLength),
  ...sided("padding-*", SIDES.map((side) => `padding${side}` as const), positiveLengthPercentage),
  "inline-size": longhand("width", size),
  "block-size": longhand("height", size),
  "min-inline-size": longhand("minWidth", size),
  "min-block-size": longhand("minHeight", size),
  "max-inline-size": longhand("maxWidth", maxSize),
  "max-block-size": longhand("maxHeight", maxSize),
  overflow: inOrder(["overflowX", "overflowY"], pair(overflow)),
  "overflow-inline": longhand("overflowX", overflow),
  "overflow-block": longhand("overflowY", overflow),
  "-nextpdf-quirks": longhand("quirks", keyword("none", "limited", "full")),
  "-nextpdf-layout": longhand("house", named({ house: true, css: false })),
};
