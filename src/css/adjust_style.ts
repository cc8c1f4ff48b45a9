// The rules by which one property's computed value depends on another's.
import { type Display, INHERITED, isAbsolute, type Overflow, type Style } from "../model/computed_style.ts";
import { CURRENT_COLOR, extrasOf, type Key, LINES, type OpenStyle } from "./extras.ts";
import { FEATURE_KEYS } from "./properties/fonts.ts";

/** Browsers take `medium` for 13 pixels in the generic fixed-width font alone. */
const MEDIUM_MONOSPACE = 9.75;
const COLOR_KEYS = ["backgroundColor" as const, ...LINES.map(([, , color]) => color)];

export function adjustFontSize(style: OpenStyle, parent: Style): void {
  const isMonospace = ({ fontFamily }: Style): boolean => fontFamily.length === 1 && fontFamily[0] === "monospace";
  const { fontScale } = extrasOf(style);
  if (!fontScale || style.house || !(isMonospace(style) || isMonospace(parent))) return;
  style.fontSize = fontScale * (isMonospace(style) ? MEDIUM_MONOSPACE : INHERITED.fontSize);
}

export function adjustStyle(style: OpenStyle, parent: Style, isRoot: boolean, isDeclared: (key: Key) => boolean): void {
  const extras = extrasOf(style);
  adjustDisplay(style, parent, isRoot);
  adjustDecorations(style);
  // Items that may stand side by side share their container's page, as in Chromium and WeasyPrint.
  if (parent.display.endsWith("flex") && parent.flexDirection.startsWith("row")) style.page = parent.page;
  for (const [width, line] of LINES) if (style[line] === "none" || style[line] === "hidden") style[width] = 0;
  const currentColors = extras.currentColors = COLOR_KEYS.filter((key) => style[key] === CURRENT_COLOR);
  for (const key of currentColors) style[key] = style.color;
  // Nothing scrolls, so a sticky box stays where it is.
  if (extras.isSticky) {
    style.top =
      style.right =
      style.bottom =
      style.left =
        "auto";
  }
  if (scrolls(style.overflowX) !== scrolls(style.overflowY)) {
    style.overflowX = scrolling(style.overflowX);
    style.overflowY = scrolling(style.overflowY);
  }
  if (style.blockAlign && style.display.endsWith("table") && !isDeclared("blockAlign")) {
    style.blockAlign = undefined;
    style.textAlign = "start";
  }
  const transform = [...extras.translate, ...extras.rotate, ...extras.scale, ...extras.transformList];
  if (transform.length) style.transform = transform;
  if (FEATURE_KEYS.some(isDeclared)) style.fontFeatures = FEATURE_KEYS.map((key) => extras[key]).filter(Boolean).join();
  if (isDeclared("ownWordBreak") || isDeclared("ownOverflowWrap")) {
    const { ownWordBreak, ownOverflowWrap } = extras;
    style.wordBreak = ownWordBreak === "break-word" ? "normal" : ownWordBreak;
    style.overflowWrap = ownWordBreak === "break-word" ? "anywhere" : ownOverflowWrap;
  }
}

/** CSS 2.1, 9.7 and CSS Display 3, 2.7. */
function adjustDisplay(style: OpenStyle, parent: Style, isRoot: boolean): void {
  const isItem = parent.display === "contents" ? extrasOf(parent).holdsItems : /flex|grid/.test(parent.display);
  if (style.display === "contents" && !isRoot) {
    extrasOf(style).holdsItems = isItem;
    return;
  }
  if (isAbsolute(style)) {
    style.float = "none";
    style.wasInline = !isItem && style.display.startsWith("inline");
  } else if (isItem && style.float !== "footnote") style.float = "none";
  if (isRoot || isItem || isAbsolute(style) || style.float !== "none") style.display = blockified(style.display);
}

function blockified(display: Display): Display {
  if (display === "inline" || display === "contents" || display.startsWith("table-")) return "block";
  return display.replace(/^inline-/, "") as Display;
}

/** CSS Text Decoration 3, 2.1: lines reach no box out of flow, no atomic inline and no outside marker. */
function adjustDecorations(style: OpenStyle): void {
  const { textDecorationLine, textDecorationStyle, textDecorationColor, textDecorationThickness } = extrasOf(style);
  const isApart = isAbsolute(style) || style.float !== "none" || style.display.startsWith("inline-") ||
    (extrasOf(style).isMarker && style.listStylePosition === "outside");
  if (isApart) style.decorations = INHERITED.decorations;
  if (!textDecorationLine.length || style.display === "contents") return;
  const color = textDecorationColor === CURRENT_COLOR ? style.color : textDecorationColor;
  const own = textDecorationLine.map((line) => ({
    line,
    style: textDecorationStyle,
    color,
    thickness: textDecorationThickness,
  }));
  style.decorations = [...style.decorations, ...own];
}

function scrolls(overflow: Overflow): boolean {
  return overflow !== "visible" && overflow !== "clip";
}

/** CSS Overflow 3, 3.1. */
function scrolling(overflow: Overflow): Overflow {
  return overflow === "visible" ? "auto" : overflow === "clip" ? "hidden" : overflow;
}
