/** The data of a font stream, with its /Length1, /Length2 and /Length3 as far as it has them. */
export interface FontFile {
  bytes: Uint8Array;
  lengths: number[];
}

/** A glyph that is one rectangle from x = 0 to `right` and from `bottom` to `top`, in thousandths of an em. */
export interface Bar {
  right: number;
  bottom: number;
  top: number;
}

/** An embedded font, whose glyphs count from 0 in the order in which it stores them. Damage throws a RangeError. */
export interface FontProgram {
  /** The font with a bar in place of each glyph's outline. */
  withBars(barOf: (glyph: number) => Bar): FontFile;
  /** The font with these glyphs, the one for missing characters, and the parts that they are built of. */
  withOnly(glyphs: ReadonlySet<number>): FontFile;
}

/** For each glyph id up to the last that is kept, the id if it is kept. */
export function slotsFor(kept: ReadonlySet<number>): (number | undefined)[] {
  const last = kept.values().reduce((most, glyph) => Math.max(most, glyph), 0);
  return Array.from({ length: last + 1 }, (_, glyph) => kept.has(glyph) ? glyph : undefined);
}

const [DEEPEST_CALL, MOST_CALLS] = [16, 5_000_000];

/** Bounds the work of following one font's subroutines, which may call each other. */
export function callGuard(): (depth: number) => void {
  let calls = 0;
  return (depth) => {
    if (depth > DEEPEST_CALL || ++calls > MOST_CALLS) throw new RangeError("its subroutines do not end");
  };
}

/** Big-endian 16-bit words. */
export function words(values: readonly number[]): Uint8Array {
  return Uint8Array.from(values.flatMap((value) => [value >> 8, value]));
}

export function longs(values: readonly number[]): Uint8Array {
  return words(values.flatMap((value) => [value >>> 16, value]));
}
