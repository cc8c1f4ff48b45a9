import { Failure } from "../base/failure.ts";
import { pointsToMm, round } from "../base/units.ts";
import type { Draft } from "../model/draft.ts";
import { emptyPage, type Item, type Page, rect } from "../model/frame.ts";
import { runsRightToLeft } from "../model/direction.ts";
import { checkPageCount } from "../model/page_ranges.ts";
import { isPageFull } from "./cursor.ts";
import { heightOf, type Slice } from "./slice.ts";
import { COLORS } from "./theme.ts";

const TOLERANCE = 0.01;
/** A row below this share of a page moves to the next one whole; a taller one is split. */
const SPLITS_ABOVE = 1 / 4;
/** Footnotes past this share of a page continue on the next. */
const NOTES_SHARE = 0.4;
const NOTES_RULE = { space: 16, width: 72 };

export interface Start {
  x?: number;
  /** Where given, content starts exactly here on the last page, even within a margin. */
  y?: number;
}

/** Distributes slices over pages, after a draft's content and without touching the draft. */
export class Pager {
  /** The first continues the draft's last page. */
  readonly pages: Page[];
  y: number;
  /** The height between the margins. */
  readonly pageHeight: number;
  #x: number;
  #floor: number;
  /** Whether nothing is on this page yet, so that a new one would give no more room. */
  #fresh: boolean;
  /** Whether the next slice goes exactly at `y`, with no space above it. */
  #flush = true;
  #pinned: boolean;
  /** Those before `#nextNote` have been drawn. */
  #notes: Slice[] = [];
  #nextNote = 0;

  constructor(private readonly draft: Draft, start: Start = {}) {
    const { margins } = draft.settings;
    const last = draft.pages.at(-1)!;
    this.pages = [{ ...emptyPage(last), notesHeight: last.notesHeight }];
    this.pageHeight = last.height - margins.top - margins.bottom;
    this.#floor = last.height - margins.bottom;
    this.#x = start.x ?? margins.left;
    this.#pinned = start.y !== undefined;
    this.y = start.y ?? (isPageFull(last, draft.y, margins) ? last.height : draft.y);
    this.#fresh = this.y <= margins.top && last.notesHeight === 0;
  }

