// The pseudo-classes that hold no selector, as they stand in a document that nobody has touched.
import { attribute, type Element, isBlankNode, isElement, isText, parentOf, textWithin } from "../../model/element.ts";
import { serialise, splitAtCommas, type Token } from "../syntax/tokens.ts";
import { rankOf, rankOfType, siblingOf, type Test } from "./siblings.ts";

const NEVER =
  "active autofill focus focus-visible focus-within fullscreen host hover modal paused picture-in-picture " +
  "playing popover-open target target-within user-invalid user-valid visited";
const FIELDS = ["input", "select", "textarea"];
const CONTROLS = [...FIELDS, "button", "fieldset", "optgroup", "option"];

const has = (element: Element, name: string): boolean => attribute(element, name) !== undefined;
const isRoot: Test = (element) => !parentOf(element);
const isLink: Test = (element) => (element.tagName === "a" || element.tagName === "area") && has(element, "href");
const isField: Test = (element) => FIELDS.includes(element.tagName);
const isLastOfType: Test = (element) => rankOfType(element).among.at(-1) === element;
const isChecked: Test = (element) => has(element, element.tagName === "option" ? "selected" : "checked");
const isBlank: Test = (element) => !(element.tagName === "input" ? attribute(element, "value") : textWithin(element));
const isMissing: Test = (element) => has(element, "required") && isBlank(element) && !isChecked(element);
const isWritable: Test = (element) =>
  (element.tagName === "input" || element.tagName === "textarea") && !has(element, "readonly") && !isDisabled(element);

function isDisabled(element: Element): boolean {
  if (!CONTROLS.includes(element.tagName)) return false;
  const disables: Test = (each) => (each === element || each.tagName === "fieldset") && has(each, "disabled");
  return closest(element, disables) !== undefined;
}

function isOutOfRange(element: Element): boolean {
  const [value, min, max] = ["value", "min", "max"].map((name) => parseFloat(attribute(element, name) ?? ""));
  return value < min || value > max;
}

export const PSEUDO_CLASSES = new Map<string, Test>([
  ...NEVER.split(" ").map((name): [string, Test] => [name, () => false]),
  ["root", isRoot],
  ["scope", isRoot],
  ["defined", () => true],
  ["empty", ({ childNodes }) => !childNodes.some((node) => isElement(node) || (isText(node) && node.value))],
  ["first-child", (element) => !siblingOf(element, -1)],
  ["last-child", (element) => !siblingOf(element, 1)],
  // For the quirks of margins (HTML, 15.3.9).
  ["-nextpdf-first-node", (element) => parentOf(element)?.childNodes.find((node) => !isBlankNode(node)) === element],
  ["-nextpdf-last-node", (element) => parentOf(element)?.childNodes.findLast((node) => !isBlankNode(node)) === element],
  ["only-child", (element) => rankOf(element).among.length === 1],
  ["first-of-type", (element) => rankOfType(element).index === 0],
  ["last-of-type", isLastOfType],
  ["only-of-type", (element) => rankOfType(element).among.length === 1],
  ["link", isLink],
  ["any-link", isLink],
  ["open", (element) => has(element, "open")],
  ["checked", isChecked],
  ["default", isChecked],
  ["indeterminate", (element) => element.tagName === "progress" && !has(element, "value")],
  ["disabled", isDisabled],
  ["enabled", (element) => CONTROLS.includes(element.tagName) && !isDisabled(element)],
  ["required", (element) => isField(element) && has(element, "required")],
  ["optional", (element) => isField(element) && !has(element, "required")],
  ["read-write", isWritable],
  ["read-only", (element) => !isWritable(element)],
  ["placeholder-shown", (element) => isField(element) && has(element, "placeholder") && isBlank(element)],
  ["valid", (element) => isField(element) && !isMissing(element) && !isOutOfRange(element)],
  ["invalid", (element) => isField(element) && (isMissing(element) || isOutOfRange(element))],
  ["in-range", (element) => isField(element) && (has(element, "min") || has(element, "max")) && !isOutOfRange(element)],
  ["out-of-range", (element) => isField(element) && isOutOfRange(element)],
]);

function closest(element: Element | undefined, test: Test): Element | undefined {
  while (element && !test(element)) element = parentOf(element);
  return element;
}

export function ownLanguage(element: Element): string | undefined {
  return attribute(element, "lang") ?? attribute(element, "xml:lang");
}

/** Extended filtering (RFC 4647, 3.3.2). */
export function languageTest(tokens: Token[]): Test | undefined {
  const ranges = splitAtCommas(tokens);
  if (ranges.some((range) => range.length !== 1 || !["ident", "string"].includes(range[0].kind))) return undefined;
  const wanted = ranges.map(([range]) => range.text.toLowerCase().split("-"));
  return (element) => {
    const marked = closest(element, (each) => ownLanguage(each) !== undefined);
    const [primary, ...subtags] = (marked ? ownLanguage(marked)! : "").toLowerCase().split("-");
    return wanted.some(([first, ...rest]) => {
      let at = 0;
      return (first === primary || (first === "*" && primary !== "")) &&
        rest.every((subtag) => subtag === "*" || (at = subtags.indexOf(subtag, at) + 1) > 0);
    });
  };
}

/** What the element's own `dir` says; `auto` goes by the first letter within. */
export function ownDirection(element: Element): "ltr" | "rtl" | undefined {
  const dir = attribute(element, "dir")?.toLowerCase() ?? (element.tagName === "bdi" ? "auto" : undefined);
  if (dir !== "auto") return dir === "ltr" || dir === "rtl" ? dir : undefined;
  const letter = (attribute(element, "value") ?? textWithin(element)).match(/\p{L}/u)?.[0] ?? "";
  return /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(letter)
    ? "rtl"
    : "ltr";
}

export function directionTest(tokens: Token[]): Test | undefined {
  if (tokens.length !== 1 || tokens[0].kind !== "ident") return undefined;
  return (element) => {
    const marked = closest(element, (each) => ownDirection(each) !== undefined);
    return (marked ? ownDirection(marked) : "ltr") === tokens[0].lower;
  };
}

/** `An+B` (CSS Syntax 3, 6), as a test of a position that counts from 1. */
export function nthTest(tokens: Token[]): ((position: number) => boolean) | undefined {
  const written = serialise(tokens).toLowerCase();
  const text = written === "odd" ? "2n+1" : written === "even" ? "2n" : written;
  const found = text.match(/^(?:([+-]?)(\d*)n(?: ?([+-]) ?(\d+))?|([+-]?\d+))$/);
  if (!found) return undefined;
  const [, sign, digits, offsetSign = "", offset = "0", alone] = found;
  const step = alone ? 0 : Number(sign + (digits || "1"));
  const first = Number(alone ?? offsetSign + offset);
  return (position) => step ? (position - first) % step === 0 && (position - first) / step >= 0 : position === first;
}
