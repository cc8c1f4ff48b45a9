// Computed values (CSS Cascade 4, 4.4). Lengths are points, angles are radians, and sides are physical.
// Styles are shared between boxes and never changed, so a style's identity may key a cache.
import type { Picture } from "./picture.ts";
import type { Color } from "./style.ts";

/** A length that waits for its base: a percentage, or a `calc()` that holds one. */
export interface Percentage {
  of(base: number): number;
  /** 0.5 for a bare 50%; undefined for a `calc()`. */
  fraction?: number;
}

export type Length = number | Percentage;
export type AutoLength = Length | "auto";
export type SizeValue = AutoLength | "min-content" | "max-content" | "fit-content" | "stretch";
export type MaxSize = Exclude<SizeValue, "auto"> | "none";

export type Display =
  | "none"
  | "contents"
  | "inline"
  | "block"
  | "flow-root"
  | "inline-block"
  | "list-item"
  | `${"" | "inline-"}${"flex" | "grid" | "table"}`
  | `table-${"row" | "cell" | "column" | "caption" | `${"row" | "header" | "footer" | "column"}-group`}`;

export type LineStyle =
  | "none"
  | "hidden"
  | "solid"
  | "dashed"
  | "dotted"
  | "double"
  | "groove"
  | "ridge"
  | "inset"
  | "outset";

export type BreakValue = "auto" | "avoid" | "avoid-page" | "avoid-column" | "column" | "page" | "left" | "right";
export type Overflow = "visible" | "hidden" | "clip" | "scroll" | "auto";
export type BoxArea = "border-box" | "padding-box" | "content-box";

/** CSS Box Alignment 3. `safe` is a prefix; `unsafe` is dropped. */
export type Alignment =
  | "auto"
  | "normal"
  | "stretch"
  | "baseline"
  | "last baseline"
  | `space-${"between" | "around" | "evenly"}`
  | `${"" | "safe "}${"center" | "left" | "right" | `${"" | "flex-" | "self-"}${"start" | "end"}`}`;

/** From the top left. `right 5pt` is `calc(100% - 5pt)`. */
export type Position = [x: Length, y: Length];
export type Radius = [x: Length, y: Length];

/** Without a colour it is a transition hint. In a conic gradient, positions are fractions of a turn. */
export interface ColorStop {
  color?: Color;
  at?: Length;
}

export type CssGradient =
  & { stops: ColorStop[]; repeating: boolean }
  & (
    /** An angle runs clockwise from "to top"; a corner is the signs of its x and y. */
    | { kind: "linear"; direction: number | [x: -1 | 1, y: -1 | 1] }
    | {
      kind: "radial";
      circle: boolean;
      size: Radius | `${"closest" | "farthest"}-${"side" | "corner"}`;
      at: Position;
    }
    | { kind: "conic"; from: number; at: Position }
  );

/** `picture` reads the file on first use; one that is missing has been warned about and gives undefined. */
export type CssImage = { kind: "url"; picture(): Picture | undefined } | CssGradient;
export type Repeat = "repeat" | "no-repeat" | "space" | "round";

export interface Shadow {
  x: number;
  y: number;
  blur: number;
  spread: number;
  color: Color;
  inset: boolean;
}

/** An ellipse with one radius is a circle. An inset's sides run from the top, and its radii from the top left. */
export type BasicShape =
  | { kind: "inset"; sides: Length[]; radii: Radius[] }
  | { kind: "ellipse"; radii: (Length | "closest-side" | "farthest-side")[]; at: Position }
  | { kind: "polygon"; points: Position[]; evenOdd: boolean };

export type Transform = { translate: Position } | { matrix: readonly number[] };

export interface Decoration {
  line: "underline" | "overline" | "line-through";
  style: "solid" | "double" | "dotted" | "dashed" | "wavy";
  color: Color;
  thickness: number | "auto";
}

export type TrackBreadth = Length | { fr: number } | "auto" | "min-content" | "max-content";

/** A lone size is both, but that a flexible one has `auto` for its least. */
export interface TrackSize {
  min: TrackBreadth;
  max: TrackBreadth | { fitContent: Length };
}

/** Line names, a track, or an automatic repeat. A counted `repeat()` is written out. */
export type TrackEntry = string[] | TrackSize | { repeat: "auto-fill" | "auto-fit"; entries: (string[] | TrackSize)[] };

/** `auto` has nothing; a bare name has only `name`. */
export interface GridLine {
  span?: boolean;
  number?: number;
  name?: string;
}

