// A bundle's bookmarks and index.
import { LIMITS } from "../../base/limits.ts";
import { checkPageCount } from "../../model/page_ranges.ts";
import { getDict, getList, getRectangle, getText, type PDFDict, put, textString } from "../../pdf/mod.ts";
import type { Job } from "../job.ts";
import type { Assembly } from "./assembly.ts";
import type { Placement } from "./excerpt.ts";
import type { OutlineItem } from "./outline.ts";
import { Source } from "./source.ts";

export interface Chapter {
  title: string;
  /** Of its first page: a multiple of the most pages that it can have. */
  position: number;
}

export interface IndexOrder {
  /** `page` counts from the first page after the index, as 1. `url` is what its link must lead to. */
  entries: { title: string; page: number; url: string }[];
  /** The standards that all the parts claim, as `pdfaid:part=2` and the like. */
  claims: string[];
  /** Of the first part. */
  language?: string;
  firstPage: { width: number; height: number };
}

/** Typesets an index as a PDF. */
export type MakeIndex = (order: IndexOrder) => Promise<Uint8Array>;

/** No such host can exist (RFC 2606). */
const STAND_IN = "https://part.invalid/";

/** Each chapter's first page, and its number. */
function openings({ pages }: Assembly, chapters: readonly Chapter[]): { placement: Placement; page: number }[] {
  const sorted = pages.toSorted((a, b) => a.position - b.position);
  const byPosition = new Map(sorted.map((placement, at) => [placement.position, { placement, page: at + 1 }]));
  return chapters.map(({ position }) => byPosition.get(position)!);
}

export async function addIndex(
  job: Job,
  assembly: Assembly,
  chapters: readonly Chapter[],
  make: MakeIndex,
): Promise<void> {
  const { target, pages } = assembly, firsts = openings(assembly, chapters), count = pages.length;
  const [left, bottom, right, top] = getRectangle(target.resolve(firsts[0].placement.ref), "MediaBox")!;
  const bytes = await make({
    entries: chapters.map(({ title }, at) => ({ title, page: firsts[at].page, url: STAND_IN + at })),
    claims: assembly.entries.claims,
    language: getText(target.catalog, "Lang"),
    firstPage: { width: right - left, height: top - bottom },
  });
  const source = new Source(job, { bytes, name: "the index", isMade: true }, assembly.isTagged);
  checkPageCount(count + source.pages.length);
  await assembly.add(source, source.pages.map((_, index) => ({ index, position: index, rotate: 0 })));
  for (const link of pages.slice(count).flatMap(({ ref }) => getList(target.resolve(ref), "Annots"))) {
    const at = Number(getText(getDict(link, "A"), "URI")!.slice(STAND_IN.length));
    put(link as PDFDict, "A", assembly.goTo(firsts[at].placement));
  }
}

/** A bookmark for each chapter, with those of its pages under it. The index's own stay at the top. */
export function underChapters(assembly: Assembly, chapters: readonly Chapter[], items: OutlineItem[]): OutlineItem[] {
  const within = Map.groupBy(items, ({ position }) => position - position % LIMITS.pages);
  const firsts = openings(assembly, chapters);
  put(assembly.target.catalog, "PageMode", "UseOutlines");
  return (within.get(0) ?? []).concat(chapters.map(({ title, position }, at) => {
    const own = within.get(position) ?? [];
    const isEcho = own.length === 1 && own[0].position === position && getText(own[0].entries, "Title") === title;
    const entries = assembly.target.makeDict({ Title: textString(title), A: assembly.goTo(firsts[at].placement) });
    return { entries, isOpen: false, position, children: isEcho ? own[0].children : own };
  }));
}
