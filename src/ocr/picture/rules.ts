import type { GreyPicture } from "../../model/recognition.ts";

/** In letter sizes. */
const [SHORTEST_RULE, THICKEST_RULE] = [5, 0.4];
/** Of a run, to tell a line from the edge of something solid. */
const SAMPLES = 16;
const WHITE = 255;

/**
 * Whitens the long, thin lines of a level picture: Tesseract passes over the text of many a table cell that they touch.
 * Where a letter crosses a line, the line is thick and stays.
 */
export function eraseRules({ width, height, data }: GreyPicture, inkLevel: number, letterSize: number): void {
  const shortest = Math.ceil(SHORTEST_RULE * letterSize), thickest = Math.ceil(THICKEST_RULE * letterSize);

  /** The first and last pixel of the ink that lies across a line at this point, unless that is too thick. */
  function sectionAt(at: number, across: number): [number, number] | undefined {
    let first = at, last = at, thickness = 1;
    for (; thickness <= thickest && data[first - across] <= inkLevel; first -= across) thickness++;
    for (; thickness <= thickest && data[last + across] <= inkLevel; last += across) thickness++;
    return thickness <= thickest ? [first, last] : undefined;
  }

  function eraseRun(start: number, length: number, along: number, across: number): void {
    const samples = Array.from({ length: SAMPLES }, (_, i) => start + Math.floor((i + 0.5) / SAMPLES * length) * along);
    if (samples.filter((at) => sectionAt(at, across)).length < 0.7 * SAMPLES) return;
    for (let i = 0; i < length; i++) {
      const section = sectionAt(start + i * along, across);
      // With the grey edge on either side.
      if (section) { for (let at = section[0] - across; at <= section[1] + across; at += across) data[at] = WHITE; }
    }
  }

  function scan(lines: number, length: number, along: number, across: number): void {
    for (let line = 0; line < lines; line++) {
      const origin = line * across;
      // A run that is long enough covers one of these pixels.
      for (let probe = 0; probe < length; probe += shortest) {
        if (data[origin + probe * along] > inkLevel) continue;
        let start = probe;
        while (start > 0 && data[origin + (start - 1) * along] <= inkLevel) start--;
        while (probe < length && data[origin + probe * along] <= inkLevel) probe++;
        if (probe - start >= shortest) eraseRun(origin + start * along, probe - start, along, across);
      }
    }
  }

  scan(height, width, 1, width);
  scan(width, height, width, 1);
}
