import type { Attachment } from "./attachment.ts";
import type { Conformance } from "./conformance.ts";
import { type Edges, emptyPage, type Page, type Size } from "./frame.ts";
import { type Color, DEFAULT_STYLE, type TextStyle } from "./style.ts";

/** What is fixed when a document is created. */
export interface Settings {
  title?: string;
  author?: string;
  language?: string;
  margins: Edges;
  conformance: Conformance[];
  attachments?: Attachment[];
  accent: Color;
  /** Folders and files that hold the user's own fonts. */
  fontPaths: string[];
}

/** A header or a footer, with `{page}`, `{pages}` and `{title}` still to be filled. */
export interface RunningText {
  left?: string;
  center?: string;
  right?: string;
  style: TextStyle;
}

/** What a call may replace. */
export interface DraftState {
  /** Where the next content goes on the last page. */
  y: number;
  style: TextStyle;
  header?: RunningText;
  footer?: RunningText;
  /** Once some text has needed an embedded font, later text matches it. */
  embedsFonts: boolean;
  noteCount: number;
}

/** A document that is still being built. Placed content never moves. */
export interface Draft extends DraftState {
  settings: Settings;
  pages: Page[];
  /** The names that links can lead to. */
  anchors: Set<string>;
  /** Counts changes, so that an approval can be bound to the content. */
  revision: number;
}

/** One call's addition, built apart from the draft so that a failure needs no undo. */
export interface DraftChange {
  state?: Partial<DraftState>;
  /** The first continues the draft's last page; the rest are new. */
  pages?: Page[];
  /** The first takes the place of the draft's last page instead, which was empty. */
  replacesPage?: boolean;
  anchors?: Iterable<string>;
}

export function newDraft(settings: Settings, size: Size): Draft {
  return {
    settings,
    pages: [emptyPage(size, settings.margins)],
    anchors: new Set(),
    revision: 0,
    y: settings.margins.top,
    style: DEFAULT_STYLE,
    embedsFonts: settings.conformance.length > 0,
    noteCount: 0,
  };
}

export function applyChange(draft: Draft, { state, pages = [], replacesPage, anchors = [] }: DraftChange): void {
  const last = draft.pages.at(-1)!;
  for (const [index, page] of pages.entries()) {
    if (index > 0) draft.pages.push(page);
    else if (replacesPage) draft.pages[draft.pages.length - 1] = page;
    else {
      for (const item of page.items) last.items.push(item);
      for (const item of page.notes) last.notes.push(item);
      last.notesHeight = page.notesHeight;
    }
  }
  for (const name of anchors) draft.anchors.add(name);
  Object.assign(draft, state);
  draft.revision++;
}

/** Where a call's tags start counting, so that they are read after those of the calls before it. */
export function firstOrder({ revision }: Draft): number {
  return revision * 2 ** 32;
}
