// What lines are made of.
import type { Inline, InlineBox, LinesBox } from "../../model/box_tree.ts";
import { isAbsolute, isFloated, type Style } from "../../model/computed_style.ts";
import type { Glyph, Piece } from "../../model/font.ts";
import { across, type Frame, frameOf } from "../sizing.ts";

/** The box that an atom lies in: an inline box, or at last the block itself. */
export interface Nest {
  box: InlineBox | LinesBox;
  style: Style;
  frame: Frame;
  parent: Nest | undefined;
}

/** A shaped word or part of one, blank space, an edge of an inline box, or a whole box. */
export interface Atom {
  kind: "word" | "space" | "tab" | "leader" | "open" | "close" | "atomic" | "float" | "out" | "break";
  source: Inline;
  /** An edge lies in its own box. */
  nest: Nest;
  text: string;
  /** The font of text. */
  piece: Piece | undefined;
  glyphs: Glyph[] | undefined;
  width: number;
  /** The bidi level, and the direction of the paragraph. */
  level: number;
  rightToLeft: boolean;
  /** Whether a line may end after it, and whether a hyphen shows then. */
  breaks: boolean;
  hyphenates: boolean;
  /** Whether its first glyph, and its last, hold the room between an ideograph and Western text. */
  autospaceBefore?: boolean;
  autospaceAfter?: boolean;
}

/** Of capitals that stand in for small ones. */
const SMALL_CAPS = 0.7;

export function newAtom(kind: Atom["kind"], source: Inline, nest: Nest): Atom {
  return {
    kind,
    source,
    nest,
    text: "",
    piece: undefined,
    glyphs: undefined,
    width: 0,
    level: 0,
    rightToLeft: false,
    breaks: false,
    hyphenates: false,
  };
}

export function sizeOf({ nest, piece }: Atom): number {
  return piece?.imitatesSmallCaps ? SMALL_CAPS * nest.style.fontSize : nest.style.fontSize;
}

/** Gives an atom its text, and so its glyphs and its width. */
export function shape(atom: Atom, text: string): Atom {
  const { font, level, features, imitatesSmallCaps } = atom.piece!;
  const { letterSpacing, wordSpacing } = atom.nest.style;
  atom.text = imitatesSmallCaps ? text.toUpperCase() : text;
  const { width, glyphs } = font.shape(atom.text, level % 2 === 1, features);
  atom.glyphs = glyphs;
  atom.width = width * sizeOf(atom) / 1000 + letterSpacing * (glyphs ?? atom.text).length;
  if (text.charCodeAt(0) === 0x20) atom.width += wordSpacing * text.length;
  return atom;
}

/** Other text in the same font. */
export function reshaped(atom: Atom, text: string): Atom {
  return shape({ ...atom, autospaceBefore: false, autospaceAfter: false }, text);
}

/** In ems: four characters of a monospaced font. */
const HOUSE_TAB = 2.4;

/** CSS Text 3, 4.1.2. A tab's own width is that of a space. */
export function tabWidth({ nest: { style }, width }: Atom, x: number): number {
  const { tabSize, house, fontSize } = style;
  const stop = house ? HOUSE_TAB * fontSize : typeof tabSize === "number" ? tabSize : tabSize.spaces * width;
  return stop > 0 ? (Math.floor((x + (house ? 0.1 * stop : width / 2)) / stop) + 1) * stop - x : 0;
}

export function collapses({ whiteSpaceCollapse }: Style): boolean {
  return whiteSpaceCollapse === "collapse" || whiteSpaceCollapse === "preserve-breaks";
}

/** Whether it takes no room at the end of a line. */
export function hangs({ kind, nest: { style } }: Atom): boolean {
  return (kind === "space" || kind === "tab") && (collapses(style) || style.textWrapMode === "wrap");
}

/** Whether it gives its line a height (CSS 2.1, 9.4.2). */
export function isContent({ kind, nest }: Atom): boolean {
  if (kind === "open" || kind === "close") return hasFrame(nest.frame);
  return kind === "space" ? !collapses(nest.style) : kind !== "float" && kind !== "out";
}

/** Whether a box has any line with a height. */
export function hasLines({ children }: LinesBox | InlineBox): boolean {
  return children.some((child) => {
    if (child.kind === "text") return collapses(child.style) ? /[^ ]/.test(child.text) : child.text !== "";
    if (child.kind === "inline") return hasFrame(frameOf(child.style, 1)) || hasLines(child);
    if (child.kind === "reference" || child.kind === "leader" || child.kind === "break") return true;
    return child.kind !== "mark" && !isAbsolute(child.style) && !isFloated(child.style);
  });
}

function hasFrame({ width, margin }: Frame): boolean {
  return width > 0 || across(margin) !== 0;
}