export type Occurrence = "first" | "start" | "last" | "first-except";

/** A name, or the symbols of `symbols()` and of a string. */
export type CounterStyle = string | { system: string; symbols: string[] };

/** `attr()` has become text or a target. A target is a URL as written, such as `#intro`. */
export type ContentPart =
  | { kind: "text"; text: string }
  | { kind: "image"; image: CssImage }
  | { kind: "counter"; name: string; style: CounterStyle; separator?: string; target?: string }
  | { kind: "target-text"; target: string; part: "content" | "before" | "after" | "first-letter" }
  | { kind: "own-text"; part: "text" | "before" | "after" | "first-letter" | "marker" }
  | { kind: "string" | "element"; name: string; which: Occurrence }
  | { kind: "leader"; text: string }
  | { kind: "quote"; opens: boolean; shown: boolean };

export type CounterChange = [name: string, value: number];

export const TRANSPARENT: Color = "#00000000";
const BLACK: Color = "#000000";

export function percent(amount: number): Percentage {
  return { of: (base) => base * amount / 100, fraction: amount / 100 };
}

const CENTER: Position = [percent(50), percent(50)];
const SQUARE: Radius = [0, 0];
const AUTO_TRACKS: TrackSize[] = [{ min: "auto", max: "auto" }];

/** The initial values of the properties that inherit. */
export const INHERITED = {
  color: BLACK,
  /** As written, generic names included. */
  fontFamily: ["serif"],
  fontSize: 12,
  fontWeight: 400,
  fontStyle: "normal" as "normal" | "italic" | "oblique",
  /** In per cent. */
  fontStretch: 100,
  /** All that `font-variant-*`, `font-kerning` and `font-feature-settings` come to, as in `smcp=1,liga=0`. */
  fontFeatures: "",
  /** As in `wdth=80,opsz=12`. */
  fontVariations: "",
  /** From `lang`. */
  language: undefined as string | undefined,
  lineHeight: "normal" as "normal" | number | { factor: number },
  letterSpacing: 0,
  wordSpacing: 0,
  textAlign: "start" as "start" | "end" | "left" | "right" | "center" | "justify",
  textAlignLast: "auto" as "auto" | "start" | "end" | "left" | "right" | "center" | "justify",
  /** HTML's `<center>` and `align` place the blocks within, too. `text-align` resets it. */
  blockAlign: undefined as "left" | "center" | "right" | undefined,
  textIndent: 0 as Length,
  textTransform: "none" as "none" | "uppercase" | "lowercase" | "capitalize" | "full-width",
  /** Its own and those that boxes around it propagate (CSS Text Decoration 3, 2.1). */
  decorations: [] as Decoration[],
  textUnderlineOffset: "auto" as number | "auto",
  textShadow: [] as Shadow[],
  whiteSpaceCollapse: "collapse" as "collapse" | "preserve" | "preserve-breaks" | "break-spaces",
  textWrapMode: "wrap" as "wrap" | "nowrap",
  /** `word-break: break-word` computes to `anywhere` here. */
  overflowWrap: "normal" as "normal" | "break-word" | "anywhere",
  wordBreak: "normal" as "normal" | "break-all" | "keep-all",
  hyphens: "manual" as "none" | "manual" | "auto",
  textAutospace: "no-autospace" as "normal" | "no-autospace",
  textSpacingTrim: "normal" as "normal" | "space-all" | "trim-start" | "trim-both",
  textRendering: "auto" as "auto" | "optimizespeed" | "optimizelegibility" | "geometricprecision",
  tabSize: { spaces: 8 } as number | { spaces: number },
  direction: "ltr" as "ltr" | "rtl",
  visibility: "visible" as "visible" | "hidden" | "collapse",
  orphans: 2,
  widows: 2,
  listStyleType: "disc" as CounterStyle,
  listStylePosition: "outside" as "outside" | "inside",
  listStyleImage: undefined as CssImage | undefined,
  quotes: "auto" as "auto" | [open: string, close: string][],
  borderCollapse: "separate" as "separate" | "collapse",
  borderSpacing: [0, 0] as [x: number, y: number],
  captionSide: "top" as "top" | "bottom",
  emptyCells: "show" as "show" | "hide",
  /** `-webkit-text-fill-color`, which is how most sheets let a background show through text. */
  textFillColor: "currentcolor" as Color | "currentcolor",
  accentColor: "auto" as Color | "auto",
  /** The used name of the page: `auto` takes the parent's. */
  page: "",
  /**
   * `-nextpdf-layout: house`. Lines centre their capitals whatever the font, paragraphs take their direction from their
   * text, margins vanish at the top of a page, and pictures and tables shrink to fit it.
   */
  house: false,
  /** `-nextpdf-quirks`: the document's mode, as far as layout heeds it (Quirks Mode, 3.3 to 3.5). */
  quirks: "none" as "none" | "limited" | "full",
  /** What only the cascade reads, such as custom properties. It lies here so that a copy of a style keeps it. */
  extras: undefined as unknown,
};