  get #page(): Page {
    return this.pages.at(-1)!;
  }

  get #waitingNote(): Slice | undefined {
    return this.#notes[this.#nextNote];
  }

  get #room(): number {
    return this.#floor - this.#page.notesHeight - this.y + TOLERANCE;
  }

  /** Leaves space, except at the top of a page. */
  skip(height: number): void {
    if (!this.#fresh) this.y += height;
  }

  /** Places the slices. Where the last must keep with what follows, `reserve` is left free under it. */
  place(slices: Iterable<Slice>, reserve = 0): void {
    Array.from(this.placing(slices, reserve));
  }

  /** As `place`, giving the number of pages so far each time that it grows. */
  *placing(slices: Iterable<Slice>, reserve = 0): Generator<number> {
    let chain: Slice[] = [];
    for (const slice of slices) {
      chain.push(slice);
      if (slice.keep) continue;
      const pages = this.pages.length;
      this.#placeChain(chain, 0);
      chain = [];
      if (this.pages.length > pages) yield this.pages.length;
    }
    if (chain.length) this.#placeChain(chain, reserve);
    while (this.#waitingNote) this.#newPage();
  }

  /** Slices that belong on one page. */
  #placeChain(chain: Slice[], reserve: number): void {
    if (this.#pinned) this.#pin(chain[0]);
    else if (!this.#fresh && !chain[0].pageBreak && !this.#fits(chain, reserve)) {
      const last = chain.at(-1)!;
      const wouldHelp = heightOf(chain) - (last.split ? last.height : 0) <= this.pageHeight;
      if (wouldHelp) this.#newPage(chain[0].repeat);
    }
    for (const slice of chain) this.#put(slice);
  }

  /** Content that was placed by hand in the bottom margin stays there, as far as the paper goes. */
  #pin(first: Slice): void {
    this.#pinned = false;
    if (first.height > this.#room) this.#floor = this.#page.height + this.#page.notesHeight;
  }

  #fits(chain: Slice[], reserve: number): boolean {
    const last = chain.at(-1)!;
    const gap = this.#flush ? 0 : chain[0].before;
    const spare = this.#room - gap - heightOf(chain) - this.#notesNeed(chain) - reserve;
    return spare >= 0 || (this.#isTall(last) && last.split?.(last.height + spare) !== undefined);
  }

  #isTall(slice: Slice): boolean {
    return slice.height > SPLITS_ABOVE * this.pageHeight;
  }

  #notesNeed(slices: Slice[]): number {
    const height = slices.reduce((sum, { notes }) => sum + (notes?.length ? heightOf(notes) + notes[0].before : 0), 0);
    if (height === 0) return 0;
    return Math.min(height, NOTES_SHARE * this.pageHeight) + (this.#page.notesHeight ? 0 : NOTES_RULE.space);
  }

  #put(whole: Slice): void {
    if (whole.pageBreak) {
      // The page is only marked as full, so that a break at the very end leaves no blank page.
      if (!this.#fresh) this.y = this.#page.height;
      return;
    }
    for (let slice = whole;;) {
      const gap = this.#flush ? 0 : slice.before;
      const room = this.#room - gap - (this.#fresh ? 0 : this.#notesNeed([slice]));
      if (slice.height <= room) return this.#draw(slice, gap);
      const parts = this.#fresh || this.#isTall(slice) ? slice.split?.(room) : undefined;
      if (parts) {
        this.#draw(parts[0], gap);
        slice = parts[1];
      } else if (this.#fresh && this.#page.notesHeight === 0) throw this.#tooTall(slice);
      this.#newPage(whole.repeat);
    }
  }

  #draw(slice: Slice, gap: number): void {
    slice.draw(this.#page.items, this.#x, this.y + gap, gap);
    this.y += gap + slice.height;
    this.#fresh = this.#flush = false;
    if (!slice.notes) return;
    for (const note of slice.notes) this.#notes.push(note);
    this.#drawNotes(this.#room);
  }

  #drawNotes(room: number): void {
    const page = this.#page;
    const limit = page.notesHeight + room;
    const { margins: { left, right }, language } = this.draft.settings;
    const ruleAt = runsRightToLeft(language) ? page.width - right - NOTES_RULE.width : left;
    for (let note; (note = this.#waitingNote);) {
      const gap = page.notesHeight ? note.before : NOTES_RULE.space;
      const parts = page.notesHeight + gap + note.height <= limit
        ? [note]
        : note.split?.(limit - page.notesHeight - gap);
      if (!parts) return;
      if (!page.notesHeight) {
        page.notes.push(rect(ruleAt, NOTES_RULE.space - 5, NOTES_RULE.width, 0.5, COLORS.strongRule));
      }
      parts[0].draw(page.notes, left, page.notesHeight + gap, 0);
      page.notesHeight += gap + parts[0].height;
      if (parts[1]) this.#notes[this.#nextNote] = parts[1];
      else this.#nextNote++;
      for (const inner of parts[0].notes ?? []) this.#notes.push(inner);
    }
  }

  #newPage(repeat?: Slice): void {
    checkPageCount(this.draft.pages.length + this.pages.length);
    const { margins } = this.draft.settings;
    this.pages.push(emptyPage(this.#page));
    this.y = margins.top;
    this.#floor = this.#page.height - margins.bottom;
    this.#fresh = this.#flush = true;
    if (this.#waitingNote) {
      this.#drawNotes(this.pageHeight / 2);
      if (this.#page.notesHeight === 0) throw this.#tooTall(this.#waitingNote);
    }
    if (repeat) {
      const items: Item[] = [];
      repeat.draw(items, this.#x, this.y, 0);
      this.#page.items.push({ kind: "group", items, artifact: "Repeat" });
      this.y += repeat.height;
    }
  }

  #tooTall({ height }: Slice): Failure {
    const [tall, room] = [height, this.pageHeight].map((points) => round(pointsToMm(points), 1));
    return new Failure(
      `something ${tall} mm tall does not fit on a page that has ${room} mm between its margins`,
      "use a smaller size or line height, or a larger page",
    );
  }
}
