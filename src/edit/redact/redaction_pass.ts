import { latin1Bytes } from "../../base/bytes.ts";
import { Failure, failureAt } from "../../base/failure.ts";
import type { Box } from "../../model/box.ts";
import { getRectangle, type PDFDict, PDFRawStream, put } from "../../pdf/mod.ts";
import { type Bounds, onto, Region, union } from "../content/geometry.ts";
import { ResourcePruner } from "../content/resource_pruner.ts";
import type { CodeFacts } from "../content/text_state.ts";
import type { Job, OpenFile, Pacer } from "../job.ts";
import { appearancesOf, removeAnnotations } from "../objects/annotations.ts";
import { overwrite } from "../objects/reachable.ts";
import { type Cover, coverArea, coverText, isDrawable, regionAround } from "./covers.ts";
import type { Trace } from "./drawing.ts";
import { FontBook } from "./font_book.ts";
import { forgetCodes, isSpelledByFont } from "./forget_codes.ts";
import { linesOf, textOfGlyphs } from "./glyph_text.ts";
import { ImageEraser } from "./image_eraser.ts";
import {
  findHits,
  type GlyphFinder,
  glyphFinder,
  glyphsUnder,
  type Hit,
  isCentredIn,
  lacksText,
  markRemoved,
} from "./mark_targets.ts";
import { Masker } from "./masker.ts";
import { Originals } from "./originals.ts";
import { shownBox, userBounds } from "./page_space.ts";
import { annotationsShowingTargets, annotationsUnder, blackOut, disarmCoveredLinks } from "./redact_annotations.ts";
import { rewriteDrawing, streamOf, type Workshop } from "./rewrite_drawing.ts";
import { type Sheet, Sheets } from "./sheets.ts";
import { Tags } from "./tags.ts";
import type { Area, Finder, Redaction } from "./targets.ts";
import { traceContent } from "./trace_content.ts";

/** A target that PDFium reads in an output, though the order of drawing does not spell it. */
export interface Survivor {
  pageIndex: number;
  target: string;
  text: string;
  boxes: Box[];
}

export interface Orders {
  finder: Finder;
  /** Both by page index. */
  areas: Map<number, Area[]>;
  survivors: Map<number, Survivor[]>;
}

/** One pass over all that a file draws, removing what the orders name. */
export class RedactionPass {
  readonly redactions: Redaction[] = [];
  readonly pagesWithoutText: number[] = [];
  readonly masker: Masker;
  private readonly fonts: FontBook;
  private readonly tags: Tags;
  private readonly shop: Workshop;
  private readonly stillShown = new Set<CodeFacts>();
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
    this.masker = new Masker(orders.finder, (redaction) => this.redactions.push(redaction));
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
    };
  }

  async run(): Promise<void> {
    const { job, source, shop } = this;
    // The first time through only tells the font book which codes are in use.
    await this.eachSheet({ survey: true });
    await this.fonts.study(job);
    const showing = annotationsShowingTargets(source, this.masker);
    await this.eachSheet({ survey: false });
    for (const annotation of showing) {
      if (!appearancesOf(annotation).some((stream) => this.edited.has(stream))) blackOut(source.file, annotation);
    }
    removeAnnotations(source.file, source.pages, this.doomed);
    shop.originals.retire();
    forgetCodes(source.file, this.fonts.uses(this.stillShown));
    if (shop.originals.drawnElsewhere) {
      job.warn(
        "an image or block under an area is also drawn elsewhere in the PDF, where it stays whole; cover it there too",
      );
    }
  }

  private async eachSheet({ survey }: { survey: boolean }): Promise<void> {
    const sheets = new Sheets(this.source);
    for (const sheet of sheets) {
      await this.pacer.pause();
      try {
        const trace = traceContent(sheet, { fonts: this.fonts, tags: this.tags, survey });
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
    const hits = findHits(trace, this.orders.finder).concat(
      kind === "page" ? this.survivingHits(pageIndex!, near) : [],
    );
    for (const { glyphs } of hits) markRemoved(glyphs, "text");
    if (hits.some(({ glyphs }) => isSpelledByFont(glyphs))) {
      this.job.warn(
        "an embedded font holds its glyphs in the order of first use, from which an expert could guess some of the removed text; if that matters, share pictures of the pages",
      );
    }
    let covers = this.coverHits(sheet, near, hits);
    if (hits.length > 0) this.edited.add(owner);
    if (kind === "page") {
      disarmCoveredLinks(this.source.pages[pageIndex!], covers);
      covers = covers.concat(this.coverAreas(pageIndex!, near));
      if (lacksText(trace, this.source.pages[pageIndex!].cropBox)) this.pagesWithoutText.push(pageIndex!);
      this.job.progress(pageIndex! + 1, this.source.pages.length);
    }
    for (const { facts, removed } of trace.glyphs) if (!removed) this.stillShown.add(facts);
    // A glyph's procedure must start with its metrics, and has no place for a box.
    const rewritten = await rewriteDrawing(this.shop, trace.root, kind === "glyph" ? [] : covers);
    const { file } = this.source;
    if (!rewritten) return;
    if (owner instanceof PDFRawStream) return overwrite(owner, streamOf(file, owner, rewritten));
    put(owner, "Contents", file.add(file.makeStream({}, latin1Bytes(rewritten.text))));
    put(owner, "Resources", rewritten.resources);
  }

  private survivingHits(pageIndex: number, near: GlyphFinder): Hit[] {
    const page = this.source.pages[pageIndex];
    return (this.orders.survivors.get(pageIndex) ?? []).flatMap(
      ({ target, text, boxes }) => {
        const regions = boxes.map((box) => new Region(onto(userBounds(page, box))));
        const inside = regions.flatMap((region) => near(region).filter((glyph) => isCentredIn(glyph, region)));
        return inside.length > 0 ? { target, text, glyphs: inside, artwork: [] } : [];
      },
    );
  }

  private coverHits({ kind, pageIndex, annotation }: Sheet, near: GlyphFinder, hits: readonly Hit[]): Cover[] {
    const places = new Set<string>();
    return hits.flatMap(({ target, text, glyphs, artwork }) => {
      this.pacer.check();
      const lines = linesOf(glyphs);
      const parts = [...lines.map(regionAround).filter(isDrawable).map(({ bounds }) => bounds), ...artwork];
      const bounds = annotation
        ? getRectangle(annotation, "Rect")
        : kind === "page" && parts.length > 0
        ? parts.reduce(union)
        : undefined;
      // Text that is drawn twice over, for boldness or a shadow, is one hit.
      const place = `${target} ${(parts[0] ?? [places.size]).map((edge) => Math.round(edge / 2))}`;
      if (!places.has(place)) {
        this.record(
          target,
          text,
          kind === "page" ? "page" : annotation ? "annotation" : "hidden content",
          pageIndex,
          bounds,
        );
      }
      places.add(place);
      return [...lines.flatMap((line) => coverText(line, near)), ...artwork.map(coverArea)];
    });
  }

  private coverAreas(pageIndex: number, near: GlyphFinder): Cover[] {
    const page = this.source.pages[pageIndex];
    return (this.orders.areas.get(pageIndex) ?? []).map(({ box }) => {
      this.pacer.check();
      const cover = coverArea(userBounds(page, box));
      const glyphs = glyphsUnder(near, cover.region);
      markRemoved(glyphs, "area");
      for (const annotation of annotationsUnder(page, cover.region.bounds)) this.doomed.push(annotation);
      this.record("area", textOfGlyphs(glyphs), "page", pageIndex, cover.region.bounds);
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
