// Code that names its language: a formula, a chart, or text to colour.
import {
  addClass,
  attribute,
  createElement,
  type Element,
  forEachElement,
  isElement,
  isText,
  parentOf,
  setAttribute,
  setChildren,
  type Text,
} from "../model/element.ts";

export interface CodeBlocks {
  /** The `img` elements that stand for formulas and for charts, with their sources. */
  formulas: Map<Element, string>;
  charts: Map<Element, string>;
  /** Other blocks, with their languages. */
  listings: Map<Element, string>;
}

/** Puts pictures in the place of formulas and charts. They are drawn later. */
export function takeCodeBlocks(root: Element): CodeBlocks {
  const found: CodeBlocks = { formulas: new Map(), charts: new Map(), listings: new Map() };
  forEachElement(root, (code) => {
    if (code.tagName !== "code") return;
    const language = attribute(code, "class")?.match(/(?:^|\s)language-(\S+)/)?.[1].toLowerCase();
    // What an author has marked up already stays so.
    if (!language || code.childNodes.some(isElement)) return;
    const parent = parentOf(code)!;
    const pre = parent.tagName === "pre" ? parent : undefined;
    if (language === "math") {
      const tex = sourceOf(code, dataInTex).trim();
      found.formulas.set(formulaFor(code, pre, tex), tex);
    } else if (pre && /^vega-?lite$/.test(language)) found.charts.set(chartFor(code, pre), sourceOf(code, dataInJson));
    else if (pre) found.listings.set(code, language);
  });
  return found;
}

/** A template's data stays data: `escape` gets each value, with the template's text before it. */
function sourceOf(code: Element, escape: (value: string, before: string) => string): string {
  const { value, filled = [] }: Text = code.childNodes.find(isText) ?? { value: "" };
  let [source, done] = ["", 0];
  for (const [start, end] of filled) {
    source += value.slice(done, start);
    source += escape(value.slice(start, done = end), source);
  }
  return source + value.slice(done);
}

/** In ways that mean the same in a formula and in its `\text`. */
function dataInTex(value: string): string {
  return value.replace(
    /[\\{}$%&#_^~]/g,
    (char) => /[\\^~]/.test(char) ? `\\unicode{${char.charCodeAt(0)}}` : `\\${char}`,
  );
}

/** Within quotes a value is text. Elsewhere it is one whole JSON value, as the `json` filter prints. */
function dataInJson(value: string, before: string): string {
  if (before.replace(/\\./g, "").split('"').length % 2 === 0) return JSON.stringify(value).slice(1, -1);
  try {
    JSON.parse(value);
    return value;
  } catch {
    return JSON.stringify(value);
  }
}

function pictureFor(code: Element, attributes: Record<string, string>): Element {
  const line = Number(attribute(code, "data-line") ?? code.line);
  return { ...createElement("img", attributes), line, file: code.file };
}

function formulaFor(code: Element, pre: Element | undefined, tex: string): Element {
  const formula = pictureFor(code, { class: "pdf-formula", alt: tex, role: "math" });
  if (pre || attribute(code, "data-display") !== undefined) addClass(formula, "pdf-display");
  if (pre) {
    pre.tagName = "p";
    setChildren(pre, [formula]);
    addClass(pre, "pdf-equation");
  } else {
    code.tagName = "span";
    code.attrs = [];
    setChildren(code, [formula]);
  }
  return formula;
}

function chartFor(code: Element, pre: Element): Element {
  const caption = attribute(pre, "title");
  const chart = pictureFor(code, { class: "pdf-chart" });
  pre.tagName = "figure";
  setAttribute(pre, "title", undefined);
  setChildren(pre, caption ? [chart, createElement("figcaption", {}, [caption])] : [chart]);
  if (caption) addClass(pre, "pdf-captioned");
  return chart;
}
