import type { Block, Note } from "../model/blocks.ts";
import type { Typesetter } from "../model/font.ts";
import type { Tag } from "../model/frame.ts";
import type { Align, Color, TextStyle } from "../model/style.ts";
import type { Slice } from "./slice.ts";

/** A footnote that has been cited. */
export interface CitedNote {
  number: number;
  tag: Tag;
}

/** What all the blocks of one call share. */
export interface Job {
  typesetter: Typesetter;
  accent: Color;
  language: string | undefined;
  /** The scope of the page's own text, in which footnotes are set. */
  page(): Scope;
  /** Lays out blocks within blocks. */
  flow(blocks: Block[], scope: Scope): Iterable<Slice>;
  /** A name that no other anchor in the document has. */
  newAnchor(wanted: string): string;
  notes: Map<Note, CitedNote>;
  /** The footnotes of earlier calls. */
  earlierNotes: number;
  /** The anchors that links in these blocks lead to. */
  linkedAnchors: Set<string>;
  warn(message: string): void;
}

/** Where blocks are laid out, and what they inherit. */
export interface Scope {
  job: Job;
  style: TextStyle;
  leading: number;
  /** In a table row that has a tall script in one of its cells. */
  tall?: boolean;
  width: number;
  /** The most that something unbreakable may take. */
  height: number;
  align?: Align;
  parent: Tag | undefined;
  /** How many lists deep. */
  depth: number;
  /** How many times lists and quotes have indented it. */
  indents?: number;
  /** In a tight list, the space between blocks. */
  gap?: number;
}

export function childTag(role: string, { parent }: Scope): Tag {
  return { role, parent };
}

export function scaled(style: TextStyle, factor: number): TextStyle {
  return { ...style, size: style.size * factor };
}

const ALWAYS_INDENTED = 4;
/** In ems. */
const NARROWEST_INDENTED = 14;

/** The scope within a list item or a quote. Deep nesting stops indenting before the text runs out of room. */
export function indentedScope(scope: Scope, indent: number): Scope {
  const { width, style, indents = 0 } = scope;
  const isCramped = indents >= ALWAYS_INDENTED && width - indent < NARROWEST_INDENTED * style.size;
  return isCramped ? scope : { ...scope, width: width - indent, indents: indents + 1 };
}
