import { sameBytes } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import type { Attachment } from "./attachment.ts";
import type { Conformance } from "./conformance.ts";
import { type Edges, emptyPage, type Page, type Size } from "./frame.ts";
import { checkPageCount } from "./page_ranges.ts";
import { type Color, DEFAULT_STYLE, type TextStyle } from "./style.ts";

/** What is fixed when a document is created. */
export interface Settings {
  title?: string;
  author?: string;
  language?: string;
  margins: Edges;
  conformance: Conformance[];
  attachments?: Attachment[];
  /** Where it is an electronic invoice: what its templates see of that. The XML is among the attachments. */
  invoice?: object;
  accent: Color;
  /** The first page has no header, footer or margin boxes. */
  cover?: boolean;
  numbering?: boolean;
  /** What relative links count from. */
  baseUrl?: string;
  /** Folders and files that hold the user's own fonts. */
  fontPaths: string[];
}

/** A header or a footer, with `{page}`, `{pages}`, `{title}` and `{section}` still to be filled. */
export interface RunningText {
  left?: string;
  center?: string;
  right?: string;
  style: TextStyle;
}

/** How far numbering has come. */
export interface Numbers {
  /** The level of the headings that are numbered 1, 2, 3. */
  top?: number;
  headings: number[];
  figure: number;
  table: number;
  equation: number;
  byAnchor: Map<string, string>;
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
  numbers?: Numbers;
  /** Frees, for other documents, what the last addition borrowed. The draft is of no use afterwards. */
  release?: () => void;
}

/** A document that is still being built. Placed content never moves. */
export interface Draft extends DraftState {
  settings: Settings;
  pages: Page[];
  /** The names that links can lead to. */
  anchors: Set<string>;
  /** Counts changes, so that an approval can be bound to the content. */
  revision: number;
  /** The finished parts before this one. Each has its own settings, header, footer and page numbers. */
  earlier: Draft[];
  /** What this part is called in the outline. */
  bookmark?: string;
  /** The arguments that it was created with, which win over front matter. */
  asked: Record<string, unknown>;
}

/** One call's addition, built apart from the draft so that a failure needs no undo. */
export interface DraftChange {
  state?: Partial<DraftState>;
  /** The first continues the draft's last page; the rest are new. */
  pages?: Page[];
  /** The first takes the place of the draft's last page instead, which was empty. */
  replacesPage?: boolean;
  anchors?: Iterable<string>;
  /** In place of all the above: what the draft becomes. */
  whole?: Draft;
}

export function newDraft(settings: Settings, size: Size): Draft {
  return {
    settings,
    pages: [emptyPage(size, settings.margins)],
    anchors: new Set(),
    revision: 0,
    earlier: [],
    asked: {},
    y: settings.margins.top,
    style: DEFAULT_STYLE,
    embedsFonts: settings.conformance.length > 0,
    noteCount: 0,
  };
}

export function partsOf(draft: Draft): Draft[] {
  return [...draft.earlier, draft];
}

function pagesBefore({ earlier }: Draft): number {
  return earlier.reduce((sum, { pages }) => sum + pages.length, 0);
}

export function pageCount(draft: Draft): number {
  return pagesBefore(draft) + draft.pages.length;
}

/** Whether nothing has been added to its last part. */
export function isBlank({ pages, y }: Draft): boolean {
  return pages.length === 1 && pages[0].items.length === 0 && y <= pages[0].margins.top;
}

/** One that changes can be applied to without touching the first. */
export function copyOf(draft: Draft): Draft {
  const last = draft.pages.at(-1)!;
  const pages = draft.pages.with(-1, { ...last, items: [...last.items], notes: [...last.notes] });
  return { ...draft, pages, anchors: new Set(draft.anchors) };
}

/** The draft with `part` as its next. A last part that is blank gives way, unless it has a bookmark. */
export function followedBy(draft: Draft, part: Draft): Draft {
  const earlier = isBlank(draft) && draft.bookmark === undefined ? draft.earlier : [...draft.earlier, finished(draft)];
  if (earlier.length) checkSameFile(earlier[0].settings, part.settings);
  const next = { ...part, earlier, revision: draft.revision + 1 };
  checkPageCount(pageCount(next));
  return next;
}

/** Its margin boxes are set now, since what could set them later holds on to the part's whole tree of boxes. */
function finished(part: Draft): Draft {
  const pages = part.pages.map((page) => {
    const items = page.marginItems?.(part.pages.length);
    return items ? { ...page, marginItems: giving(items) } : page;
  });
  return { ...part, pages, earlier: [], release: undefined };
}

/** Apart, so that the function closes over nothing else. */
function giving<T>(value: T): () => T {
  return () => value;
}

/** What holds for a whole file comes from its first part. A later one need not repeat the attachments. */
function checkSameFile(first: Settings, later: Settings): void {
  const [usual, own] = [first, later].map(({ conformance }) => conformance.toSorted().join(" and ") || "none");
  if (usual !== own) throw new Failure(`this part's conformance is ${own}, but that of the PDF's first is ${usual}`);
  const isKnown = ({ name, bytes }: Attachment): boolean =>
    (first.attachments ?? []).some((each) => each.name === name && sameBytes(each.bytes, bytes));
  const file = later.attachments?.find((each) => !isKnown(each));
  if (!file) return;
  throw new Failure(
    `this part has its own ${file.name}, but the parts of one PDF share its attachments`,
    "make a PDF of each",
  );
}

export function applyChange(draft: Draft, change: DraftChange): void {
  const { state, pages = [], replacesPage, anchors = [], whole } = change;
  // A new draft lacks the keys that are optional.
  if (whole) {
    Object.assign(draft, { header: undefined, footer: undefined, bookmark: undefined, numbers: undefined }, whole);
  }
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
