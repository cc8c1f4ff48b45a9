import { latin1Bytes } from "../../base/bytes.ts";
import { Failure, failureAt } from "../../base/failure.ts";
import { getName, getRectangle, listPages, PDFDict, PDFRawStream, put } from "../../pdf/mod.ts";
import { type Bounds, union } from "../content/geometry.ts";
import { ResourcePruner } from "../content/resource_pruner.ts";
import type { Job, OpenFile, Pacer } from "../job.ts";
import { appearancesOf, removeAnnotations } from "../objects/annotations.ts";
import { overwrite, reachableSlots } from "../objects/reachable.ts";
import { subsetFonts } from "../subset/subset_fonts.ts";
import { type Cover, coverArea, coverScan, coverText, isDrawable, regionAround } from "./covers.ts";
import type { Trace } from "../trace/drawing.ts";
import { FontBook } from "../trace/font_book.ts";
import { linesOf, textOfGlyphs } from "../trace/glyph_text.ts";
import { ImageEraser } from "./image_eraser.ts";
import { findHits, type GlyphFinder, glyphFinder, glyphsUnder, type Hit, markRemoved } from "./mark_targets.ts";
import { Masker } from "./masker.ts";
import { Originals } from "../trace/originals.ts";
import { shownBox, userBounds } from "../content/page_space.ts";
import { annotationsShowingTargets, annotationsUnder, blackOut, disarmCoveredLinks } from "./redact_annotations.ts";
import { rewriteDrawing, streamOf, type Workshop } from "./rewrite_drawing.ts";
import { type Doubt, doubtAbout, scanReach } from "./scans.ts";
import { type Sheet, Sheets } from "../trace/sheets.ts";
import { sightedHits } from "./sighted_hits.ts";
import { Tags } from "../trace/tags.ts";
import { AREA, type Area, type Finder, type Redaction, type Sighting } from "./targets.ts";
import { traceContent } from "../trace/trace_content.ts";

export interface Orders {
  finder: Finder;
  /** By page index. */
  areas: Map<number, Area[]>;
  /** What PDFium reads, which the order of drawing need not spell. Asked once the content is known to be in bounds. */
  sightings(): Sighting[] | Promise<Sighting[]>;
  /** Is told the text that stays outside the pages. */
  witness?: (text: string, where: string) => void;
}

function placeOf({ kind, annotation }: Sheet): string {
  return kind === "page" ? "page" : annotation ? "annotation" : "hidden content";
}

/** One pass over all that a file draws, removing what the orders name. */
export class RedactionPass {
  readonly redactions: Redaction[] = [];
  /** By page index. */
  readonly doubts = new Map<number, Doubt>();
  readonly masker: Masker;
  private readonly fonts: FontBook;
  private readonly tags: Tags;
  private readonly shop: Workshop;
  private sightings = new Map<number, Sighting[]>();
  private readonly doomed: PDFDict[] = [];
  private readonly edited = new Set<PDFRawStream | PDFDict>();

  constructor(
    private readonly job: Job,
    private readonly pacer: Pacer,
    private readonly source: OpenFile,
    private readonly orders: Orders,
  ) {
    const { file } = source;
    const originals = new Originals(file);
    this.masker = new Masker(orders.finder, (redaction) => this.redactions.push(redaction), orders.witness);
    this.fonts = new FontBook(file);
    this.tags = new Tags(file);
    const images = new ImageEraser(job, file, originals);
    this.shop = {
      file,
      pacer,
      originals,
      images,
      pruner: new ResourcePruner(file),
      maskBytes: (bytes) => this.masker.maskBytes(bytes),
      maskName: (bytes) => this.masker.maskNameBytes(bytes),
    };
  }

  async run(): Promise<void> {
    const { job, source, shop } = this;
    // The first time through only tells the font book which codes are in use.
    await this.eachSheet(source, this.fonts, { survey: true });
    await this.fonts.study(job);
    this.sightings = Map.groupBy(await this.orders.sightings(), ({ pageIndex }) => pageIndex);
    const showing = annotationsShowingTargets(source, this.masker);
    await this.eachSheet(source, this.fonts, { survey: false });
    for (const annotation of showing) {
      if (!appearancesOf(annotation).some((stream) => this.edited.has(stream))) blackOut(source.file, annotation);
    }
    removeAnnotations(source.file, source.pages, this.doomed);
    shop.originals.retire();
    if (this.redactions.length > 0) await this.subsetFonts();
    if (shop.originals.drawnElsewhere) {
      job.warn(
        "an image or block under an area is also drawn elsewhere in the PDF, where it stays whole; cover it there too",
      );
    }
  }

