import { type Bounds, IDENTITY, type Matrix, multiply, translation } from "./geometry.ts";
import { bytesOf, numbersOf, type Operand, type Operation } from "./operation.ts";

/** What one code of a font stands for. Lengths are in text space, at font size 1. */
export interface CodeFacts {
  text: string;
  /** Rightwards; in vertical writing upwards, so negative. */
  advance: number;
  /** The cell that the glyph takes up, around its origin. */
  cell: Bounds;
  /** What it paints; the cell, if it paints nothing. */
  ink: Bounds;
}

export interface Font {
  vertical: boolean;
  /** Splits a shown string into codes. */
  codes(bytes: string): string[];
  facts(code: string): CodeFacts;
}

/** The part of the graphics state that places text (ISO 32000-2, 9.3). */
export interface TextStyle {
  font: Font;
  size: number;
  charSpacing: number;
  wordSpacing: number;
  scale: number;
  leading: number;
  rise: number;
  mode: number;
}

export interface ShownCode {
  code: string;
  facts: CodeFacts;
  /** From the space of `facts` to user space. */
  matrix: Matrix;
  /** The number in a TJ array that moves as far as this code does. */
  shift: number;
}

export function initialStyle(font: Font): TextStyle {
  return { font, size: 0, charSpacing: 0, wordSpacing: 0, scale: 1, leading: 0, rise: 0, mode: 0 };
}

export const SHOW_OPERATORS = new Set(["Tj", "TJ", "'", '"']);

/** The strings and shifts of a text-showing operation. */
export function shownItems({ operands }: Operation): Operand[] {
  const last = operands.at(-1);
  return Array.isArray(last) ? last : bytesOf(last) === undefined ? [] : [last!];
}

/** Follows the text matrix through one content stream (ISO 32000-2, 9.4). */
export class TextCursor {
  private line = IDENTITY;
  private matrix = IDENTITY;

  /** Applies what the operation does to the style and the position before it shows anything. */
  follow(step: Operation, style: TextStyle): void {
    const [first, last] = numbersOf(step, 2);
    switch (step.operator) {
      case "BT":
        return this.startLine(IDENTITY);
      case "Tm":
        return this.startLine(numbersOf(step, 6));
      case "TD":
        style.leading = -last;
        return this.nextLine(first, last);
      case "Td":
        return this.nextLine(first, last);
      case '"':
        [style.wordSpacing, style.charSpacing] = numbersOf(step, 3);
        return this.nextLine(0, -style.leading);
      case "T*":
      case "'":
        return this.nextLine(0, -style.leading);
      case "Tc":
        return void (style.charSpacing = last);
      case "Tw":
        return void (style.wordSpacing = last);
      case "Tz":
        return void (style.scale = last / 100);
      case "TL":
        return void (style.leading = last);
      case "Ts":
        return void (style.rise = last);
      case "Tr":
        return void (style.mode = last);
    }
  }

  show(step: Operation, style: TextStyle): ShownCode[] {
    const { font, size, scale, rise } = style;
    const shown: ShownCode[] = [];
    let moved = 0;
    const [a, b, c, d, e, f] = this.matrix, width = size * scale;
    for (const item of shownItems(step)) {
      if (typeof item === "number") {
        moved -= item * size / 1000;
        continue;
      }
      for (const code of font.codes(bytesOf(item) ?? "")) {
        const facts = font.facts(code);
        const distance = facts.advance * size + style.charSpacing + (code === " " ? style.wordSpacing : 0);
        const x = font.vertical ? 0 : moved * scale, y = (font.vertical ? moved : 0) + rise;
        const matrix = [width * a, width * b, size * c, size * d, x * a + y * c + e, x * b + y * d + f];
        shown.push({ code, facts, matrix, shift: size === 0 ? 0 : -distance * 1000 / size });
        moved += distance;
      }
    }
    this.matrix = multiply(font.vertical ? translation(0, moved) : translation(moved * scale, 0), this.matrix);
    return shown;
  }

  private startLine(matrix: Matrix): void {
    this.matrix = this.line = matrix;
  }

  private nextLine(x: number, y: number): void {
    this.startLine(multiply(translation(x, y), this.line));
  }
}
