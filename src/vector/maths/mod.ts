import type { LiteElement } from "@mathjax/src/js/adaptors/lite/Element.js";
import { Failure, messageOf, quote } from "../../base/failure.ts";
import { createElement, type Element, SVG } from "../../model/element.ts";
import type { Picture } from "../../model/picture.ts";
import { type SvgOptions, svgPicture } from "../mod.ts";
import { EM, EX, texConverter } from "./tex.ts";

/** A formula takes its size and its colour from the text around it. */
export type Formula = (options: SvgOptions & Required<Pick<SvgOptions, "style">>) => Picture;

/** In the font's units: what MathJax's own style sheet gives the lines of an array. */
const RULE = { "stroke-width": "70", fill: "none" };

/** Sets one document's formulas. `room` is the width that one with a number fills. */
export function formulaSetter(room: number): (tex: string, display: boolean) => Promise<Formula> {
  const convert = texConverter();
  return async (tex, display) => {
    const svg = await convert(tex, display).catch((error) => {
      const cause = error instanceof RangeError ? "it is nested too deeply" : messageOf(error);
      throw new Failure(
        `the formula ${quote(tex).replaceAll("\\\\", "\\")} cannot be set: ${cause}`,
        "write \\$ for a dollar sign in text",
      );
    });
    const { viewBox, style = "", ...sides } = svg.attributes;
    const ems = (length = "0"): number => parseFloat(length) * EX / EM;
    const declared = (name: string): number => ems(style.match(`${name}: *(-?[\\d.]+)`)?.[1]);
    const [height, descent] = [ems(sides.height), -declared("vertical-align")];
    const parts = svg.children.map((child) => elementOf(child as LiteElement));
    return (options) => {
      const size = options.style.fontSize;
      const width = viewBox ? ems(sides.width) : Math.max(room / size, declared("min-width"));
      const frame = { viewBox: viewBox ?? `0 0 ${width * EM} ${height * EM}`, overflow: "visible" };
      const picture = svgPicture(createElement("svg", frame, parts, SVG), options);
      const ratio = width && height ? width / height : undefined;
      return { ...picture, width: width * size, height: height * size, ratio, descent: descent * size };
    };
  };
}

function elementOf({ kind, attributes, children }: LiteElement): Element {
  const isRule = "data-line" in attributes || "data-frame" in attributes;
  const own = {
    ...isRule && RULE,
    ...isRule && /dashed|dotted/.test(attributes.class) && { "stroke-dasharray": "140" },
    ...("data-table" in attributes || "data-labels" in attributes) && { overflow: "visible" },
    ...Object.fromEntries(Object.entries(attributes).map(([name, value]) => [name, String(value)])),
  };
  const content = children.map((child) => "value" in child ? child.value : elementOf(child));
  // A reference to another formula is a link, which a picture cannot hold.
  return createElement(kind === "a" ? "g" : kind, own, content, SVG);
}
