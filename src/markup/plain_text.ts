import type { Block } from "../model/blocks.ts";
import { unshield } from "../model/shield.ts";

/** Every line stays a line, a blank line parts paragraphs, and a form feed starts a page. */
export function textToBlocks(text: string): Block[] {
  return unshield(text).replace(/\r\n?/g, "\n").split("\f").flatMap((page, at): Block[] => [
    ...at ? [{ kind: "page_break" } as const] : [],
    ...page.replace(/^\n+/, "").trimEnd().split(/\n[ \t]*\n/).filter(Boolean)
      .map((paragraph): Block => ({ kind: "paragraph", inlines: [{ text: paragraph }] })),
  ]);
}
