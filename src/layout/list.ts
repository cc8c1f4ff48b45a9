import type { List } from "../model/blocks.ts";
import type { Numbering, Tag } from "../model/frame.ts";
import { labelled, startsRightToLeft } from "./labelled.ts";
import type { Scope } from "./scope.ts";
import type { Slice } from "./slice.ts";
import { SPACING } from "./theme.ts";

const BULLETS = ["•", "–"];
const DIGIT_WIDTH = 0.6;
const ROMAN = { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };
const LARGEST_ROMAN = 3999;

export function* listSlices({ numbering, loose, items }: List, scope: Scope): Generator<Slice> {
  const { style: { size }, job, depth } = scope;
  const list: Tag = { role: "L", parent: scope.parent, details: { numbering } };
  const texts = items.map(({ number }) =>
    numbering === "Disc" ? BULLETS[depth % BULLETS.length] : `${numeral(number, numbering)}.`
  );
  const digits = texts.reduce((most, text) => Math.max(most, text.length - 1), 1);
  const indent = size * (SPACING.listIndent + DIGIT_WIDTH * (digits - 1));
  const gap = size * (loose ? SPACING.paragraph : SPACING.tightItem);
  // A Latin item among Arabic ones stays in line with them.
  const mirrored = 2 * items.filter(({ blocks }) => startsRightToLeft(blocks, scope)).length > items.length;
  const align = scope.align ?? (mirrored ? "right" : undefined);

  for (const [at, { blocks, checked }] of items.entries()) {
    const item: Tag = { role: "LI", parent: list };
    const label = { text: texts[at], checked, mirrored, tag: { role: "Lbl", parent: item }, color: job.accent };
    const inner = { ...scope, parent: { role: "LBody", parent: item }, depth: depth + 1, gap, align };
    let first = true;
    for (const slice of labelled(label, blocks, inner, indent)) {
      yield first ? { ...slice, before: gap } : slice;
      first = false;
    }
  }
}

function numeral(number: number, numbering: Numbering): string {
  if (numbering === "Decimal" || number < 1 || number > LARGEST_ROMAN) return String(number);
  const text = numbering.endsWith("Roman") ? roman(number) : letters(number);
  return numbering.startsWith("Upper") ? text.toUpperCase() : text;
}

function roman(number: number): string {
  const [sign, value] = Object.entries(ROMAN).find(([, value]) => value <= number) ?? [];
  return value ? sign + roman(number - value) : "";
}

/** After z comes aa. */
function letters(number: number): string {
  return number ? letters(Math.floor((number - 1) / 26)) + (10 + (number - 1) % 26).toString(36) : "";
}
