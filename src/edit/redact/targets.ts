import type { Box } from "../../model/box.ts";
import type { PageContent } from "../../model/page_content.ts";
import type { PiiType } from "../../model/pii_types.ts";

export interface Match {
  start: number;
  end: number;
  /** The term as it was given, or the type of personal data. */
  target: string;
}

/** Finds the terms and personal data that are to go. */
export interface Finder {
  inText(text: string): Match[];
  /** The page's text in reading order, and the matches in it, with one box a line. */
  onPage(page: PageContent): { text: string; matches: { target: string; text: string; boxes: Box[] }[] };
}

export interface Area {
  pageIndex: number;
  box: Box;
}

export interface Targets {
  terms: string[];
  types: PiiType[];
  areas: Area[];
  finderFor(terms: string[], types: PiiType[]): Finder;
}

/** One thing that was removed. */
export interface Redaction {
  /** A term, a type of personal data, or "area". */
  target: string;
  text: string;
  /** Such as "page", "annotation" or "outline". */
  where: string;
  pageIndex?: number;
  box?: Box;
}
