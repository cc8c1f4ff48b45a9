import type { GreyPicture } from "../../model/recognition.ts";

/** The lighting is measured in about this many tiles along the longer side, each larger than a letter. */
const [TILES, SMALLEST_TILE] = [40, 48];
/** What is darker than this beside the brightest paper is ink or a table top, not paper in shade. */
const DEEPEST_SHADE = 0.3;
const PAPER_QUANTILE = 0.85;
/** Faint print has as little contrast as grain, but covers less of the paper. */
const GRAIN = { contrast: 60, share: 0.15 };

function histogramOf({ width, data }: GreyPicture, left: number, top: number, right: number, bottom: number): number[] {
  const counts = new Array<number>(256).fill(0);
  for (let y = top; y < bottom; y += 2) for (let x = left; x < right; x += 2) counts[data[y * width + x]]++;
  return counts;
}

function sum(counts: number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

function paperLevel(counts: number[]): number {
  let left = PAPER_QUANTILE * sum(counts);
  return counts.findIndex((count) => (left -= count) <= 0);
}

/** Makes paper white, also where it is tinted or lies in shade, as in a photograph. */
export function evenLighting(picture: GreyPicture): GreyPicture {
  const { width, height, data } = picture;
  const tile = Math.max(SMALLEST_TILE, Math.ceil(Math.max(width, height) / TILES));
  const [columns, rows] = [Math.ceil(width / tile), Math.ceil(height / tile)];
  const levels = Array.from({ length: columns * rows }, (_, i) => {
    const [left, top] = [i % columns * tile, Math.floor(i / columns) * tile];
    return paperLevel(histogramOf(picture, left, top, Math.min(width, left + tile), Math.min(height, top + tile)));
  });
  const brightest = Math.max(1, ...levels);
  const gains = levels.map((level) => 255 / (level > DEEPEST_SHADE * brightest ? level : brightest));
  if (gains.every((gain) => gain < 1.02)) return picture;

  const between = (at: number, count: number): number => Math.max(0, Math.min(count - 1, at / tile - 0.5));
  const places = Float32Array.from({ length: width }, (_, x) => between(x, columns));
  const even = new Uint8ClampedArray(data.length), row = new Float32Array(columns + 1);
  for (let y = 0; y < height; y++) {
    const place = between(y, rows), above = Math.floor(place) * columns, below = Math.ceil(place) * columns;
    for (let i = 0; i < columns; i++) row[i] = gains[above + i] + place % 1 * (gains[below + i] - gains[above + i]);
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const i = places[x] | 0;
      even[at] = data[at] * (row[i] + (places[x] - i) * (row[i + 1] - row[i]));
    }
  }
  return { width, height, data: new Uint8Array(even.buffer) };
}

/** Otsu's method: the level that best parts dark from light, the share of the dark, and the distance of their means. */
function bestSplit(counts: number[]): { level: number; share: number; contrast: number } {
  const total = sum(counts), mass = sum(counts.map((count, level) => count * level));
  let best = { level: 0, share: 0, contrast: 0 }, bestSpread = 0;
  for (let level = 0, dark = 0, darkMass = 0; level < counts.length - 1; level++) {
    dark += counts[level];
    darkMass += level * counts[level];
    const contrast = (mass - darkMass) / (total - dark) - darkMass / dark,
      spread = dark * (total - dark) * contrast ** 2;
    if (spread > bestSpread) [best, bestSpread] = [{ level, share: dark / total, contrast }, spread];
  }
  return best;
}

/**
 * The level at or below which a pixel is ink, and the share of pixels that are. Where there is little ink, the best split
 * falls within the grain of the paper, and the darker part is split again.
 */
export function inkLevel(picture: GreyPicture): { level: number; share: number; isGrainy: boolean } {
  const counts = histogramOf(picture, 0, 0, picture.width, picture.height);
  let split = bestSplit(counts), isGrainy = false;
  for (; split.contrast < GRAIN.contrast && split.share > GRAIN.share; isGrainy = true) {
    split = bestSplit(counts.slice(0, split.level + 1));
  }
  // Every level parts pure black from pure white equally well, and turning the picture will bring greys.
  const level = split.level === 0 && split.contrast > 127 ? 127 : split.level;
  return { level, share: sum(counts.slice(0, level + 1)) / sum(counts), isGrainy };
}

/** Tesseract splits for itself, and would take the grain for ink. */
export function withoutGrain(picture: GreyPicture, inkLevel: number): GreyPicture {
  const white = Math.min(255, 1.25 * inkLevel + 1);
  return { ...picture, data: picture.data.map((level) => Math.min(255, 255 * level / white)) };
}

export function negativeOf(picture: GreyPicture): GreyPicture {
  return { ...picture, data: picture.data.map((level) => 255 - level) };
}
