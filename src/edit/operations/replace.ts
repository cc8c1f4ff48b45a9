import * as z from "zod";
import { Failure, failureAt, quote } from "../../base/failure.ts";
import type { PageText } from "../../model/page_layout.ts";
import { getRectangle, getText, type PDFDict, put } from "../../pdf/mod.ts";
import { ownScope, pageContent, readContent, scopeOf } from "../content/resources.ts";
import { annotationsOf, normalAppearance, subtypeOf } from "../objects/annotations.ts";
import { pageList } from "../redact/warnings.ts";
import { changesOf } from "../replace/changes.ts";
import { type DrawnMatch, findDrawn } from "../replace/find_drawn.ts";
import { Letterer } from "../replace/lettering.ts";
import { planPage } from "../replace/plan_page.ts";
import { rewordDocument, rewordElements, rewordEntry, rewordFields } from "../replace/replace_copies.ts";
import { rewritePage, withForms } from "../replace/rewrite_page.ts";
import { matchesIn, matching, wordPattern } from "../replace/word_pattern.ts";
import { type Drawing, touch, type Trace } from "../trace/drawing.ts";
import { FontBook } from "../trace/font_book.ts";
import { Originals } from "../trace/originals.ts";
import type { Sheet } from "../trace/sheets.ts";
import { Tags } from "../trace/tags.ts";
import { traceContent } from "../trace/trace_content.ts";
import type { Editor } from "./editor.ts";
import { chosen, findWords, glyphsOf, notFound } from "./find_words.ts";
import { type Arguments, defineOperation, type Operation, pages, type Report, words } from "./operation.ts";

const input = {
  find: words,
  with: z.string().max(1000).refine((text) => !/\p{Cc}/u.test(text), "must be one line"),
  pages,
  ...matching,
};

const WRITINGS = new Set(["FreeText", "Stamp", "Watermark"]);

class Replacement {
  private readonly book: FontBook;
  private readonly tags: Tags;
  private readonly originals: Originals;
  private readonly letterer: Letterer;
  private readonly pattern: RegExp;
  private readonly indexes: number[];
  /** How many matches there have been, and how many were replaced on each page. */
  private seen = 0;
  private readonly counts = new Map<number, number>();
  private readonly contentCounts = new Map<number, number>();
  private readonly elements = new Set<PDFDict>();
  private readonly done = new Set<Sheet["owner"]>();
  private readonly condensed = new Set<number>();
  private readonly inMargin = new Set<number>();
  private readonly unshadowed = new Set<number>();

  constructor(private readonly editor: Editor, private readonly args: Arguments<typeof input>) {
    const { file } = editor;
    this.book = new FontBook(file);
    this.tags = new Tags(file);
    this.originals = new Originals(file);
    this.letterer = new Letterer(editor, this.book);
    this.pattern = wordPattern(args.find, args);
    this.indexes = editor.indexesOf(args.pages);
  }

  async run(): Promise<Report> {
    const { editor, args, counts } = this;
    const texts = await editor.textsOf(this.indexes);
    editor.overlay.finish();
    await this.survey();
    for (const index of this.indexes) {
      await this.onPage(index, async () => {
        for (const sheet of this.sheetsOn(index)) await this.replaceIn(sheet, index);
      });
      editor.job.progress(index + 1, editor.pages.length);
    }
    if (this.seen > 0) chosen(Array(this.seen), args.find, args.occurrence);
    rewordElements(this.elements, this.reword);
    if (args.occurrence === undefined) {
      for (const [index, value] of await rewordFields(editor, this.indexes, this.reword)) {
        this.count(index, matchesIn(value, this.pattern).length);
      }
      if (args.pages === undefined) rewordDocument(editor, this.reword);
    }
    this.originals.retire();
    editor.noteMove();
    if (args.occurrence === undefined || counts.size === 0) this.checkAgainst(texts);
    this.warn();
    return {
      count: counts.values().reduce((sum, count) => sum + count, 0),
      pages: [...counts.keys()].sort((a, b) => a - b).map((index) => index + 1),
    };
  }

  private async onPage(index: number, work: () => Promise<void> | void): Promise<void> {
    await this.editor.pacer.pause();
    try {
      await work();
    } catch (error) {
      throw error instanceof Failure ? failureAt(`page ${index + 1}`, error) : error;
    }
  }

  private readonly reword = (text: string): string =>
    matchesIn(text, this.pattern)
      .reduceRight((rest, { start, end }) => rest.slice(0, start) + this.args.with + rest.slice(end), text);

  private count(index: number, more: number): void {
    this.counts.set(index, (this.counts.get(index) ?? 0) + more);
  }

  /** The page's own content, and that of the annotations that write on it. */
  private *sheetsOn(index: number): Generator<Sheet> {
    const page = this.editor.pages[index];
    yield { kind: "page", owner: page.dict, content: pageContent(page), scope: ownScope(page) };
    for (const annotation of annotationsOf(page).filter((each) => WRITINGS.has(subtypeOf(each)))) {
      const owner = normalAppearance(annotation), scope = scopeOf(owner, []);
      if (owner && scope.length > 0) {
        yield { kind: "appearance", owner, content: readContent([owner]), scope, annotation };
      }
    }
  }

  private trace(sheet: Sheet, survey: boolean): Trace {
    return traceContent(sheet, { fonts: this.book, tags: this.tags, survey });
  }

