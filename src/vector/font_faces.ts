import { Failure } from "../base/failure.ts";
import { declarationsFrom } from "../css/svg_styles.ts";
import { forEachElement, textWithin } from "../model/element.ts";
import type { FontFace } from "../model/font.ts";
import type { Drawing } from "./drawing.ts";
import { familiesFrom, weightFrom } from "./font_values.ts";
import { urlFrom, wordsOf } from "./values.ts";

/** The `@font-face` rules of a file, with which some editors embed their fonts. A page's cascade has an inline drawing's. */
export function fontFacesOf(drawing: Drawing): FontFace[] {
  const faces: FontFace[] = [];
  forEachElement(drawing.root, (element) => {
    if (element.tagName !== "style" || drawing.isInline) return;
    for (const [, block] of textWithin(element).matchAll(/@font-face\s*\{([^{}]*)\}/gi)) {
      const descriptors = declarationsFrom(block);
      const [family] = familiesFrom(descriptors.get("font-family") ?? "") ?? [];
      const urls = (descriptors.get("src")?.match(/url\([^)]*\)/gi) ?? []).flatMap((each) => urlFrom(each)?.[0] ?? []);
      const weights = wordsOf(descriptors.get("font-weight")).flatMap((word) => weightFrom(word, 400) ?? []);
      const read = (url: string): Uint8Array | undefined => {
        try {
          return drawing.read(url).bytes;
        } catch (error) {
          if (!(error instanceof Failure)) throw error;
          drawing.warn(element, `the font for ${family} is not used: ${error.message}`);
        }
      };
      if (!family || urls.length === 0) continue;
      faces.push({
        family,
        weight: weights.length ? [weights[0], weights.at(-1)!] : undefined,
        italic: /italic|oblique/.test(descriptors.get("font-style") ?? ""),
        features: "",
        sources: urls.map((url) => ({ name: /^data:/i.test(url) ? `in ${drawing.name}` : url, read: () => read(url) })),
      });
    }
  });
  return faces;
}
