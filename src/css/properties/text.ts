// CSS Text 3, Text Decoration 4 and Writing Modes 3.
import { colorOrCurrent } from "../values/color.ts";
import { fontRelative, lengthPercentage, positiveLength, positiveNumber } from "../values/numbers.ts";
import { anyOrder, keyword, map, named, noneOr, oneOf, type Reader } from "../values/reader.ts";
import { longhand, longhands, type Properties, type Settings, unordered } from "./property.ts";

const alignment = keyword("start", "end", "left", "right", "center", "justify");

const textAlign: Reader<Settings> = oneOf(
  map(alignment, (textAlign) => ({ textAlign })),
  map(
    named({ "-webkit-left": "left", "-webkit-center": "center", "-webkit-right": "right" }),
    (side) => ({ textAlign: side, blockAlign: side }),
  ),
  map(keyword("match-parent", "-webkit-match-parent"), (_, context): Settings => {
    const { textAlign, direction } = context.surroundings().parent;
    if (textAlign !== "start" && textAlign !== "end") return { textAlign };
    return { textAlign: (textAlign === "start") === (direction === "ltr") ? "left" : "right" };
  }),
  // HTML, 15.3.8: a header cell is centred unless its row has an alignment.
  map(keyword("-nextpdf-header"), (_, context): Settings => {
    const { textAlign, blockAlign } = context.surroundings().parent;
    return { textAlign: textAlign === "start" ? "center" : textAlign, blockAlign };
  }),
);

const spacing = oneOf(named({ normal: 0 }), fontRelative(lengthPercentage));
const whiteSpaceCollapse = keyword("collapse", "preserve", "preserve-breaks", "break-spaces");
const textWrapMode = keyword("wrap", "nowrap");
const overflowWrap = longhand("ownOverflowWrap", keyword("normal", "break-word", "anywhere"));

const DECORATION = {
  textDecorationLine: noneOr(map(
    anyOrder({
      under: keyword("underline"),
      over: keyword("overline"),
      through: keyword("line-through"),
      blink: keyword("blink"),
    }),
    ({ under, over, through }) => [under, over, through].filter((line) => line !== undefined),
  )),
  textDecorationStyle: keyword("solid", "double", "dotted", "dashed", "wavy"),
  textDecorationColor: colorOrCurrent,
  textDecorationThickness: oneOf(named({ auto: "auto", "from-font": "auto" }), fontRelative(lengthPercentage)),
};

export const TEXT: Properties = {
  ...longhands({
    letterSpacing: spacing,
    wordSpacing: spacing,
    textAlignLast: oneOf(keyword("auto"), alignment),
    textIndent: lengthPercentage,
    textTransform: keyword("none", "uppercase", "lowercase", "capitalize", "full-width"),
    textOverflow: keyword("clip", "ellipsis"),
    ...DECORATION,
    textUnderlineOffset: oneOf(keyword("auto"), fontRelative(lengthPercentage)),
    whiteSpaceCollapse,
    textWrapMode,
    textRendering: keyword("auto", "optimizespeed", "optimizelegibility", "geometricprecision"),
    hyphens: keyword("none", "manual", "auto"),
    textAutospace: oneOf(keyword("normal", "no-autospace"), named({ auto: "normal" })),
    textSpacingTrim: oneOf(keyword("normal", "space-all", "trim-start", "trim-both"), named({ auto: "trim-both" })),
    tabSize: oneOf(map(positiveNumber, (spaces) => ({ spaces })), positiveLength),
    direction: keyword("ltr", "rtl"),
    unicodeBidi: keyword("normal", "embed", "isolate", "bidi-override", "isolate-override", "plaintext"),
  }),
  "text-align": { keys: ["textAlign", "blockAlign"], read: textAlign },
  "text-decoration": unordered(DECORATION),
  "white-space": {
    keys: ["whiteSpaceCollapse", "textWrapMode"],
    read: oneOf(
      named<Settings>({
        normal: {},
        pre: { whiteSpaceCollapse: "preserve", textWrapMode: "nowrap" },
        "pre-wrap": { whiteSpaceCollapse: "preserve" },
        "pre-line": { whiteSpaceCollapse: "preserve-breaks" },
      }),
      anyOrder({ whiteSpaceCollapse, textWrapMode }),
    ),
  },
  // `pretty` and `stable` leave the choice of breaks to the engine.
  "text-wrap": longhand("textWrapMode", oneOf(textWrapMode, named({ pretty: "wrap", stable: "wrap" }))),
  "word-break": longhand("ownWordBreak", keyword("normal", "break-all", "keep-all", "break-word")),
  "overflow-wrap": overflowWrap,
  "word-wrap": overflowWrap,
};
