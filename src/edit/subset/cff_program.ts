import { dataView } from "../../base/bytes.ts";
import { accentedPart } from "./accents.ts";
import { type CffFont, type CffGlyph, readCff, writeCff } from "./cff_font.ts";
import { smallNumber } from "./cff_syntax.ts";
import { type Bar, callGuard, type FontFile, type FontProgram, slotsFor, words } from "./font_program.ts";

// Operators of Type 2 charstrings (Adobe Technical Note 5177).
const [HLINETO, CALL, RETURN, ESCAPE, END, RMOVETO, SHORT, CALL_GLOBAL, FIXED] = [6, 10, 11, 12, 14, 21, 28, 29, 255];
const [STEMS, MASKS, DIVIDE] = [[1, 3, 18, 23], [19, 20], 12];

const FONT_MATRIX = 1207;
const STANDARD_STRINGS = 391;

/** Adds the subroutines that a glyph calls to `called`, and gives the codes of its parts if it is an accented letter. */
function follow(font: CffFont, glyph: CffGlyph, called: Set<Uint8Array>, guard: (depth: number) => void): number[] {
  const stack: number[] = [];
  let stems = 0;

  /** Whether the glyph has ended. */
  function run(code: Uint8Array, depth: number): boolean {
    guard(depth);
    for (let at = 0; at < code.length;) {
      const first = code[at++];
      if (first === SHORT || first === FIXED) {
        stack.push(dataView(code).getInt16(at));
        at += first === SHORT ? 2 : 4;
      } else if (first >= 32) {
        const [value, length] = smallNumber(code, at - 1);
        stack.push(value);
        at += length - 1;
      } else if (first === CALL || first === CALL_GLOBAL) {
        const { subroutines } = first === CALL ? font.subfonts[glyph.subfont] : font;
        const bias = subroutines.length < 1240 ? 107 : subroutines.length < 33900 ? 1131 : 32768;
        const subroutine = subroutines[stack.pop()! + bias];
        if (!subroutine) throw new RangeError("a glyph calls a subroutine that is missing");
        called.add(subroutine);
        if (run(subroutine, depth + 1)) return true;
      } else if (first === RETURN || first === END) return first === END;
      else if (first === ESCAPE && code[at++] === DIVIDE) stack.pop();
      else {
        if (STEMS.includes(first) || MASKS.includes(first)) stems += stack.length >> 1;
        if (MASKS.includes(first)) at += stems + 7 >> 3;
        stack.length = 0;
      }
    }
    return false;
  }

  return run(glyph.outline, 0) && stack.length >= 4 ? stack.slice(-2) : [];
}

/** The glyphs with those that they need, and the subroutines of them all. */
function needs(font: CffFont, glyphs: ReadonlySet<number>): { kept: Set<number>; called: Set<Uint8Array> } {
  const kept = new Set([0, ...glyphs]), called = new Set<Uint8Array>(), guard = callGuard();
  for (const glyph of kept) {
    for (const code of follow(font, font.glyphs[glyph], called, guard)) {
      kept.add(Math.max(0, font.glyphs.findIndex(({ id }) => id === accentedPart(code).id)));
    }
  }
  return { kept, called };
}

function barOutline({ right, bottom, top }: Bar): Uint8Array {
  const numbers = (...values: number[]): number[] => values.flatMap((value) => [SHORT, ...words([value])]);
  return Uint8Array.of(...numbers(0, bottom), RMOVETO, ...numbers(right, top - bottom, -right), HLINETO, END);
}

function narrowed(font: CffFont, glyphs: ReadonlySet<number>, keepsIds: boolean): CffFont {
  const { kept, called } = needs(font, glyphs);
  const emptied = (subroutines: Uint8Array[]): Uint8Array[] =>
    subroutines.map((each) => called.has(each) ? each : Uint8Array.of(RETURN));
  const ids = new Set(kept.values().map((glyph) => font.glyphs[glyph].id));
  const goneNames = new Set(font.isCidKeyed ? [] : font.glyphs.map(({ id }) => id)).difference(ids);
  const blank = (slot: number): CffGlyph => (
    { id: font.isCidKeyed && font.glyphs[slot].id === slot ? slot : 0, outline: Uint8Array.of(END), subfont: 0 }
  );
  return {
    ...font,
    strings: font.strings.map((text, n) => goneNames.has(STANDARD_STRINGS + n) ? Uint8Array.of(0x5f) : text),
    subroutines: emptied(font.subroutines),
    subfonts: font.subfonts.map((subfont) => ({ ...subfont, subroutines: emptied(subfont.subroutines) })),
    glyphs: slotsFor(kept).flatMap((glyph, slot) =>
      glyph !== undefined ? font.glyphs[glyph] : keepsIds ? blank(slot) : []
    ),
    furtherCodes: font.furtherCodes?.filter(({ id }) => ids.has(id)),
  };
}

/**
 * A glyph is found by its name or CID, so the rest close up, unless `keepsIds` says that other tables know them by their
 * places. So does a composite font, given a program that is keyed by names (ISO 32000-2, 9.7.4.2).
 */
export function cffProgram(
  bytes: Uint8Array,
  { keepsIds = false, isComposite = false },
): FontProgram & { closure(glyphs: ReadonlySet<number>): Set<number> } {
  const font = readCff(bytes);
  /** Within OpenType, some readers take a CID for a place and others look it up. */
  const eitherWay = (glyphs: ReadonlySet<number>): ReadonlySet<number> =>
    keepsIds && font.isCidKeyed
      ? glyphs.union(new Set(font.glyphs.flatMap(({ id }, glyph) => glyphs.has(id) ? glyph : [])))
      : glyphs;
  return {
    closure: (glyphs) => needs(font, eitherWay(glyphs)).kept,
    withBars(barOf): FontFile {
      const barred = readCff(bytes);
      for (const dict of [barred.top, ...barred.subfonts.map(({ dict }) => dict)]) dict.delete(FONT_MATRIX);
      barred.glyphs.forEach((glyph, n) => glyph.outline = barOutline(barOf(n)));
      return { bytes: writeCff(barred), lengths: [] };
    },
    withOnly: (glyphs) => (
      { bytes: writeCff(narrowed(font, eitherWay(glyphs), keepsIds || (isComposite && !font.isCidKeyed))), lengths: [] }
    ),
  };
}
