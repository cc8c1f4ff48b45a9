// CSS for SVG, whose properties vector/ reads for itself.
import type { Element } from "../model/element.ts";
import type { Color } from "../model/style.ts";

/** Any colour of CSS Color 4. */
export declare function colorFrom(text: string, currentColor?: Color): Color | undefined;

/** Names in lower case, and values as text without comments or `!important`. */
export declare function declarationsFrom(text: string): Map<string, string>;

/**
 * Reads the `<style>` elements within `root`, and gives what they and its `style` attribute declare for an element,
 * cascaded, as text, with `var()` substituted. For an inline drawing that a cascade has opened, the page's sheets apply too.
 */
export declare function openSvgSheets(
  root: Element,
  warn?: (message: string) => void,
): (element: Element) => Map<string, string>;
