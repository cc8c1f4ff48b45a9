// MathJax, set up to turn TeX into SVG with no browser.
import { MathJaxNewcmFont } from "@mathjax/mathjax-newcm-font/js/svg.js";
import type { LiteElement } from "@mathjax/src/js/adaptors/lite/Element.js";
import { liteAdaptor } from "@mathjax/src/js/adaptors/liteAdaptor.js";
import { HTMLHandler } from "@mathjax/src/js/handlers/html/HTMLHandler.js";
import { TeX } from "@mathjax/src/js/input/tex.js";
import { NoTags, TagsFactory } from "@mathjax/src/js/input/tex/Tags.js";
import "@mathjax/src/js/input/tex/ams/AmsConfiguration.js";
import "@mathjax/src/js/input/tex/amscd/AmsCdConfiguration.js";
import "@mathjax/src/js/input/tex/boldsymbol/BoldsymbolConfiguration.js";
import "@mathjax/src/js/input/tex/braket/BraketConfiguration.js";
import "@mathjax/src/js/input/tex/cancel/CancelConfiguration.js";
import "@mathjax/src/js/input/tex/cases/CasesConfiguration.js";
import "@mathjax/src/js/input/tex/color/ColorConfiguration.js";
import "@mathjax/src/js/input/tex/gensymb/GensymbConfiguration.js";
import "@mathjax/src/js/input/tex/mathtools/MathtoolsConfiguration.js";
import "@mathjax/src/js/input/tex/newcommand/NewcommandConfiguration.js";
import "@mathjax/src/js/input/tex/textcomp/TextcompConfiguration.js";
import "@mathjax/src/js/input/tex/textmacros/TextMacrosConfiguration.js";
import "@mathjax/src/js/input/tex/unicode/UnicodeConfiguration.js";
import "@mathjax/src/js/input/tex/upgreek/UpgreekConfiguration.js";
import { mathjax } from "@mathjax/src/js/mathjax.js";
import { SVG } from "@mathjax/src/js/output/svg.js";
import { Failure } from "../../base/failure.ts";
import { basename } from "../../base/path.ts";

const PACKAGES =
  "base ams amscd boldsymbol braket cancel cases color gensymb mathtools newcommand textcomp textmacros unicode upgreek";

/** The parts of the font that are shipped. A character in any other is set as text, in the document's fonts. */
const FONT_PARTS: Record<string, () => Promise<unknown>> = {
  "accents": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/accents.js"),
  "arrows": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/arrows.js"),
  "calligraphic": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/calligraphic.js"),
  "cyrillic": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/cyrillic.js"),
  "double-struck": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/double-struck.js"),
  "fraktur": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/fraktur.js"),
  "latin": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/latin.js"),
  "latin-b": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/latin-b.js"),
  "latin-i": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/latin-i.js"),
  "marrows": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/marrows.js"),
  "math": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/math.js"),
  "monospace": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/monospace.js"),
  "mshapes": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/mshapes.js"),
  "sans-serif": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/sans-serif.js"),
  "script": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/script.js"),
  "shapes": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/shapes.js"),
  "symbols": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/symbols.js"),
  "variants": () => import("@mathjax/mathjax-newcm-font/js/svg/dynamic/variants.js"),
};

/** In pixels: the size at which formulas are set, and their font's x-height. */
export const EM = 16;
export const EX = 0.442 * EM;

mathjax.asyncLoad = async (file: string): Promise<void> => {
  const part = basename(file, ".js");
  if (FONT_PARTS[part]) await FONT_PARTS[part]();
  else MathJaxNewcmFont.dynamicSetup("", part, {});
};

/** Gives a formula's `svg` element. Macros and labels last from one formula to the next. */
export type Converter = (tex: string, display: boolean) => Promise<LiteElement>;

export function texConverter(): Converter {
  const input = new TeX({
    packages: PACKAGES.split(" "),
    formatError(_: unknown, { message }: { message: string }): never {
      throw new Failure(message);
    },
  });
  // For each input, mathtools enters a class in a global table, where it would keep the whole converter alive.
  TagsFactory.add(input.parseOptions.options.tags, NoTags);
  const output = new SVG({ fontData: MathJaxNewcmFont, fontCache: "none", linebreaks: { inline: false } });
  const document = new HTMLHandler(liteAdaptor({ fontSize: EM })).create("", { InputJax: input, OutputJax: output });
  return async (tex, display) => {
    const container = await document.convertPromise(tex, { display, em: EM, ex: EX }) as LiteElement;
    if (input.parseOptions.tags.redo) throw new Failure("it refers to a \\label that no formula before it has");
    return container.children[0] as LiteElement;
  };
}
