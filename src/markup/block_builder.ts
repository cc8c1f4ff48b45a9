import type { Block, Inline, Marks } from "../model/blocks.ts";
import { unshield } from "../model/shield.ts";
import type { Align } from "../model/style.ts";

/** A line end in the source between two such characters is no space: these scripts have none. */
const WRAPPED_CJK = /(?<=[\u2e80-\u9fff\uff00-\uffef])[ \t]*\n[ \t]*(?=[\u2e80-\u9fff\uff00-\uffef])/g;

/** Gathers blocks, making paragraphs of the loose text between them, with white space folded as HTML folds it. */
export class BlockBuilder {
  #blocks: Block[] = [];
  #inlines: Inline[] = [];
  #align: Align | undefined;
  /** At the start of a line, or after a space, where another is dropped. */
  #afterSpace = true;
  #anchors: string[] = [];

  addText(source: string, marks: Marks, align: Align | undefined): void {
    let folded = source.replace(WRAPPED_CJK, "").replace(/[ \t\n\f\r]+/g, " ");
    if (this.#afterSpace && folded.startsWith(" ")) folded = folded.slice(1);
    const text = unshield(folded);
    if (text) this.addInline({ ...marks, text }, align);
  }

  addInline(inline: Inline, align: Align | undefined): void {
    this.#inlines.push(inline);
    this.#align = align;
    this.#afterSpace = /[ \n]$/.test(inline.text);
  }

  /** Names the paragraph that is open, or else the next block. */
  addAnchor(name: string): void {
    this.#anchors.push(name);
  }

  addBlock(block: Block): void {
    this.endParagraph();
    this.#push(block);
  }

  #push(block: Block): void {
    if (this.#anchors.length && block.kind !== "page_break") {
      block.setting = { ...block.setting, anchors: this.#anchors.splice(0).concat(block.setting?.anchors ?? []) };
    }
    this.#blocks.push(block);
  }

  endParagraph(): void {
    const inlines = this.#inlines;
    // As in a browser, one line break at the very end adds no line.
    const last = inlines.at(-1);
    if (last) last.text = last.text.replace(/[ \n]$/, "");
    if (inlines.some(({ text, note }) => text || note)) {
      this.#push({ kind: "paragraph", inlines, align: this.#align });
    }
    this.#inlines = [];
    this.#afterSpace = true;
  }

  finish(): Block[] {
    this.endParagraph();
    return this.#blocks;
  }
}

/** The text of these blocks as one run, for a heading or a caption. */
export function inlinesOf(blocks: Block[]): Inline[] {
  return blocks.flatMap((block) => "inlines" in block ? [{ text: "\n" }, ...block.inlines] : []).slice(1);
}
