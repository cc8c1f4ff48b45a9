// What a document may ask for, which the cascade accepts and no box can give.
import type { Style } from "../model/computed_style.ts";
import { attribute, type Element, forEachElement } from "../model/element.ts";

export function warnOfScripts(root: Element, warn: (message: string) => void): void {
  forEachElement(root, (element) => {
    if (element.tagName === "script" && /^(|module|.*(java|ecma)script)$/i.test(attribute(element, "type") ?? "")) {
      warn("scripts are not run, so what they would add or style is missing");
    }
  });
}

/** `styles` are those of elements and pseudo-elements. */
export function warnOfStyles(styles: Iterable<Style>, warn: (message: string) => void): void {
  for (const { counterReset, counterIncrement, counterSet, content, listStyleImage } of styles) {
    if ([counterReset, counterIncrement, counterSet].some((changes) => changes.some(([name]) => name === "page"))) {
      warn("an element cannot change the page counter; do that in an @page rule");
    }
    const images = typeof content === "string"
      ? []
      : content.map((part) => part.kind === "image" ? part.image : undefined);
    if ([...images, listStyleImage].some((image) => image && image.kind !== "url")) {
      warn("a gradient in content or list-style-image is left out; use it as a background");
    }
  }
}