  /** What the fonts still show is surveyed anew, since whole annotations and patterns go as well as glyphs. */
  private async subsetFonts(): Promise<void> {
    const { file } = this.source, remaining = new FontBook(file);
    await this.eachSheet({ file, pages: listPages(file) }, remaining, { survey: true });
    const fonts = reachableSlots(file).flatMap(({ value, key, ownerKey }) =>
      value instanceof PDFDict && (ownerKey === "Font" || key === "Font") && getName(value, "Subtype") ? [value] : []
    );
    const uses = [...new Set(fonts)].map((dict) => {
      const gone = this.fonts.codesOf(dict);
      const kept = new Map(remaining.codesOf(dict).keys().map((code) => [code, gone.get(code) ?? ""]));
      for (const code of kept.keys()) gone.delete(code);
      return { dict, kept, gone };
    });
    await subsetFonts(this.job, file, uses);
  }

  private async eachSheet(source: OpenFile, fonts: FontBook, { survey }: { survey: boolean }): Promise<void> {
    const sheets = new Sheets(source);
    for (const sheet of sheets) {
      await this.pacer.pause();
      try {
        const trace = traceContent(sheet, { fonts, tags: this.tags, survey });
        sheets.note(trace.root);
        if (!survey) await this.redactSheet(sheet, trace);
      } catch (error) {
        throw sheet.pageIndex !== undefined && error instanceof Failure
          ? failureAt(`page ${sheet.pageIndex + 1}`, error)
          : error;
      }
    }
  }

  private async redactSheet(sheet: Sheet, trace: Trace): Promise<void> {
    const { owner, kind, pageIndex } = sheet;
    const near = glyphFinder(trace.glyphs);
    const drawn = findHits(trace, this.orders.finder);
    const sightings = kind === "page" && this.sightings.get(pageIndex!);
    const hits = sightings
      ? drawn.concat(sightedHits(this.source.pages[pageIndex!], trace, near, sightings, drawn))
      : drawn;
    for (const { glyphs } of hits) markRemoved(glyphs, "text");
    let covers = this.coverHits(sheet, trace, near, hits);
    if (kind !== "page") this.orders.witness?.(textOfGlyphs(trace.glyphs), placeOf(sheet));
    if (hits.length > 0) this.edited.add(owner);
    if (kind === "page") {
      disarmCoveredLinks(this.source.pages[pageIndex!], covers);
      covers = covers.concat(this.coverAreas(pageIndex!, near));
      const doubt = doubtAbout(trace, this.source.pages[pageIndex!].cropBox);
      if (doubt) this.doubts.set(pageIndex!, doubt);
      this.job.progress(pageIndex! + 1, this.source.pages.length);
    }
    // A glyph's procedure must start with its metrics, and has no place for a box.
    const rewritten = await rewriteDrawing(this.shop, trace.root, kind === "glyph" ? [] : covers);
    const { file } = this.source;
    if (!rewritten) return;
    if (owner instanceof PDFRawStream) return overwrite(owner, streamOf(file, owner, rewritten));
    put(owner, "Contents", file.add(file.makeStream({}, latin1Bytes(rewritten.text))));
    put(owner, "Resources", rewritten.resources);
  }

  private coverHits(sheet: Sheet, trace: Trace, near: GlyphFinder, hits: readonly Hit[]): Cover[] {
    const { kind, pageIndex, annotation } = sheet;
    const places = new Set<string>(), reachOnScan = scanReach(trace);
    return hits.flatMap(({ target, text, glyphs, artwork }) => {
      this.pacer.check();
      const lines = linesOf(glyphs);
      const covers = lines.flatMap((line) => {
        const onScan = reachOnScan(line);
        return onScan ? coverScan(onScan, near) : coverText(line, near);
      });
      const regions = covers.length === lines.length
        ? covers.map(({ region }) => region)
        : lines.map((line) => regionAround(line)).filter(isDrawable);
      const parts = [...regions.map(({ bounds }) => bounds), ...artwork];
      const bounds = annotation
        ? getRectangle(annotation, "Rect")
        : kind === "page" && parts.length > 0
        ? parts.reduce(union)
        : undefined;
      // Text that is drawn twice over, for boldness or a shadow, is one hit.
      const place = `${target} ${(parts[0] ?? [places.size]).map((edge) => Math.round(edge / 2))}`;
      if (!places.has(place)) this.record(target, text, placeOf(sheet), pageIndex, bounds);
      places.add(place);
      return [...covers, ...artwork.map(coverArea)];
    });
  }

  private coverAreas(pageIndex: number, near: GlyphFinder): Cover[] {
    const page = this.source.pages[pageIndex];
    return (this.orders.areas.get(pageIndex) ?? []).map(({ box, target = AREA, text: recognized }) => {
      this.pacer.check();
      const cover = coverArea(userBounds(page, box));
      const glyphs = glyphsUnder(near, cover.region);
      markRemoved(glyphs, "area");
      for (const annotation of annotationsUnder(page, cover.region.bounds)) this.doomed.push(annotation);
      this.record(target, recognized ?? textOfGlyphs(glyphs), "page", pageIndex, cover.region.bounds);
      return cover;
    });
  }

  private record(
    target: string,
    text: string,
    where: string,
    pageIndex: number | undefined,
    bounds: Bounds | undefined,
  ): void {
    const box = bounds && shownBox(this.source.pages[pageIndex!], bounds);
    this.redactions.push({ target, text, where, pageIndex, box });
  }
}
