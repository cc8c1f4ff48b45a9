// Content as markup describes it, before it has a look or a place.
import type { Numbering } from "./frame.ts";
import type { Image } from "./image.ts";
import type { Align, Color } from "./style.ts";

/** Points, or a fraction of the room that there is. */
export type Length = { points: number } | { fraction: number };

export interface Marks {
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  strike?: boolean;
  code?: boolean;
  script?: "super" | "sub";
  family?: string;
  size?: Length;
  color?: Color;
  background?: Color;
  /** Neighbours that share this object are one link. */
  link?: { target: string };
}

export interface Inline extends Marks {
  /** A line feed ends the line. */
  text: string;
  /** Makes this the citation of a footnote; its number stands in for the text. */
  note?: Note;
}

export interface Note {
  blocks: Block[];
}

export interface Paragraph {
  kind: "paragraph";
  inlines: Inline[];
  align?: Align;
}

export interface Heading {
  kind: "heading";
  level: number;
  inlines: Inline[];
  align?: Align;
  size?: Length;
  /** What links call it; made from its text where there is none. */
  id?: string;
}

export interface List {
  kind: "list";
  numbering: Numbering;
  /** Whether its items are set as far apart as paragraphs. */
  loose: boolean;
  items: { blocks: Block[]; number: number; checked?: boolean }[];
}

export interface Cell {
  content: string | Block[];
  header?: boolean;
  columnSpan?: number;
  rowSpan?: number;
  align?: Align;
  verticalAlign?: "top" | "middle" | "bottom";
  background?: Color;
  width?: Length;
}

/** Bare text stands for a plain cell, which keeps a long table small. */
export type Row = (Cell | string)[];

export interface Table {
  kind: "table";
  caption?: Inline[];
  head: Row[];
  body: Row[];
  foot: Row[];
  columnWidths?: (Length | undefined)[];
  /** Widths hold even where they cut words. In HTML they yield to the content. */
  exactWidths?: boolean;
  columnAligns?: Align[];
  rules?: "none" | "grid";
  width?: Length;
  /** Of the table itself, where it is narrower than the page. */
  align?: Align;
}

export interface Figure {
  kind: "figure";
  image: Image;
  alt?: string;
  caption?: string;
  width?: Length;
  height?: Length;
  align?: Align;
}

/** What a block takes from the elements around it. */
export interface Setting {
  /** Neighbours that share this object lie on one panel. */
  shade?: { color: Color };
  rightToLeft?: boolean;
  /** Names by which links lead here. */
  anchors?: string[];
}

export type Block = BareBlock & { setting?: Setting };

type BareBlock =
  | Paragraph
  | Heading
  | List
  | Table
  | Figure
  | { kind: "quote"; blocks: Block[] }
  | { kind: "code"; text: string }
  | { kind: "rule" | "page_break" }
  | { kind: "contents" };

export function resolveLength(length: Length, whole: number): number {
  return "points" in length ? length.points : length.fraction * whole;
}

export function plainText(inlines: Inline[]): string {
  return inlines.map((inline) => inline.text).join("");
}

/** In reading order, those within other blocks too. */
export function* headingsOf(blocks: Block[]): Generator<Heading> {
  for (const block of blocks) {
    if (block.kind === "heading") yield block;
    else if (block.kind === "quote") yield* headingsOf(block.blocks);
    else if (block.kind === "list") { for (const item of block.items) yield* headingsOf(item.blocks); }
    else if (block.kind === "table") {
      for (const row of [...block.head, ...block.body, ...block.foot]) {
        for (const cell of row) {
          if (typeof cell !== "string" && typeof cell.content !== "string") yield* headingsOf(cell.content);
        }
      }
    }
  }
}

/** Every piece of text in reading order, footnotes included. */
export function* textsOf(blocks: Block[], seen: Set<Note> = new Set()): Generator<string> {
  function* ofInlines(inlines: Inline[]): Generator<string> {
    for (const { text, note } of inlines) {
      yield text;
      if (note && !seen.has(note)) yield* textsOf(note.blocks, seen.add(note));
    }
  }
  for (const block of blocks) {
    if ("inlines" in block) yield* ofInlines(block.inlines);
    else if (block.kind === "code") yield block.text;
    else if (block.kind === "figure") yield block.caption ?? "";
    else if (block.kind === "quote") yield* textsOf(block.blocks, seen);
    else if (block.kind === "list") { for (const item of block.items) yield* textsOf(item.blocks, seen); }
    else if (block.kind === "table") {
      yield* ofInlines(block.caption ?? []);
      for (const row of [...block.head, ...block.body, ...block.foot]) {
        for (const cell of row) {
          const content = typeof cell === "string" ? cell : cell.content;
          if (typeof content === "string") yield content;
          else yield* textsOf(content, seen);
        }
      }
    }
  }
}