/** The initial values of the others. A border's width is 0 where it has no style, and colours are never `currentcolor`. */
export const NOT_INHERITED = {
  display: "inline" as Display,
  /** Whether it would be inline-level were it not positioned, which decides its static position. */
  wasInline: false,
  /** No element stands for its box, so percentages within go by the box around it. */
  isAnonymous: false,
  position: "static" as "static" | "relative" | "absolute" | "fixed",
  /** The name in `position: running()`. */
  running: undefined as string | undefined,
  float: "none" as "none" | "left" | "right" | "footnote",
  clear: "none" as "none" | "left" | "right" | "both",
  top: "auto" as AutoLength,
  right: "auto" as AutoLength,
  bottom: "auto" as AutoLength,
  left: "auto" as AutoLength,
  zIndex: "auto" as number | "auto",
  boxSizing: "content-box" as "content-box" | "border-box",
  width: "auto" as SizeValue,
  height: "auto" as SizeValue,
  minWidth: "auto" as SizeValue,
  minHeight: "auto" as SizeValue,
  maxWidth: "none" as MaxSize,
  maxHeight: "none" as MaxSize,
  /** With `auto`, a picture's own ratio comes first. */
  aspectRatio: undefined as { ratio: number; auto: boolean } | undefined,
  marginTop: 0 as AutoLength,
  marginRight: 0 as AutoLength,
  marginBottom: 0 as AutoLength,
  marginLeft: 0 as AutoLength,
  paddingTop: 0 as Length,
  paddingRight: 0 as Length,
  paddingBottom: 0 as Length,
  paddingLeft: 0 as Length,
  borderTopWidth: 0,
  borderRightWidth: 0,
  borderBottomWidth: 0,
  borderLeftWidth: 0,
  borderTopStyle: "none" as LineStyle,
  borderRightStyle: "none" as LineStyle,
  borderBottomStyle: "none" as LineStyle,
  borderLeftStyle: "none" as LineStyle,
  borderTopColor: BLACK,
  borderRightColor: BLACK,
  borderBottomColor: BLACK,
  borderLeftColor: BLACK,
  borderTopLeftRadius: SQUARE,
  borderTopRightRadius: SQUARE,
  borderBottomRightRadius: SQUARE,
  borderBottomLeftRadius: SQUARE,
  /** Sides run top, right, bottom, left. A bare slice is in pixels of the picture. */
  borderImageSource: undefined as CssImage | undefined,
  borderImageSlice: { sides: Array(4).fill(percent(100)) as Length[], fill: false },
  borderImageWidth: Array(4).fill({ factor: 1 }) as (AutoLength | { factor: number })[],
  borderImageOutset: [0, 0, 0, 0] as (number | { factor: number })[],
  borderImageRepeat: ["stretch", "stretch"] as ("stretch" | "repeat" | "round" | "space")[],
  outlineWidth: 0,
  outlineStyle: "none" as LineStyle,
  outlineColor: BLACK,
  outlineOffset: 0,
  backgroundColor: TRANSPARENT,
  /** One entry a layer, the topmost first; the other lists repeat to its length. */
  backgroundImage: [undefined] as (CssImage | undefined)[],
  backgroundPositionX: [percent(0)] as Length[],
  backgroundPositionY: [percent(0)] as Length[],
  backgroundSize: [["auto", "auto"]] as ("cover" | "contain" | [AutoLength, AutoLength])[],
  backgroundRepeat: [["repeat", "repeat"]] as [Repeat, Repeat][],
  backgroundOrigin: ["padding-box"] as BoxArea[],
  backgroundClip: ["border-box"] as (BoxArea | "text")[],
  backgroundAttachment: ["scroll"] as ("scroll" | "fixed" | "local")[],
  boxShadow: [] as Shadow[],
  boxDecorationBreak: "slice" as "slice" | "clone",
  opacity: 1,
  mixBlendMode: "normal",
  isolation: "auto" as "auto" | "isolate",
  /** `translate`, `rotate` and `scale` come first in it. */
  transform: [] as Transform[],
  transformOrigin: CENTER,
  overflowX: "visible" as Overflow,
  overflowY: "visible" as Overflow,
  /** Top, right, bottom and left, from the border box's top left. */
  clip: undefined as (number | "auto")[] | undefined,
  clipPath: undefined as { shape: BasicShape | undefined; area: BoxArea } | undefined,
  textOverflow: "clip" as "clip" | "ellipsis",
  objectFit: "fill" as "fill" | "contain" | "cover" | "none" | "scale-down",
  objectPosition: CENTER,
  /** A percentage is of the line's height. */
  verticalAlign: "baseline" as
    | Length
    | "baseline"
    | "sub"
    | "super"
    | "top"
    | "middle"
    | "bottom"
    | "text-top"
    | "text-bottom",
  unicodeBidi: "normal" as "normal" | "embed" | "isolate" | "bidi-override" | "isolate-override" | "plaintext",
  tableLayout: "auto" as "auto" | "fixed",
  flexDirection: "row" as `${"row" | "column"}${"" | "-reverse"}`,
  flexWrap: "nowrap" as "nowrap" | "wrap" | "wrap-reverse",
  flexGrow: 0,
  flexShrink: 1,
  flexBasis: "auto" as SizeValue | "content",
  order: 0,
  justifyContent: "normal" as Alignment,
  justifyItems: "normal" as Alignment,
  justifySelf: "auto" as Alignment,
  alignContent: "normal" as Alignment,
  alignItems: "normal" as Alignment,
  alignSelf: "auto" as Alignment,
  rowGap: "normal" as Length | "normal",
  columnGap: "normal" as Length | "normal",
  gridTemplateColumns: [] as TrackEntry[],
  gridTemplateRows: [] as TrackEntry[],
  /** Rows of names; `.` where there is none. */
  gridTemplateAreas: [] as string[][],
  gridAutoColumns: AUTO_TRACKS,
  gridAutoRows: AUTO_TRACKS,
  gridAutoFlow: "row" as `${"row" | "column"}${"" | " dense"}`,
  gridRowStart: {} as GridLine,
  gridRowEnd: {} as GridLine,
  gridColumnStart: {} as GridLine,
  gridColumnEnd: {} as GridLine,
  columnCount: "auto" as number | "auto",
  columnWidth: "auto" as number | "auto",
  columnFill: "balance" as "balance" | "auto",
  columnSpan: "none" as "none" | "all",
  columnRuleWidth: 0,
  columnRuleStyle: "none" as LineStyle,
  columnRuleColor: BLACK,
  breakBefore: "auto" as BreakValue,
  breakAfter: "auto" as BreakValue,
  breakInside: "auto" as "auto" | "avoid" | "avoid-page" | "avoid-column",
  content: "normal" as "normal" | "none" | ContentPart[],
  counterReset: [] as CounterChange[],
  counterIncrement: [] as CounterChange[],
  counterSet: [] as CounterChange[],
  stringSet: [] as [name: string, parts: ContentPart[]][],
  bookmarkLevel: "none" as number | "none",
  bookmarkLabel: [{ kind: "own-text", part: "text" }] as ContentPart[],
  bookmarkState: "open" as "open" | "closed",
  appearance: "auto" as "auto" | "none",
  /** Of a page. A lone orientation turns the size that it would have had. */
  size: "auto" as "auto" | "portrait" | "landscape" | [width: number, height: number],
  bleed: "auto" as number | "auto",
  marks: [] as ("crop" | "cross")[],
};

export type Style = Readonly<typeof INHERITED & typeof NOT_INHERITED>;

/** Every style is a copy of this one, so that all have one shape. */
export const INITIAL_STYLE: Style = { ...INHERITED, ...NOT_INHERITED };

/** The style of a box that no element stands for. */
export function anonymousStyle(parent: Style, own: Partial<Style> = {}): Style {
  return { ...parent, ...NOT_INHERITED, display: "block", isAnonymous: true, ...own };
}

export function resolve(length: Length, base: number): number {
  return typeof length === "number" ? length : length.of(base);
}

export function isAbsolute({ position }: Style): boolean {
  return position === "absolute" || position === "fixed";
}

export function isFloated({ float }: Style): boolean {
  return float === "left" || float === "right";
}

export function clipsOverflow({ overflowX, overflowY }: Style): boolean {
  return overflowX !== "visible" || overflowY !== "visible";
}
