import { lazy } from "../../base/lazy.ts";
import type { Output } from "../../base/output.ts";
import { openTypesetter } from "../../fonts/typesetter.ts";
import { missingGlyphs } from "../../model/conformance.ts";
import type { Typesetter } from "../../model/font.ts";
import type { Item, Size } from "../../model/frame.ts";
import type { PageContent } from "../../model/page_content.ts";
import type { PageText } from "../../model/page_layout.ts";
import { parsePageRanges } from "../../model/page_ranges.ts";
import type { Picture } from "../../model/picture.ts";
import { appendRevision, type Page, type PdfFile, rewrite, rewriteInParts } from "../../pdf/mod.ts";
import { readPdf } from "../../read/mod.ts";
import { Claims } from "../document/claims.ts";
import { type Job, type OpenFile, Pacer } from "../job.ts";
import { Overlay } from "../overlay/overlay.ts";

export interface Markup {
  html: string;
  css?: string;
  folder?: string;
}

/** What operations need from outside. A `source` is as the caller gave it. */
export interface Means {
  date: Date;
  fontPaths: string[];
  file(source: string): Promise<{ bytes: Uint8Array; name: string; path?: string }>;
  picture(source: string): Promise<Picture>;
  /** Items from the origin, and how far down they reach. Fails if they need more room. */
  html(markup: Markup, room: Size, embed: boolean): Promise<{ items: Item[]; height: number }>;
  /** In reading order. */
  textOf(content: PageContent): Promise<PageText>;
}

/** One file, while a list of operations is applied to it. */
export class Editor implements OpenFile {
  readonly file: PdfFile;
  readonly pages: Page[];
  readonly security: OpenFile["security"];
  readonly pacer: Pacer;
  readonly claims: Claims;
  readonly overlay: Overlay;
  /** The bytes that were last read, with their pages' text. */
  private reading: { bytes: Uint8Array; texts: Map<number, PageText> } | undefined;
  private hasAdditions = false;
  private readonly typesetters: Typesetter[] = [];

  constructor(
    readonly job: Job,
    source: OpenFile,
    readonly means: Means,
    /** Of the input, without its folder. */
    readonly fileName: string | undefined,
    readonly appends: boolean,
  ) {
    ({ file: this.file, pages: this.pages, security: this.security } = source);
    this.pacer = new Pacer(job);
    this.claims = new Claims(this.file, job.warn);
    // Validators take a change to the structure for tampering.
    this.overlay = new Overlay(source, job.warn, { tags: !appends, accessible: !!this.claims.part("PDF/UA") });
    if (!this.file.encrypted) this.reading = { bytes: this.file.bytes, texts: new Map() };
    if (appends && this.claims.part("PDF/UA")) {
      job.warn("what is added to a signed PDF cannot be tagged, so it now falls short of the PDF/UA that it claims");
    }
  }

  /** In order, each once. */
  indexesOf(pages: string | undefined): number[] {
    return [...new Set(parsePageRanges(pages ?? "all", this.pages.length))].sort((a, b) => a - b);
  }

  private readonly embedding = lazy(() => this.open([], [], true));

  /** Plain Latin text needs no font file, unless the PDF is one that standards are applied to. */
  get embedsFonts(): boolean {
    return this.claims.any || this.overlay.tree !== undefined;
  }

  async typesetter(texts: string[], families: string[] = [], embed = this.embedsFonts): Promise<Typesetter> {
    const own = embed ? undefined : await this.open(texts, families, false);
    // All text in embedded fonts shares their subsets.
    return own && !own.embeds ? own : await this.embedding();
  }

  private async open(texts: string[], families: string[], embed: boolean): Promise<Typesetter> {
    const { means: { fontPaths }, job: { warn } } = this;
    const typesetter = await openTypesetter({ texts: () => texts, families, embed, fontPaths, warn });
    this.typesetters.push(typesetter);
    return typesetter;
  }

  /** Words were added to a page. */
  noteAddition(): void {
    this.hasAdditions = true;
  }

  /** The words that a page had are no longer where they were read. */
  noteMove(): void {
    this.reading = undefined;
  }

  /** The text of pages as they now stand. Without `withAdditions`, what has been written on them may be left out. */
  async textsOf(indexes: readonly number[], { withAdditions = true } = {}): Promise<PageText[]> {
    if (!this.reading || (withAdditions && this.hasAdditions)) {
      this.overlay.finish();
      [this.reading, this.hasAdditions] = [{ bytes: rewrite(this.file), texts: new Map() }, false];
    }
    const { bytes, texts } = this.reading, unread = indexes.filter((index) => !texts.has(index));
    if (unread.length > 0) {
      await readPdf({ ...this.job, progress() {} }, { bytes }, async (pdf) => {
        for await (const page of pdf.pages(unread)) texts.set(page.index, await this.means.textOf(page));
      });
    }
    return indexes.map((index) => texts.get(index)!);
  }

  save(): Output {
    const missing = missingGlyphs([], new Set(this.typesetters.flatMap(({ missing }) => [...missing])));
    if (missing) {
      this.job.warn(missing);
      for (const standard of ["PDF/A", "PDF/UA"] as const) this.claims.drop(standard, "a character has no glyph");
    }
    this.overlay.finish();
    this.claims.settle();
    return this.appends ? appendRevision(this.file) : rewriteInParts(this.file, { security: this.security });
  }
}
