import type { StoredText } from "../base/stored_text.ts";
import { touches } from "../model/box.ts";
import type { PageContent } from "../model/page_content.ts";
import type { LayoutBlock, PageText } from "../model/page_layout.ts";
import type { PiiType } from "../model/pii_types.ts";
import { pagePiiFinder, type PiiMatch } from "./find_pii.ts";
import { pageText, textOfBlocks } from "./page_text.ts";
import { KnownValues } from "./pii/known_values.ts";
import { readingOrder } from "./reading_order.ts";
import { findStoredPii, type StoredFinding } from "./stored_pii.ts";

const essence = (text: string): string => text.replace(/[\s()-]/g, "").toLowerCase();

/** Counts a document's personal data page by page, with what its stored texts hold. */
export class PiiScan {
  readonly counts: Record<string, number>;
  /** What the text of the pages that were read does not show. */
  readonly elsewhere: StoredFinding[] = [];
  readonly #stored: Map<number | undefined, StoredFinding[]>;
  readonly #onPage: (page: PageText) => PiiMatch[];
  readonly #offPage: (page: PageText) => PiiMatch[];

  constructor(types: readonly PiiType[], texts: readonly StoredText[]) {
    const known = new KnownValues(), findings = findStoredPii(texts, types, known);
    this.counts = Object.fromEntries(types.map((type) => [type, 0]));
    this.#stored = Map.groupBy(findings, ({ pageIndex }) => pageIndex);
    [this.#onPage, this.#offPage] = [pagePiiFinder(types, known), pagePiiFinder(types, known)];
    this.#note(this.#stored.get(undefined) ?? []);
  }

  read(content: PageContent): { blocks: LayoutBlock[]; text: string; matches: PiiMatch[] } {
    const blocks = readingOrder(content), page = textOfBlocks(blocks), matches = this.#onPage(page);
    for (const { type } of matches) this.counts[type]++;
    // A field's value, a typed note or a link's address that shows on the page has just been counted.
    const valuesOf = (some: PiiMatch[]): Set<string> =>
      new Set(some.map(({ start, end }) => essence(page.text.slice(start, end))));
    const [shown, annotated] = [matches, matches.filter(({ start }) => page.glyphs[start]?.style.annotation)]
      .map(valuesOf);
    const stored = this.#stored.get(content.index) ?? [];
    this.#note(stored.filter(({ text, where }) => !(where === "link" ? shown : annotated).has(essence(text))));
    this.#note(this.#cropped(content));
    return { blocks, text: page.text, matches };
  }

  #cropped(content: PageContent): StoredFinding[] {
    const box = { left: 0, top: 0, right: content.width, bottom: content.height };
    if (content.glyphs.every((glyph) => touches(glyph, box))) return [];
    const page = pageText(content, { includeOffPage: true });
    return this.#offPage(page)
      .filter(({ start, end }) => page.glyphs.slice(start, end).some((glyph) => glyph && !touches(glyph, box)))
      .map(({ start, end, type }) => ({
        type,
        text: page.text.slice(start, end),
        where: "cropped text",
        pageIndex: content.index,
      }));
  }

  #note(findings: readonly StoredFinding[]): void {
    for (const finding of findings) {
      this.counts[finding.type]++;
      this.elsewhere.push(finding);
    }
  }
}