  /** Every page counts: a subset font has the glyphs that any of them shows, and a form may be drawn on several. */
  private async survey(): Promise<void> {
    const wanted = new Set(this.indexes);
    for (const index of this.editor.pages.keys()) {
      await this.onPage(index, () => {
        for (const sheet of this.sheetsOn(index)) {
          const { root } = this.trace(sheet, true);
          if (!wanted.has(index)) this.keepForms(withForms(root));
        }
      });
    }
    this.letterer.prepare();
    await this.book.study(this.editor.job);
  }

  private choose(matches: DrawnMatch[]): DrawnMatch[] {
    const { occurrence } = this.args, before = this.seen;
    this.seen += matches.length;
    return matches.filter((_, at) => occurrence === undefined || before + at + 1 === occurrence);
  }

  private keepForms(drawings: readonly Drawing[]): void {
    for (const { stream } of drawings.slice(1)) this.originals.keep(stream!);
  }

  private async replaceIn(sheet: Sheet, index: number): Promise<void> {
    const { editor: { file, pages, overlay }, args, book, originals } = this, { owner, annotation } = sheet;
    // Annotations may share an appearance.
    if (this.done.has(owner)) return;
    this.done.add(owner);
    const trace = this.trace(sheet, false), drawings = withForms(trace.root);
    const readable = new Set(drawings.flatMap(({ shows }) => [...shows.values()].flat()));
    const glyphs = trace.glyphs.filter((glyph) => readable.has(glyph));
    const matches = this.choose(findDrawn(glyphs, args.find, this.pattern));
    if (matches.length === 0) return this.keepForms(drawings);
    const changes = matches.flatMap((match) => changesOf(match, args.with));
    const paper = (annotation && getRectangle(owner, "BBox")) ?? pages[index].cropBox;
    const annotations = annotation ? [] : annotationsOf(pages[index]);
    const plan = await planPage({ drawings, glyphs, paper, annotations }, changes, this.letterer);
    // Its rich text would bring the old words back.
    if (annotation && rewordEntry(annotation, "Contents", this.reword)) put(annotation, "RC", undefined);
    for (const { span } of changes.flatMap(({ glyphs }) => glyphs)) {
      touch(span, "text");
      for (let outer = span; outer; outer = outer.parent) {
        for (const element of outer.elements) this.elements.add(element);
      }
    }
    rewritePage({ file, book, originals, resources: overlay.resources }, owner, trace.root, plan);
    this.count(index, matches.length);
    if (!annotation) this.contentCounts.set(index, matches.length);
    if (plan.isCondensed) this.condensed.add(index);
    if (plan.isInMargin) this.inMargin.add(index);
    const casting = drawings.flatMap(({ spans }) => spans.flatMap(({ shadow }) => shadow?.glyphs ?? []));
    if (casting.some((glyph) => plan.moves.has(glyph))) this.unshadowed.add(index);
  }

  /** PDFium has read the pages in the order of the eye, not of the drawing. What it found there must have been replaced. */
  private checkAgainst(texts: readonly PageText[]): void {
    const { editor, args, indexes, counts } = this, { find } = args, shownOn = new Set<number>();
    for (const [index, read] of Map.groupBy(findWords(indexes, texts, find, args), ({ pageIndex }) => pageIndex)) {
      const inContent = read.filter((found) => !glyphsOf(found).some(({ style }) => style.annotation));
      if (inContent.length > (this.contentCounts.get(index) ?? 0)) {
        throw new Failure(
          `page ${index + 1} draws ${quote(find)} in pieces that cannot be set anew`,
          "replace one word at a time, or leave that page out with pages",
        );
      }
      if (read.length > (counts.get(index) ?? 0)) shownOn.add(index);
    }
    const isInComment = (annotation: PDFDict): boolean =>
      !["Link", "Widget", ...WRITINGS].includes(subtypeOf(annotation)) &&
      matchesIn(getText(annotation, "Contents") ?? "", this.pattern).length > 0;
    const elsewhere = indexes.filter((index) =>
      shownOn.has(index) || annotationsOf(editor.pages[index]).some(isInComment)
    );
    if (elsewhere.length > 0) {
      const problem = `${quote(find)} is in a comment, a choice or a button on ${pageList(elsewhere)}`;
      if (counts.size === 0) throw new Failure(`${problem}, and nowhere else`, "choose with fill, or flatten first");
      editor.job.warn(`${problem} too, where it stays`);
    }
    if (counts.size === 0) throw notFound(indexes, texts, find);
  }

  private warn(): void {
    const { warn } = this.editor.job;
    for (const [name, lacks] of this.letterer.lacking) {
      const reason = lacks.size > 0 ? `has no ${quote([...lacks].join(""))} in this PDF` : "cannot shape the new text";
      warn(`the font ${name} ${reason}, so a close font stands in for it`);
    }
    if (this.condensed.size > 0) warn(`a line was set narrower to fit, on ${pageList([...this.condensed])}`);
    if (this.inMargin.size > 0) warn(`a line now runs into the margin, on ${pageList([...this.inMargin])}`);
    if (this.unshadowed.size > 0) {
      warn(`words that changed or moved have lost their shadow, on ${pageList([...this.unshadowed])}`);
    }
  }
}

export const replace: Operation = defineOperation({
  input,
  run: (args, editor) => new Replacement(editor, { ...args, with: args.with.trim() }).run(),
});
