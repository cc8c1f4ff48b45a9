// The differences as results give them.
import type { LineChange } from "../../../analyze/compare/pair_lines.ts";
import type { PictureChange } from "../../../analyze/compare/pictures.ts";
import { boxesOfWords } from "../../../analyze/compare/word_changes.ts";
import { textOfTokens, type Token, type WordRun } from "../../../analyze/compare/words.ts";
import { toBbox } from "../../../model/box.ts";

function typeOf(before: unknown, after: unknown): string {
  return !before ? "added" : !after ? "removed" : "changed";
}

export function regionOf({ before, after }: LineChange): Record<string, unknown> {
  const { text, pageIndex, lineIndex } = (after ?? before)!;
  const counterpart_text = after && before ? before.text : null;
  return { type: typeOf(before, after), text, page_index: pageIndex, line_index: lineIndex, counterpart_text };
}

function sideOf(tokens: Token[]): Record<string, unknown> | undefined {
  const boxes = boxesOfWords(tokens).map(({ pageIndex, box }) => ({ page: pageIndex + 1, bbox: toBbox(box) }));
  return tokens.length > 0 ? { text: textOfTokens(tokens), boxes } : undefined;
}

export function wordChangeOf({ before, after }: WordRun): Record<string, unknown> {
  return { type: typeOf(before[0], after[0]), removed: sideOf(before), added: sideOf(after) };
}

export function pictureChangeOf({ type, pageIndex, box }: PictureChange): Record<string, unknown> {
  return { type, page: pageIndex + 1, bbox: toBbox(box) };
}
