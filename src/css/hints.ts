// HTML's presentational attributes (HTML, 15.2 to 15.4), as declarations. No attribute's text reaches them unchecked.
import { attribute, type Element, HTML, parentOf } from "../model/element.ts";
import { ownDirection } from "./selectors/pseudo_classes.ts";
import { quoteString } from "./syntax/tokens.ts";
import { namedColor } from "./values/color.ts";

type Hint = (value: string, element: Element) => string | false | undefined;

const FONT_SIZES = ["x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"];
const LIST_TYPES = new Map(
  Object.entries({ 1: "decimal", a: "lower-alpha", A: "upper-alpha", i: "lower-roman", I: "upper-roman" }),
);
const FRAMES = new Map(Object.entries({
  void: "hidden",
  above: "outset hidden hidden",
  below: "hidden hidden outset",
  hsides: "outset hidden",
  vsides: "hidden outset",
  lhs: "hidden hidden hidden outset",
  rhs: "hidden outset hidden hidden",
  box: "outset",
  border: "outset",
}));
const RULES = new Map(
  Object.entries({ none: "none", groups: "none", rows: "solid none", cols: "none solid", all: "solid" }),
);

function wholeNumber(value: string | undefined): number | undefined {
  const digits = value?.match(/^\s*\+?(\d{1,9})/)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function pixels(...properties: string[]): Hint {
  return (value) =>
    wholeNumber(value) !== undefined && properties.map((name) => `${name}:${wholeNumber(value)}px`).join(";");
}

function dimension(property: string, takesZero = true): Hint {
  return (value) => {
    const [, amount, percent] = value.match(/^\s*(\d+(?:\.\d+)?)(%)?/) ?? [];
    return amount !== undefined && (takesZero || Number(amount) > 0) && `${property}:${amount}${percent ?? "px"}`;
  };
}

/** HTML, 2.3.6: any text is a colour. */
function color(property: string): Hint {
  return (value) => {
    const text = value.trim().toLowerCase();
    if (!text || text === "transparent") return undefined;
    if (namedColor(text) || /^#[\da-f]{3}$/.test(text)) return `${property}:${text}`;
    const digits = text.slice(0, 128).replace(/^#/, "").replace(/[^\da-f]/g, "0");
    const size = Math.ceil(digits.length / 3) || 1;
    let parts = [0, 1, 2].map((at) => digits.padEnd(3 * size, "0").slice(at * size, (at + 1) * size).slice(-8));
    while (parts[0].length > 2 && parts.every((part) => part[0] === "0")) parts = parts.map((part) => part.slice(1));
    return `${property}:#${parts.map((part) => part.slice(0, 2).padStart(2, "0")).join("")}`;
  };
}

function choice(declarations: Record<string, string>): Hint {
  return (value) => Object.hasOwn(declarations, value.toLowerCase()) && declarations[value.toLowerCase()];
}

function each(property: string, values: string[], prefix = ""): Record<string, string> {
  return Object.fromEntries(values.map((value) => [value, `${property}:${prefix}${value}`]));
}

function tableBorder(table: Element): number {
  const border = attribute(table, "border");
  return border === undefined ? 0 : wholeNumber(border) ?? 1;
}

const SOLID_RULE = "border-style:solid;border-color:currentcolor;background-color:currentcolor";
const FLOATS = each("float", ["left", "right"]);
const ALIGN = choice({
  ...each("text-align", ["left", "center", "right"], "-webkit-"),
  middle: "text-align:-webkit-center",
  justify: "text-align:justify",
});
const BACKGROUND: Record<string, Hint> = {
  bgcolor: color("background-color"),
  background: (value) => `background-image:url(${quoteString(value.trim())})`,
};
const SIZE = { width: dimension("width"), height: dimension("height") };
const TABLE_PART = {
  ...BACKGROUND,
  align: ALIGN,
  valign: choice(each("vertical-align", ["top", "middle", "bottom", "baseline"])),
  height: SIZE.height,
};
const EMBEDDED: Record<string, Hint> = {
  ...SIZE,
  align: choice({
    ...FLOATS,
    ...each("vertical-align", ["top", "middle", "baseline"]),
    center: "vertical-align:middle",
    absmiddle: "vertical-align:middle",
    absbottom: "vertical-align:bottom",
    texttop: "vertical-align:text-top",
  }),
  hspace: pixels("margin-left", "margin-right"),
  vspace: pixels("margin-top", "margin-bottom"),
  border: (value) => `border:${wholeNumber(value) ?? 0}px solid`,
};
const LIST: Record<string, Hint> = {
  type: (value, element) =>
    LIST_TYPES.has(value)
      ? `list-style-type:${LIST_TYPES.get(value)}`
      : choice(each("list-style-type", ["none", "disc", "circle", "square"]))(value, element),
};

const BY_TAGS: Record<string, Record<string, Hint>> = {
  body: {
    ...BACKGROUND,
    text: color("color"),
    marginwidth: pixels("margin-left", "margin-right"),
    leftmargin: pixels("margin-left", "margin-right"),
    marginheight: pixels("margin-top", "margin-bottom"),
    topmargin: pixels("margin-top", "margin-bottom"),
  },
  "div p": { align: ALIGN },
  "h1 h2 h3 h4 h5 h6 legend": { align: choice(each("text-align", ["left", "center", "right", "justify"])) },
  caption: { align: choice({ ...each("caption-side", ["top", "bottom"]), ...each("text-align", ["left", "right"]) }) },
  table: {
    ...BACKGROUND,
    width: dimension("width", false),
    height: SIZE.height,
    align: choice({ ...FLOATS, center: "margin-left:auto;margin-right:auto" }),
    cellspacing: pixels("border-spacing"),
    bordercolor: color("border-color"),
    border: (_, table) => `border-width:${tableBorder(table)}px;border-style:outset`,
    rules: (value, table) =>
      RULES.has(value.toLowerCase()) && `border-collapse:collapse${tableBorder(table) ? "" : ";border-style:hidden"}`,
    frame: (value, table) =>
      FRAMES.has(value.toLowerCase()) &&
      `border-width:${tableBorder(table) || 1}px;border-style:${FRAMES.get(value.toLowerCase())}`,
  },
  "thead tbody tfoot tr": TABLE_PART,
  "td th": { ...TABLE_PART, width: dimension("width", false), nowrap: () => "white-space:nowrap" },
  "col colgroup": { width: SIZE.width },
  "img object embed iframe video canvas": EMBEDDED,
  "ol ul li": LIST,
  br: { clear: choice({ ...each("clear", ["left", "right", "both"]), all: "clear:both" }) },
  hr: {
    width: SIZE.width,
    align: choice({ left: "margin-left:0", right: "margin-right:0" }),
    color: (value, hr) => `${SOLID_RULE};${color("color")(value, hr) ?? ""}`,
    noshade: () => SOLID_RULE,
    size: (value) => (wholeNumber(value) ?? 0) > 1 ? `height:${wholeNumber(value)! - 2}px` : "border-bottom-width:0",
  },
  font: {
    color: color("color"),
    face: (value) =>
      `font-family:${value.split(",").map((name) => quoteString(name.trim().replace(/^["']|["']$/g, ""))).join()}`,
    size(value): string | undefined {
      const [, sign, digits] = value.match(/^\s*([+-]?)(\d+)/) ?? [];
      const size = sign ? 3 + Number(sign + digits) : Number(digits);
      return digits && `font-size:${FONT_SIZES[Math.max(1, Math.min(size, 7)) - 1]}`;
    },
  },
};

const HINTS = new Map(
  Object.entries(BY_TAGS).flatMap(([tags, hints]) => tags.split(" ").map((tag) => [tag, Object.entries(hints)])),
);

/** What a table's attributes ask of its cells. */
function fromTable(cell: Element): string {
  let table = parentOf(cell);
  while (table && table.tagName !== "table") table = parentOf(table);
  if (!table?.attrs.length) return "";
  const padding = wholeNumber(attribute(table, "cellpadding"));
  const lines = RULES.get(attribute(table, "rules")?.toLowerCase() ?? "") ?? (tableBorder(table) ? "inset" : undefined);
  return (padding === undefined ? "" : `padding:${padding}px;`) +
    (lines ? `border-width:1px;border-style:${lines};border-color:inherit;` : "");
}

export function hintsOf(element: Element): string {
  const { tagName, attrs, namespaceURI } = element;
  if (namespaceURI !== HTML) return "";
  let css = tagName === "td" || tagName === "th" ? fromTable(element) : "";
  const direction = ownDirection(element);
  if (direction) css += `direction:${direction};`;
  if (!attrs.length) return css;
  for (const [name, hint] of HINTS.get(tagName) ?? []) {
    const value = attribute(element, name);
    const declarations = value !== undefined && hint(value, element);
    if (declarations) css += `${declarations};`;
  }
  return css;
}
