import type { Heading } from "../model/blocks.ts";
import { type GroupItem, type Item, type Page, rect, type Tag } from "../model/frame.ts";
import { titleOf } from "./heading.ts";
import { childTag, type Scope } from "./scope.ts";
import { PAGE_BREAK, type Slice } from "./slice.ts";
import { textSlices } from "./text.ts";
import { COLORS, leadingOf } from "./theme.ts";

const LEVELS_SHOWN = 3;

/** A linked table of contents. It is set before its headings are, so their page numbers are filled in afterwards. */
export class Contents {
  #blanks: { anchor: string; fill(pageNumber: number): void }[] = [];

  /** Every heading has its `id`. */
  constructor(private readonly headings: Heading[], private readonly scope: Scope) {}

  slices(): Slice[] {
    const top = this.headings.reduce((least, { level }) => Math.min(least, level), Infinity);
    const shown = this.headings.filter(({ level }) => level < top + LEVELS_SHOWN);
    const table = childTag("TOC", this.scope);
    return shown.length
      ? [...shown.flatMap((heading) => this.#entry(heading, heading.level - top, table)), PAGE_BREAK]
      : [];
  }

  /** `pages[0]` has the number `firstNumber`. */
  fill(pages: Page[], firstNumber: number): void {
    if (this.#blanks.length === 0) return;
    const numbers = new Map<string | undefined, number>();
    for (const [at, { items }] of pages.entries()) {
      for (const item of items) if (item.kind === "anchor") numbers.set(item.name, firstNumber + at);
    }
    for (const { anchor, fill } of this.#blanks) fill(numbers.get(anchor)!);
  }

  #entry(heading: Heading, depth: number, table: Tag): Slice[] {
    const { job: { typesetter }, width } = this.scope;
    const style = { ...this.scope.style, bold: depth === 0 };
    const { size } = style;
    const [text, anchor] = [titleOf(heading), heading.id!];
    const item: Tag = { role: "TOCI", parent: table, details: { refers: [anchor] } };
    const tag: Tag = { role: "Link", parent: { role: "Reference", parent: item } };
    const [indent, numberWidth] = [1.4 * size * depth, 3.6 * size];
    const mirrored = typesetter.analyse(text).rightToLeft;
    const options = { lineHeight: size * leadingOf(text, this.scope), size };
    const lines = textSlices([{ text, style, tag }], typesetter, { ...options, width: width - indent - numberWidth });

    const numberOn = (out: Item[], x: number, y: number): void => {
      const group: GroupItem = { kind: "group", items: [] };
      const align = mirrored ? "left" : "right";
      out.push(group, rect(x, y + options.lineHeight + 0.2 * size, width, 0.4, COLORS.rule));
      this.#blanks.push({
        anchor,
        fill: (number) =>
          textSlices([{ text: ` ${number}`, style, tag }], typesetter, { ...options, width, align })[0]
            .draw(group.items, x, y, 0),
      });
    };
    return lines.map(({ height, draw }, at) => ({
      height,
      before: at ? 0 : (depth ? 0.45 : 0.9) * size,
      keep: at < lines.length - 1,
      draw(out, x, y): void {
        draw(out, x + (mirrored ? numberWidth : indent), y, 0);
        if (at === lines.length - 1) numberOn(out, x, y);
        out.push({ kind: "link", x, y, width, height, target: `#${anchor}`, text, tag });
      },
    }));
  }
}
