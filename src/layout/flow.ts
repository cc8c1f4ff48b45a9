import type { Block } from "../model/blocks.ts";
import { rect } from "../model/frame.ts";
import { figureSlices } from "./figure.ts";
import { headingSlices } from "./heading.ts";
import { inlineSlices } from "./inlines.ts";
import { listSlices } from "./list.ts";
import { codeSlices, quoteSlices, shaded } from "./panels.ts";
import { childTag, type Scope } from "./scope.ts";
import { PAGE_BREAK, redrawn, type Slice } from "./slice.ts";
import { tableSlices } from "./table.ts";
import { COLORS, headingLook, SPACING } from "./theme.ts";

/** Blocks as slices, made as they are asked for. `contents` stands in for a table of contents. */
export function* flow(blocks: Block[], scope: Scope, contents: () => Slice[] = () => []): Generator<Slice> {
  for (const [at, block] of blocks.entries()) {
    let gap: number | undefined = at ? gapBetween(blocks[at - 1], block, scope) : 0;
    const { shade, rightToLeft, anchors } = block.setting ?? {};
    const own = rightToLeft === undefined ? scope : { ...scope, style: { ...scope.style, rightToLeft } };
    const joins = (other: Block | undefined): boolean => other?.setting?.shade === shade;
    const layOut = (inner: Scope): Iterable<Slice> => {
      const slices = block.kind === "contents" ? contents() : slicesOf(block, inner);
      return anchors ? anchored(slices, anchors, inner) : slices;
    };
    const slices = shade && block.kind !== "contents" && block.kind !== "page_break"
      ? shaded(layOut, shade.color, own, [joins(blocks[at - 1]), joins(blocks[at + 1])])
      : layOut(own);
    for (const slice of slices) {
      yield gap === undefined ? slice : { ...slice, before: gap };
      gap = undefined;
    }
  }
}

/** Names the first element that is drawn. */
function* anchored(slices: Iterable<Slice>, wanted: string[], { job }: Scope): Generator<Slice> {
  const names = wanted.map(job.newAnchor);
  for (const slice of slices) {
    yield redrawn(slice, (inner) => (out, x, y, gap) => {
      const drawn = out.length;
      inner.draw(out, x, y, gap);
      const [tag] = names.length ? out.slice(drawn).flatMap((item) => "tag" in item && item.tag || []) : [];
      if (tag) { for (const name of names.splice(0)) out.push({ kind: "anchor", x, y, tag, name }); }
    });
  }
}

function slicesOf(block: Exclude<Block, { kind: "contents" }>, scope: Scope): Iterable<Slice> {
  switch (block.kind) {
    case "paragraph":
      return inlineSlices(block.inlines, childTag("P", scope), scope, block.align);
    case "heading":
      return headingSlices(block, scope);
    case "list":
      return listSlices(block, scope);
    case "table":
      return tableSlices(block, scope);
    case "figure":
      return figureSlices(block, scope);
    case "quote":
      return quoteSlices(block.blocks, scope);
    case "code":
      return codeSlices(block.text, scope);
    case "rule":
      return [{
        height: 0.6,
        before: 0,
        draw: (out, x, y) => void out.push(rect(x, y, scope.width, 0.6, COLORS.rule)),
      }];
    case "page_break":
      return [PAGE_BREAK];
  }
}

function gapBetween(above: Block, below: Block, scope: Scope): number {
  const after = spaceAround(above, scope).after;
  const { before } = spaceAround(below, scope);
  // A heading belongs to what follows it, so it stays close.
  return above.kind === "heading" ? Math.max(after, before / 2) : Math.max(after, before);
}

export function spaceAround(block: Block, { style, job, gap }: Scope): { before: number; after: number } {
  if (block.kind === "heading") return headingLook(block.level, style, job.accent);
  const isText = block.kind === "paragraph" || block.kind === "list";
  const space = isText
    ? gap ?? SPACING.paragraph * style.size
    : (gap === undefined ? 1 : 0.5) * SPACING.display * style.size;
  return { before: space, after: space };
}
