import type { Standard } from "../model/conformance.ts";
import type { Page, PdfFile, PDFObject } from "../pdf/mod.ts";
import type { Drawn } from "./drawn.ts";
import type { Structure } from "./structure.ts";

/** What is judged. The costly parts are found on first use. */
export interface Subject {
  file: PdfFile;
  pages: Page[];
  standard: Standard;
  drawn(): Drawn;
  structure(): Structure;
  annotations(): { annotation: PDFObject; page: number }[];
  /** Every dictionary and stream that the catalog leads to, outside the structure tree. */
  objects(): PDFObject[];
  /** An XMP property. */
  property(namespace: string, name: string): string | undefined;
}

export interface Rule {
  id: string;
  /** Its clause in PDF/A-2 and -3, PDF/A-4, PDF/UA-1 and PDF/UA-2, where they have the rule. */
  clauses: { a2?: string; a4?: string; ua1?: string; ua2?: string };
  /** Where only some parts or levels have it. */
  applies?(standard: Standard): boolean;
  requires: string;
  fix: string;
  /** The places at which the rule is broken; true stands for the document as a whole. */
  faults(subject: Subject): string[] | boolean;
}

export function onPage(page: number | undefined, what?: string): string {
  return [page && `page ${page}`, what].filter(Boolean).join(": ");
}

/** The things that fail a test, each on its first page. */
export function among<Thing>(
  met: Map<Thing, number>,
  fails: (thing: Thing) => unknown,
  name?: (thing: Thing) => string,
): string[] {
  return [...met].filter(([thing]) => fails(thing)).map(([thing, page]) => onPage(page, name?.(thing)));
}

export function pagesIn(pages: Set<number>): string[] {
  return [...pages].map((page) => onPage(page));
}
