import type { MarginBoxName, PageKind } from "../model/box_tree.ts";
import type { Style } from "../model/computed_style.ts";
import type { Element } from "../model/element.ts";
import type { FontFace, Typesetter } from "../model/font.ts";
import type { Picture } from "../model/picture.ts";

/**
 * The only way to a file. `url` is as written, and may be a `data:` URL. It is relative to `base`, the `path` of a
 * sheet, or else to the document. A `Failure` from either becomes a warning that says where the URL stands.
 */
export interface Loader {
  read(url: string, base: string | undefined): { path: string; bytes: Uint8Array };
  picture(url: string, base: string | undefined): Picture | undefined;
}

export interface SheetSource {
  /** As warnings call it. */
  name: string;
  /** Its URLs are relative to the document. */
  content: string;
}

export interface CascadeOptions {
  /** Its `<style>` and `<link>` elements are read. */
  root: Element;
  /** As warnings call the document. */
  name?: string;
  /** False where the elements' lines are not those of the user's file, as in Markdown. */
  hasLines?: boolean;
  /** The text of a sheet that takes the place of the browser's. Only the rules that match are ever parsed. */
  defaults?: string;
  /** They come after the document's own. */
  sheets?: SheetSource[];
  loader: Loader;
  warn(message: string): void;
  /** What holds where no `@page` rule says otherwise, in points. */
  page: { width: number; height: number; margins: { top: number; right: number; bottom: number; left: number } };
  /** What the root element inherits. */
  base?: Partial<Style>;
  /** Custom properties that the root element inherits, as in `{ "--accent": "#1f4e79" }`. */
  variables?: Record<string, string>;
}

export type PseudoElement =
  | "before"
  | "after"
  | "marker"
  | "first-letter"
  | "first-line"
  | "placeholder"
  | "footnote-call"
  | "footnote-marker";

export interface PageStyles {
  /** Its `size` is a width and a height, and its margins are numbers. */
  style: Style;
  /** Of `@footnote`. */
  notes: Style;
  /** Those whose `content` is a list, with their default alignments. */
  marginBoxes: Partial<Record<MarginBoxName, Style>>;
}

/** An `@counter-style` rule, with only the descriptors that it gives. */
export interface CounterStyleRule {
  system: "cyclic" | "numeric" | "alphabetic" | "symbolic" | "additive" | "fixed" | "extends";
  /** Of a fixed system. */
  first?: number;
  extends?: string;
  symbols?: string[];
  additiveSymbols?: [weight: number, symbol: string][];
  negative?: [before: string, after: string];
  prefix?: string;
  suffix?: string;
  range?: [least: number, most: number][];
  pad?: [length: number, symbol: string];
  fallback?: string;
}

export interface Cascade {
  /** The parent style of the root element, which must be styled first. */
  initial: Style;
  /** Call it before styling. Otherwise `ex`, `ch`, `cap` and `lh` go by the built-in fonts, even under `@font-face`. */
  measureWith(typesetter: Typesetter): void;
  /**
   * `parent` is the parent element's style, even under `display: contents`. Elements that match the same rules under
   * the same parent style get the same object.
   */
  styleOf(element: Element, parent: Style): Style;
  /**
   * `parent` is the style that it inherits from. Undefined where no rule matches, and for `::before` and `::after`
   * without content. `::marker`, `::placeholder` and the two of footnotes always have a style.
   */
  pseudoStyleOf(element: Element, pseudo: PseudoElement, parent: Style): Style | undefined;
  /** Kinds that match the same rules get the same object. `root` is the root element's style. */
  pageStyles(kind: PageKind, root: Style): PageStyles;
  hasPageRules: boolean;
  fontFaces: FontFace[];
  counterStyles: Map<string, CounterStyleRule>;
  /** Whether any sheet or `style` attribute could name a picture, so that the readers of pictures are needed. */
  namesFiles: boolean;
  /** Leaves its styles to the next document with the same sheets. Neither it nor they may be used afterwards. */
  release(): void;
}
