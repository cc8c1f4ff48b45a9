// Running headers and footers: what stands apart at the top or bottom of a page, and recurs on the pages around it.
import { heightOf } from "../model/box.ts";
import type { LayoutBlock, Line } from "../model/page_layout.ts";
import { RAISED_DIGITS } from "../model/scripts.ts";
import { linesOf } from "./plain_text.ts";

export interface MarginBlock {
  block: LayoutBlock;
  edge: "header" | "footer";
  pageIndex: number;
  /** From its own edge of the page, in points. */
  distance: number;
  text: string;
  /** The text without its numbers. */
  shape: string;
  numbers: number[];
  /** Those of them that stand apart from the rest, as a page number does. */
  loneNumbers: number[];
}

/** Of the page's height. */
export const MARGIN = 0.13;
/** Facing pages differ, so a header may next recur this many pages on. */
export const RECURRENCE_REACH = 2;
export const PAGE_NUMBER =
  /^[-–—([ ]*(?:(?:page|seite|p\.) ?)?(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))[-–—)\] ]*(?:ページ|頁|页)?$|^(?:page )?\d+ ?(?:\/|of) ?\d+$/i;
const RAISED_NUMBER = new RegExp(`[${RAISED_DIGITS}]+`, "g");
/** In ems: wider than the space after the number of a heading, a note or an item. */
const APART = 1.5;

export function sizeOf(block: LayoutBlock): number {
  return linesIn(block)[0].size;
}

function linesIn(block: LayoutBlock): Line[] {
  return block.kind === "text" ? block.lines : block.rows.flat(2);
}

/** Whether a block starts with a mark that the page refers to. */
function isFootnote(block: LayoutBlock, page: readonly LayoutBlock[]): boolean {
  const mark = /^(?:[*†‡]|\d+(?=[.)]? ?\p{L}))/u.exec(linesOf(block)[0].replaceAll("\t", " ").normalize("NFKC"))?.[0];
  if (!mark || !/\d/.test(mark)) return !!mark;
  return page.flatMap(linesIn).some(({ text }) =>
    text.match(RAISED_NUMBER)?.some((raised) => raised.normalize("NFKC") === mark)
  );
}

function loneNumbersOf({ text, glyphs, size }: Line): number[] {
  const parted = text.replace(/ /g, (space, at) => {
    const [before, after] = [glyphs[at - 1], glyphs[at + 1]];
    const gap = before && after ? Math.max(after.left - before.right, before.left - after.right) : 0;
    return gap > APART * size ? " | " : space;
  });
  return parted.split(/ [|·•/–—-] /).filter((part) => /^\d+$/.test(part)).map(Number);
}

function atEdge(
  blocks: readonly LayoutBlock[],
  edge: MarginBlock["edge"],
  pageIndex: number,
  height: number,
): MarginBlock[] {
  const near = ({ box }: LayoutBlock): number => edge === "header" ? box.top : height - box.bottom;
  const far = (block: LayoutBlock): number => near(block) + heightOf(block.box);
  const inward = blocks.toSorted((a, b) => near(a) - near(b));
  const gapAfter = (at: number): number => inward[at + 1] ? near(inward[at + 1]) - far(inward[at]) : 0;
  let count = 0;
  for (const [at, block] of inward.slice(0, -1).entries()) {
    const size = sizeOf(block), next = inward[at + 1];
    const mayBeNumber = edge === "footer" && at === 0 && PAGE_NUMBER.test(linesOf(block).join(" "));
    if (far(block) > (mayBeNumber ? 1.6 : 1) * MARGIN * height || heightOf(block.box) > 4.5 * size) break;
    if (edge === "footer" && isFootnote(block, blocks)) break;
    const standsOut = next.kind !== block.kind || sizeOf(next) !== size || gapAfter(at) > 1.3 * gapAfter(at + 1);
    if (gapAfter(at) > 0.3 * size && (standsOut || isFootnote(next, blocks))) count = at + 1;
  }
  return inward.slice(0, count).map((block) => {
    const text = linesOf(block).join(" ").replaceAll("\t", " ");
    const numbers = (text.match(/\d+/g) ?? []).map(Number);
    const shape = text.replace(/\d+/g, "#"), loneNumbers = linesIn(block).flatMap(loneNumbersOf);
    return { block, edge, pageIndex, distance: near(block), text, shape, numbers, loneNumbers };
  });
}

export function withoutLineNumbers(blocks: readonly LayoutBlock[]): LayoutBlock[] {
  return blocks.filter((block) => block.kind !== "text" || !block.lineNumbers);
}

export function marginBlocks(blocks: readonly LayoutBlock[], pageIndex: number, height: number): MarginBlock[] {
  const text = withoutLineNumbers(blocks);
  return [...atEdge(text, "header", pageIndex, height), ...atEdge(text, "footer", pageIndex, height)];
}

function samePlace(a: MarginBlock, b: MarginBlock): boolean {
  return a.pageIndex !== b.pageIndex && a.edge === b.edge && Math.abs(a.distance - b.distance) < sizeOf(a.block) / 2;
}

/** The same text in the same place, but for numbers that go up with the page. */
export function repeats(a: MarginBlock, b: MarginBlock): boolean {
  const step = b.pageIndex - a.pageIndex;
  return samePlace(a, b) && a.shape === b.shape &&
    a.numbers.every((number, i) => b.numbers[i] === number || b.numbers[i] === number + step);
}

/** A head that names the current section has only its page number in common with the next. */
function countsPages(a: MarginBlock, b: MarginBlock): boolean {
  return samePlace(a, b) && a.loneNumbers.some((number) => b.loneNumbers.includes(number + b.pageIndex - a.pageIndex));
}

export function isRunning(candidate: MarginBlock, around: readonly MarginBlock[]): boolean {
  return PAGE_NUMBER.test(candidate.text) ||
    around.some((other) => repeats(candidate, other) || countsPages(candidate, other));
}
