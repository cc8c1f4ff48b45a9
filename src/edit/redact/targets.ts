import type { StoredText } from "../../base/stored_text.ts";
import type { Box } from "../../model/box.ts";
import type { Glyph, PageContent } from "../../model/page_content.ts";
import type { PiiType } from "../../model/pii_types.ts";

/** The targets of what goes for its place: under an area that was given, or under a /Redact mark in the file. */
export const [AREA, MARK] = ["area", "mark"];

interface Range {
  start: number;
  end: number;
}

export interface Match extends Range {
  /** The term as it was given, or the type of personal data. */
  target: string;
  /** The range without the line numbers and quote marks that stand within it. */
  parts: Range[];
}

/** A target as PDFium reads it on one page. */
export interface Sighting {
  pageIndex: number;
  target: string;
  text: string;
  glyphs: Glyph[];
  /** One a line. */
  boxes: Box[];
}

/** A page's index, or a place such as "outline". */
export type Whereabouts = number | string;

/** Text that is not a term, but that a reader would take for it. */
export interface Lookalike {
  term: string;
  text: string;
  places: Whereabouts[];
}

/** Finds the terms and personal data that are to go. */
export interface Finder {
  inText(text: string): Match[];
  withTerms(more: readonly string[]): Finder;
  /** A value that only a field's name or a key gives away is found everywhere from then on. */
  learnFrom(stored: readonly StoredText[]): void;
  /**
   * Takes the pages in order. Gives each one's text in reading order, and the matches that end on it. `learns` values
   * from their columns' headings too: not of an output, where an emptied column's heading would pass to the next.
   */
  onPages(options: { learns: boolean }): (page: PageContent) => { text: string; sightings: Sighting[] };
  lookalikes(removed: readonly Redaction[]): { note(text: string, place: Whereabouts): void; all(): Lookalike[] };
}

export interface Area {
  pageIndex: number;
  box: Box;
  /** What it is listed as, if not as an area. */
  target?: string;
  /** What OCR read there. */
  text?: string;
}

export interface Targets {
  terms: string[];
  types: PiiType[];
  areas: Area[];
  /** The indexes of the pages whose pictures OCR has searched. */
  recognized?: ReadonlySet<number>;
  finder: Finder;
}

/** One thing that was removed. */
export interface Redaction {
  /** A term, a type of personal data, `AREA` or `MARK`. */
  target: string;
  text: string;
  /** Such as "page", "annotation" or "outline". */
  where: string;
  pageIndex?: number;
  box?: Box;
}
