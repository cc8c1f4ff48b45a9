import type { List } from "../model/blocks.ts";
import type { Tag } from "../model/frame.ts";
import { labelled } from "./labelled.ts";
import type { Scope } from "./scope.ts";
import type { Slice } from "./slice.ts";
import { SPACING } from "./theme.ts";

const BULLETS = ["•", "–"];
const DIGIT_WIDTH = 0.6;

export function* listSlices({ start, loose, items }: List, scope: Scope): Generator<Slice> {
  const { style: { size }, job, depth } = scope;
  const list: Tag = {
    role: "L",
    parent: scope.parent,
    details: { numbering: start === undefined ? "Disc" : "Decimal" },
  };
  const digits = start === undefined ? 1 : String(start + items.length - 1).length;
  const indent = size * (SPACING.listIndent + DIGIT_WIDTH * (digits - 1));
  const gap = size * (loose ? SPACING.paragraph : SPACING.tightItem);

  for (const [at, { blocks, checked }] of items.entries()) {
    const item: Tag = { role: "LI", parent: list };
    const text = start === undefined ? BULLETS[depth % BULLETS.length] : `${start + at}.`;
    const label = { text, checked, tag: { role: "Lbl", parent: item }, color: job.accent };
    const inner = { ...scope, parent: { role: "LBody", parent: item }, depth: depth + 1, gap };
    let first = true;
    for (const slice of labelled(label, blocks, inner, indent)) {
      yield first ? { ...slice, before: gap } : slice;
      first = false;
    }
  }
}
