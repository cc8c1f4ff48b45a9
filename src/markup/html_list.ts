import type { List } from "../model/blocks.ts";
import type { Numbering } from "../model/frame.ts";
import { attribute, childElements, type Element, isElement, type Node, textWithin } from "./dom.ts";
import type { HtmlReader, Inherited } from "./html.ts";
import type { Declarations } from "./styles.ts";

/** By the `type` attribute and by `list-style-type`. */
const NUMBERINGS = new Map<string | undefined, Numbering>([
  ["a", "LowerAlpha"],
  ["A", "UpperAlpha"],
  ["i", "LowerRoman"],
  ["I", "UpperRoman"],
  ["lower-alpha", "LowerAlpha"],
  ["upper-alpha", "UpperAlpha"],
  ["lower-latin", "LowerAlpha"],
  ["upper-latin", "UpperAlpha"],
  ["lower-roman", "LowerRoman"],
  ["upper-roman", "UpperRoman"],
]);

export function listOf(element: Element, declared: Declarations, inherited: Inherited, reader: HtmlReader): List {
  // Editors put a sub-list beside its item rather than in it. Like all that is no item, it takes no number.
  const groups: Node[][] = [];
  for (const child of element.childNodes) {
    if (isElement(child) && child.tagName === "li") groups.push([child]);
    else if (groups.length) groups.at(-1)!.push(child);
    else if (isElement(child) || textWithin(child).trim()) groups.push([child]);
  }
  let number = (numberIn(element, "start") ?? 1) - 1;
  const items = groups.map((nodes) => {
    const item = nodes.find(isElement);
    number = (item && numberIn(item, "value")) ?? number + 1;
    return { blocks: reader.blocksIn(nodes, inherited), number, checked: item && isChecked(item) };
  });
  const type = declared["list-style-type"] ?? declared["list-style"] ?? attribute(element, "type");
  const numbering = NUMBERINGS.get(type) ?? (element.tagName === "ol" ? "Decimal" : "Disc");
  const loose = childElements(element, "li").some((item) => childElements(item, "p").length > 0);
  return { kind: "list", numbering, loose, items };
}

function numberIn(element: Element, name: string): number | undefined {
  const digits = attribute(element, name)?.match(/^\d{1,9}$/)?.[0];
  return digits === undefined ? undefined : Number(digits);
}

/** Undefined for an item that is no task. */
function isChecked(item: Element): boolean | undefined {
  const [box] = childElements(childElements(item, "p")[0] ?? item, "input");
  return box && attribute(box, "type") === "checkbox" ? attribute(box, "checked") !== undefined : undefined;
}
