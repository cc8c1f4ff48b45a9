import type { Element } from "../model/element.ts";
import type { FontStyle } from "../model/font.ts";
import type { Picture } from "../model/picture.ts";
import type { Color } from "../model/style.ts";

export interface SvgOptions {
  /** What messages call the file, and what its URLs are relative to. */
  name?: string;
  warn(message: string): void;
  /** The only way to another file. `url` is as written, and relative to `base`, a `name`, or else to the document. */
  read?(url: string, base: string | undefined): { path: string; bytes: Uint8Array };
  /** What an inline drawing inherits from the page: the computed style of its `svg` element. */
  style?: FontStyle & { color: Color };
}

/** An `svg` element of a page. It may refer to the page's other drawings. */
export declare function svgPicture(root: Element, options: SvgOptions): Picture;

export declare function readSvg(bytes: Uint8Array, options: SvgOptions): Picture;
