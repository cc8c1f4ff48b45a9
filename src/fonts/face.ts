import type { FontFace } from "../model/font.ts";

export type Range = [least: number, most: number];

/** A font file, or one face of a collection. */
export interface FontSource {
  /** An asset's name where `bundled`. */
  path: string;
  /** Within a collection. */
  index: number;
  bundled?: boolean;
  /** Where the file has been read already. */
  bytes?: Uint8Array;
}

/** What a family offers to font matching (CSS Fonts 4, 5.2). */
export interface Face extends Omit<FontFace, "sources" | "features"> {
  features?: string;
}

/** One of ours, or one that `--font` or `font_dirs` adds. */
export interface InstalledFace extends Face, FontSource {
  /** Its full and PostScript names, for `local()`. */
  names: string[];
}

/** The faces that fit best: by width, then slant, then weight. There are several where each has a part of Unicode. */
export function bestFaces<T extends Face>(faces: T[], weight: number, italic: boolean, stretch: number): T[] {
  const steps: ((face: Face) => number)[] = [
    (face) => distance(face.stretch ?? [100, 100], stretch, stretch <= 100 ? stretch : Infinity),
    (face) => Number(face.italic !== italic),
    (face) => distance(face.weight ?? [400, 400], weight, weight > 500 ? Infinity : weight >= 400 ? 500 : weight),
  ];
  return steps.reduce((left, score) => {
    const least = left.reduce((best, face) => Math.min(best, score(face)), Infinity);
    return left.filter((face) => score(face) === least);
  }, faces);
}

/** Values from `wanted` up to `ceiling` come first, then those below it, and then the rest. */
function distance([least, most]: Range, wanted: number, ceiling: number): number {
  const TIER = 10_000;
  if (most < wanted) return TIER + wanted - most;
  return least <= wanted ? 0 : least - wanted + (least > ceiling ? 2 * TIER : 0);
}

export function inRanges({ unicodeRanges }: Face, codePoint: number): boolean {
  return unicodeRanges?.some(([first, last]) => first <= codePoint && codePoint <= last) ?? true;
}

export function clamp(value: number, [least, most]: Range = [value, value]): number {
  return Math.min(Math.max(value, least), most);
}
