// What the house look knows of a document and a selector cannot ask. It becomes classes, which the house sheet styles.
import { runsRightToLeft } from "../../model/direction.ts";
import {
  addClass,
  attribute,
  childElements,
  type Element,
  forEachElement,
  HTML,
  isElement,
  setAttribute,
  textWithin,
} from "../../model/element.ts";
import { classifyList } from "./lists.ts";
import { standPicturesApart } from "./pictures.ts";
import { hasClass, isBlock, spaceBlocks, wrapLooseText } from "./spacing.ts";
import { classifyTable } from "./tables.ts";

export interface HouseOptions {
  language: string | undefined;
  /** Of the page's text, in ems. */
  width: number;
  earlierNotes: number;
  opensPage: boolean;
  moreRows?: string[][];
}

/** What an element hands down. */
interface Nesting {
  lists: number;
  indents: number;
  width: number;
  rightToLeft: boolean;
  ground: string;
}

const HOLDERS = ["body", "li", "td", "th", "blockquote"];
const ALWAYS_INDENTED = 4;
/** In ems. */
const NARROWEST_INDENTED = 14;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const PAPER = "white";

export function classifyForHouse(
  root: Element,
  { language, width, earlierNotes, opensPage, moreRows }: HouseOptions,
): void {
  const [body] = childElements(root, "body");
  if (!body) return;
  forEachElement(root, (element) => {
    if (element.childNodes.some((node) => isElement(node) && node.tagName !== "td")) standPicturesApart(element);
  });
  wrapLooseText(body);
  const rightToLeft = runsRightToLeft(language);
  if (rightToLeft) addClass(root, "pdf-rtl");

  function classify(element: Element, outer: Nesting): void {
    if (element.namespaceURI !== HTML) return;
    const { tagName: name } = element;
    let nesting = element.attrs.length ? classifyByAttributes(element, outer) : outer;
    const note = attribute(element, "data-note");
    if (note !== undefined) {
      setDigits(element, String(earlierNotes + Number(note) + 1).length);
      nesting = directed(element, [element], nesting);
    } else if (name === "ul" || name === "ol" || name === "menu") {
      const digits = classifyList(element, nesting.lists);
      setDigits(element, digits);
      nesting = {
        ...indented(element, 1 + 0.6 * digits, directed(element, childElements(element), nesting)),
        lists: nesting.lists + 1,
      };
    } else if (name === "blockquote") nesting = indented(element, 1.1, directed(element, [element], nesting));
    else if (name === "details") setAttribute(element, "open", "");
    else if (name === "table") {
      classifyTable(element, moreRows);
      if (nesting.rightToLeft) addClass(element, "pdf-rtl");
      nesting = { ...nesting, lists: 0 };
    }
    for (const child of element.childNodes) if (isElement(child)) classify(child, nesting);
    if (HOLDERS.includes(name) || note !== undefined || hasClass(element, "pdf-panel")) {
      spaceBlocks(element, name === "body" && !opensPage);
    }
  }
  classify(root, { lists: 0, indents: 0, width, rightToLeft, ground: PAPER });
}

function classifyByAttributes(element: Element, outer: Nesting): Nesting {
  const style = attribute(element, "style")?.toLowerCase() ?? "";
  const declared = (property: string): string | undefined =>
    style.match(new RegExp(`(?:^|;)\\s*${property}\\s*:\\s*([^;!]*)`))?.[1].trim();
  const given = (style && declared("background(?:-color|-image)?")) || attribute(element, "bgcolor")?.toLowerCase();
  const ground = !given || /^(none|transparent|inherit)$/.test(given)
    ? outer.ground
    : /^#(fff){1,2}$/.test(given)
    ? PAPER
    : given;
  const isPanel = ground !== outer.ground &&
    /^(body|p|div|section|article|main|header|footer|nav|aside|center|h\d)$/.test(element.tagName);
  // An empty box with a ground is a bar or a swatch, whose size is the author's.
  if (isPanel && (textWithin(element).trim() || element.childNodes.some(isBlock))) addClass(element, "pdf-panel");
  if (style && declared("font-size")) addClass(element, "pdf-sized");
  if ((style && declared("color")) || attribute(element, "color")) addClass(element, "pdf-coloured");
  const direction = attribute(element, "dir")?.toLowerCase() ?? (style && declared("direction"));
  return { ...outer, ground, rightToLeft: direction === "rtl" || (direction !== "ltr" && outer.rightToLeft) };
}

/** Deep nesting stops indenting before the text runs out of room. */
function indented(element: Element, indent: number, outer: Nesting): Nesting {
  const width = outer.width - indent;
  if (outer.indents < ALWAYS_INDENTED || width >= NARROWEST_INDENTED) {
    return { ...outer, width, indents: outer.indents + 1 };
  }
  addClass(element, "pdf-cramped");
  return outer;
}

/** A bar or a marker stands on the side where most of the `parts` start. */
function directed(element: Element, parts: Element[], outer: Nesting): Nesting {
  const mirrored = parts.filter((part) => {
    const opening = textWithin(part).trimStart().slice(0, 80).split("\n")[0];
    if (!outer.rightToLeft && !RIGHT_TO_LEFT.test(opening)) return false;
    const letter = opening.match(/\p{L}/u)?.[0];
    return outer.rightToLeft ? !letter || RIGHT_TO_LEFT.test(opening) : RIGHT_TO_LEFT.test(letter ?? "");
  });
  const rightToLeft = 2 * mirrored.length > parts.length;
  if (rightToLeft || outer.rightToLeft) addClass(element, rightToLeft ? "pdf-rtl" : "pdf-ltr");
  return outer;
}

function setDigits(element: Element, digits: number): void {
  if (digits > 1) setAttribute(element, "style", `--digits: ${digits}; ${attribute(element, "style") ?? ""}`);
}
