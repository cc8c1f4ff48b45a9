import type { LayoutBlock, Line, TextBlock } from "../model/page_layout.ts";
import { listMarkerOf } from "./list_marker.ts";
import { commonest, shareOf } from "./statistics.ts";

/** How a document sets its text, against which a heading stands out. */
export interface TypeScale {
  bodySize: number;
  bodyIsBold: boolean;
  bodyIsMonospaced: boolean;
  headingSizes: number[];
}

const LONGEST_HEADING = { lines: 3, characters: 200 };
const DEEPEST_LEVEL = 6;
/** In points: sizes closer than this are one. */
const SIZE_SLACK = 0.4;

export function isMonospaced(line: Line): boolean {
  return line.glyphs.every((glyph) => !glyph || glyph.style.monospaced);
}

function isHeading({ lines }: TextBlock, { bodySize, bodyIsBold }: Omit<TypeScale, "headingSizes">): boolean {
  const text = lines.map((line) => line.text).join(" "), { size } = lines[0];
  if (lines.length > LONGEST_HEADING.lines || text.length > LONGEST_HEADING.characters) return false;
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  if (letters < (lines[0].bold && size >= 1.4 * bodySize ? 1 : 2) || listMarkerOf(text)?.ordered === false) {
    return false;
  }
  const sentence = /[.,;。、]$/.test(text);
  if (size >= 1.14 * bodySize) return !sentence || (lines.length === 1 && (size >= 1.4 * bodySize || lines[0].bold));
  const bold = !bodyIsBold && lines.every((line) => line.bold);
  return bold && size >= 0.95 * bodySize && lines.length < 3 && !sentence && letters > text.length / 3;
}

export function measureTypeScale(blocks: readonly LayoutBlock[]): TypeScale {
  const lines = blocks.flatMap((block) => block.kind === "text" ? block.lines : block.rows.flat(2));
  const bodyIsBold = shareOf(lines, (line) => line.bold) > 0.9;
  // Text that wraps is surely body text, however much small print the tables and footnotes hold.
  const weight = (line: Line): number => line.text.length * (line.wraps ? 3 : 1);
  const bodySize = commonest(lines.filter((line) => bodyIsBold || !line.bold), (line) => line.size, weight);
  const body = { bodySize, bodyIsBold, bodyIsMonospaced: shareOf(lines, isMonospaced) > 0.9 };
  const sizes = blocks.flatMap((block) => block.kind === "text" && isHeading(block, body) ? block.lines[0].size : []);
  const headingSizes = sizes.sort((a, b) => b - a).filter((size, i) => i === 0 || sizes[i - 1] - size > SIZE_SLACK);
  return { ...body, headingSizes };
}

/** From 1; undefined for a block that is no heading. */
export function headingLevel(block: TextBlock, scale: TypeScale): number | undefined {
  if (!isHeading(block, scale)) return undefined;
  const larger = scale.headingSizes.filter((size) => size - block.lines[0].size > SIZE_SLACK).length;
  return Math.min(DEEPEST_LEVEL, larger + 1);
}
