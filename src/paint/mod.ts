// Fragments to items, in the order of CSS 2.1, appendix E.
import type { Style } from "../model/computed_style.ts";
import type { Typesetter } from "../model/font.ts";
import type { BoxFragment } from "../model/fragment.ts";
import type { Item, Page, Rect } from "../model/frame.ts";

/** `root` is placed in page coordinates. `page` is the page area, against which fixed backgrounds are placed. */
export declare function paint(root: BoxFragment, typesetter: Typesetter, options?: { page?: Rect }): Item[];

/** What lies under a page's content: its own background and border, the canvas, and its marks. */
export declare function paintPage(
  page: Page,
  style: Style,
  canvas: Style | undefined,
  rootBox: Rect,
  typesetter: Typesetter,
): Item[];

/** Loads what only some styles need. It is awaited before any of them is painted. */
export declare function loadPainters(styles: Iterable<Style>): Promise<void>;
