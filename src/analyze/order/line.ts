import { enclose } from "../../model/box.ts";
import type { Line } from "../../model/page_layout.ts";
import { PUNCTUATION, RIGHT_TO_LEFT } from "../../model/scripts.ts";
import { logicalOrder, type Unit } from "./logical_order.ts";
import { isBold, type Row } from "./rows.ts";
import { isRaised, raisedForm, type Word } from "./words.ts";

/** In ems. */
const NARROWEST_SPACE = 0.13;
/** Fonts often map a glyph to the radical that looks the same as the ideograph, or to a shape of a letter. */
const LOOK_ALIKE = /[\u2f00-\u2fd5\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc]/g;

function spaceBetween(left: Word, right: Word, bidirectional: boolean): boolean {
  const later = left.order > right.order ? left : right;
  const afterSpace = later.afterSpace && !(bidirectional && PUNCTUATION.test(later.text));
  return (afterSpace && Math.abs(left.order - right.order) === 1) ||
    Math.abs(right.left - left.right) > NARROWEST_SPACE * Math.max(left.size, right.size);
}

function plainForm(char: string): string {
  const plain = char.normalize("NFKC");
  // A vertical form stands for full-width punctuation, which normalising would narrow.
  return char >= "\ufe10" && plain.length === 1 && plain < "\u007f"
    ? String.fromCharCode(plain.charCodeAt(0) + 0xfee0)
    : plain;
}

function textOf(unit: Unit): string {
  if (!unit) return " ";
  return unit.text.length === 1 && unit.text.charCodeAt(0) < 0x2f00
    ? unit.text
    : unit.text.replace(LOOK_ALIKE, plainForm);
}

function oneForEachCharacter(units: readonly Unit[], texts: readonly string[]): Unit[] {
  const repeated: Unit[] = [];
  for (let i = 0; i < units.length; i++) for (let left = texts[i].length; left > 0; left--) repeated.push(units[i]);
  return repeated;
}

export function toLine(row: Row, rightToLeft: boolean, wraps: boolean): Line {
  const bidirectional = row.words.some((word) => RIGHT_TO_LEFT.test(word.text));
  const drawn: Unit[] = [];
  for (let i = 0; i < row.words.length; i++) {
    const word = row.words[i];
    if (i > 0 && spaceBetween(row.words[i - 1], word, bidirectional)) drawn.push(undefined);
    // In right-to-left text a footnote mark is drawn apart from its word.
    const own = bidirectional && isRaised(word, row) ? word.glyphs.map(raisedForm) : word.glyphs;
    for (let at = 0; at < own.length; at++) drawn.push(own[at]);
  }
  const box = enclose(drawn.filter((unit) => unit !== undefined));
  const units = bidirectional ? logicalOrder(drawn, rightToLeft) : drawn, texts = units.map(textOf);
  const text = texts.join("");
  const glyphs = texts.every(({ length }) => length === 1) ? units : oneForEachCharacter(units, texts);
  return { text, glyphs, box, size: row.size, bold: isBold(row), indent: rightToLeft ? -row.right : row.left, wraps };
}
