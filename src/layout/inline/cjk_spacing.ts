// Chinese and Japanese spacing (CSS Text 4, `text-autospace` and `text-spacing-trim`; JLREQ 3.1 and 3.2.6). The room
// goes into the glyphs' own widths, so that no reader takes it for a space between words.
import { pathBounds } from "../../model/bounds.ts";
import type { Font, Glyph } from "../../model/font.ts";
import { type Atom, sizeOf } from "./atoms.ts";

type Side = "left" | "right";

export const HAS_CJK = /[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60]/;
const IDEOGRAPH = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]/u;
const WESTERN = /^(?![\uff00-\uffef])[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d]/u;
const BLANK_SIDE = { left: /^[‘“〈《「『【〔〖〘（［｛]/, right: /^[’”〉》」』】〕〗〙）］｝、。，．：；！？]/ };
/** In thousandths of an em. */
const [QUARTER, HALF, FULL] = [250, 500, 1000];

const blankHalves = new WeakMap<Font, Map<number, boolean>>();

/** Fonts differ: a comma is at the left of its square in Japanese, and in the middle in Traditional Chinese. */
function hasBlankHalf(font: Font, { id, advance, text }: Glyph, side: Side): boolean {
  if (advance < FULL || !BLANK_SIDE[side].test(text) || !font.outline) return false;
  const known = blankHalves.get(font) ?? blankHalves.set(font, new Map()).get(font)!;
  if (!known.has(id)) {
    const { left, right } = pathBounds(font.outline(id));
    known.set(id, side === "left" ? left >= HALF : right <= HALF);
  }
  return known.get(id)!;
}

/** Adds room on one side of a glyph, or takes it away. */
function widen(atom: Atom, at: number, side: Side, room: number): void {
  const glyph = atom.glyphs!.at(at)!;
  const parts = (glyph.parts ?? [{ id: glyph.id, x: 0, y: 0 }]).map((part) =>
    side === "left" ? { ...part, x: part.x + room } : part
  );
  atom.glyphs = atom.glyphs!.with(at, { ...glyph, advance: glyph.advance + room, parts });
  atom.width += room * sizeOf(atom) / FULL;
}

/** Spaces the atoms from `first` on, which are one paragraph's. */
export function spaceCjk(atoms: Atom[], first: number): void {
  let before: Atom | undefined;
  for (const atom of atoms.slice(first)) {
    if (atom.kind === "open" || atom.kind === "close") continue;
    const isText = atom.kind === "word" && atom.level === 0 && !!atom.glyphs?.length;
    for (let at = before ? 0 : 1; isText && at < atom.glyphs!.length; at++) {
      spacePair(at ? atom : before!, at - 1, atom, at);
    }
    before = isText ? atom : undefined;
  }
}

function spacePair(one: Atom, oneAt: number, other: Atom, otherAt: number): void {
  const [left, right] = [one.glyphs!.at(oneAt)!, other.glyphs![otherAt]];
  const [leftStyle, rightStyle] = [one.nest.style, other.nest.style];
  if (IDEOGRAPH.test(left.text) && WESTERN.test(right.text)) {
    if (leftStyle.textAutospace !== "normal") return;
    widen(one, oneAt, "right", QUARTER);
    if (oneAt < 0) one.autospaceAfter = true;
  } else if (WESTERN.test(left.text) && IDEOGRAPH.test(right.text)) {
    if (rightStyle.textAutospace !== "normal") return;
    widen(other, otherAt, "left", QUARTER);
    if (otherAt === 0) other.autospaceBefore = true;
  } else if (leftStyle.textSpacingTrim !== "space-all" && rightStyle.textSpacingTrim !== "space-all") {
    // Between two marks one blank half is enough.
    const isMark = ({ text }: Glyph): boolean =>
      BLANK_SIDE.left.test(text) || BLANK_SIDE.right.test(text) || text === "・";
    if (!isMark(left) || !isMark(right)) return;
    if (hasBlankHalf(other.piece!.font, right, "left")) widen(other, otherAt, "left", -HALF);
    else if (hasBlankHalf(one.piece!.font, left, "right")) widen(one, oneAt, "right", -HALF);
  }
}

/** An atom as it stands at one end of a line. */
export function atEdge(atom: Atom, side: Side): Atom {
  if (atom.kind !== "word" || !atom.glyphs?.length || atom.level) return atom;
  const [at, isSpaced] = side === "left" ? [0, atom.autospaceBefore] : [-1, atom.autospaceAfter];
  const { textSpacingTrim: trim, textAlign } = atom.nest.style;
  // At a ragged edge there is nothing to line up with.
  const trims = side === "left" ? /^trim/.test(trim) : trim === "trim-both" && !/^(start|left)$/.test(textAlign);
  if (!isSpaced && !(trims && hasBlankHalf(atom.piece!.font, atom.glyphs.at(at)!, side))) return atom;
  const own = { ...atom };
  widen(own, at, side, isSpaced ? -QUARTER : -HALF);
  return own;
}
