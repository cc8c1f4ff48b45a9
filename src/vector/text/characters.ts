// The characters of a `text` element, each with the place that its attributes give it (SVG 2, 11.5).
import { quote } from "../../base/failure.ts";
import { attribute, type Element, isElement, isText, SVG } from "../../model/element.ts";
import { type Context, measure } from "../context.ts";
import { lengthsFrom, numbersFrom } from "../values.ts";
import { noteText, type Span } from "./runs.ts";

export interface Character {
  text: string;
  span: Span;
  x?: number;
  y?: number;
  dx?: number;
  dy?: number;
  /** In radians. */
  rotate?: number;
}

const SPANS = ["tspan", "textPath", "a"];
const UNDRAWN = /^(title|desc|metadata|set|animate.*)$/;
const PLACES = ["x", "y", "dx", "dy"] as const;

export function charactersOf(element: Element, context: Context): Character[] {
  const characters: Character[] = [];
  const collapses = (span: Span): boolean => /^(normal|nowrap|pre-line)$/.test(span.context.inherited["white-space"]);

  function gather(span: Span): void {
    const first = characters.length;
    const { drawing } = span.context;
    for (const node of span.element.childNodes) {
      if (isText(node)) {
        for (const text of noteText(node.value.replace(/[\t\n\r]/g, " "), span.context)) {
          if (text !== " " || !collapses(span) || (characters.at(-1)?.text ?? " ") !== " ") {
            characters.push({ text, span });
          }
        }
      } else if (!isElement(node) || node.namespaceURI !== SVG || UNDRAWN.test(node.tagName)) continue;
      else if (!SPANS.includes(node.tagName)) drawing.warn(node, `<${node.tagName}> within text is not drawn`);
      else {
        const inner = { ...span.context, ...drawing.styleUnder(node, span.context) };
        if (inner.own.display !== "none") gather({ element: node, context: inner, parent: span });
      }
    }
    if (span.element.tagName !== "textPath") place(characters.slice(first), span);
  }

  gather({ element, context });
  const last = characters.at(-1);
  if (last?.text === " " && collapses(last.span)) characters.pop();
  return characters;
}

/** The spans within have been placed already, and theirs come first. */
function place(characters: Character[], { element, context }: Span): void {
  for (const name of PLACES) {
    const text = attribute(element, name);
    const lengths = lengthsFrom(text, context.inherited["font-size"]);
    if (!lengths) context.drawing.warn(element, `${name}: ${quote(text)} is not supported`);
    for (const [at, length] of lengths?.slice(0, characters.length).entries() ?? []) {
      characters[at][name] ??= measure(length, name.endsWith("x") ? "x" : "y", context.viewport);
    }
  }
  const angles = numbersFrom(attribute(element, "rotate"));
  if (angles.length === 0) return;
  for (const [at, character] of characters.entries()) {
    character.rotate ??= (angles[at] ?? angles.at(-1)) * Math.PI / 180;
  }
}
