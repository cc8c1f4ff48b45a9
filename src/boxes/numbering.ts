// Numbers for headings, figures, tables and equations.
import type { Numbers } from "../model/draft.ts";
import {
  attribute,
  childElements,
  createElement,
  type Element,
  forEachElement,
  setChildren,
} from "../model/element.ts";
import type { Anchors } from "./anchors.ts";
import { hasClass } from "./house/spacing.ts";
import { levelOf } from "./sections.ts";
import { wordFor } from "./words.ts";

const CAPTIONS = { figure: "figcaption", table: "caption" };

export interface Numbered {
  sections: Element[];
  /** The TeX of each formula, to which a number is added. */
  formulas: Map<Element, string>;
  language: string | undefined;
}

/** Goes on from `earlier`, which it leaves as it is. */
export function numberParts(
  body: Element,
  { sections, formulas, language }: Numbered,
  { names }: Anchors,
  earlier: Numbers | undefined,
): Numbers {
  const numbers: Numbers = structuredClone(earlier) ??
    { headings: [], figure: 0, table: 0, equation: 0, byAnchor: new Map() };
  const note = (element: Element, number: string): void => {
    if (names.has(element)) numbers.byAnchor.set(names.get(element)!, number);
  };

  const counted = sections.filter((heading) => !hasClass(heading, "unnumbered"));
  if (counted.length > 0) numbers.top ??= counted.reduce((least, heading) => Math.min(least, levelOf(heading)), 6);
  for (const heading of counted) {
    const depth = levelOf(heading) - numbers.top!;
    if (depth < 0) continue;
    numbers.headings = Array.from({ length: depth + 1 }, (_, at) => (numbers.headings[at] ?? 0) + Number(at === depth));
    const number = numbers.headings.join(".");
    note(heading, number);
    prefix(heading, number);
  }

  forEachElement(body, (element) => {
    const { tagName: name } = element;
    if (element.attrs.length && (hasClass(element, "unnumbered") || attribute(element, "hidden") !== undefined)) return;
    if (name === "figure" || name === "table") {
      const [caption] = childElements(element, CAPTIONS[name]);
      if (!caption) return;
      const number = String(++numbers[name]);
      // In Markdown the name is the picture's, within the figure.
      forEachElement(element, (inner) => (inner === element || inner.tagName === "img") && note(inner, number));
      prefix(caption, `${[wordFor(name, language), number].filter(Boolean).join(" ")}.`);
    } else if (name === "p" && names.has(element) && hasClass(element, "pdf-equation")) {
      const [formula] = childElements(element);
      const tex = formulas.get(formula);
      if (tex === undefined) return;
      const own = tex.match(/\\tag\*?\{([^{}]*)\}/)?.[1];
      if (own === undefined) formulas.set(formula, `${tex}\n\\tag{${++numbers.equation}}`);
      note(element, own ?? String(numbers.equation));
    }
  });
  return numbers;
}

function prefix(element: Element, text: string): void {
  setChildren(element, [createElement("span", { class: "pdf-number" }, [`${text} `]), ...element.childNodes]);
}
