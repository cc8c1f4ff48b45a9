import { Failure } from "../../base/failure.ts";
import {
  dictOf,
  emptyPdf,
  getDict,
  getRaw,
  listFields,
  type PDFDict,
  type PdfFile,
  PDFRef,
  put,
  rewrite,
  type TreeEntry,
} from "../../pdf/mod.ts";
import type { PdfInput } from "../../read/mod.ts";
import { pruneResources } from "../content/resource_pruner.ts";
import { type Job, naming, openDecrypted, type OpenFile, Pacer } from "../job.ts";
import { annotationsOf, removeAnnotations, removeSignatures } from "../objects/annotations.ts";
import { ObjectCopier } from "../objects/object_copier.ts";
import { reachableSlots, wipe } from "../objects/reachable.ts";
import { Destinations } from "./destinations.ts";
import { copyDocumentEntries } from "./document_entries.ts";
import type { Excerpt, Placement } from "./excerpt.ts";
import { mergeForms } from "./merge_forms.ts";
import { mergeLayers } from "./merge_layers.ts";
import { interleave, type OutlineItem, readOutline, writeOutline } from "./outline.ts";
import { writePageLabels } from "./page_labels.ts";
import { checkPageCount, parsePageRanges } from "../../model/page_ranges.ts";
import { dropStructure, StructureMerger, trimStructure } from "./structure.ts";

export interface Part {
  input: PdfInput & { name: string };
  /** All, if absent. */
  pages?: string;
  /** Degrees clockwise, on top of each page's own. */
  rotate: number;
  /** Which of the pages turn; all, if absent. */
  rotatePages?: string;
}

interface Source extends OpenFile {
  name: string;
  /** The pages that are taken once, those that are taken a second time, and so on. */
  rounds: Omit<Placement, "ref">[][];
  timesTaken: number[];
  reopen(): OpenFile;
}

/** Each repeat of a page reads its source afresh. */
const MOST_OBJECTS_REREAD = 500_000;

function readParts(job: Job, parts: readonly Part[]): Source[] {
  const sources = new Map<Uint8Array, Source>();
  let position = 0;
  for (const { input, pages = "all", rotate, rotatePages = "all" } of parts) {
    if (!sources.has(input.bytes)) {
      sources.set(input.bytes, {
        ...openDecrypted(job, input),
        reopen: () => openDecrypted(job, input),
        name: input.name,
        rounds: [],
        timesTaken: [],
      });
    }
    const { rounds, timesTaken, pages: { length } } = sources.get(input.bytes)!;
    const [indexes, turning] = naming(
      input.name,
      () => [pages, rotatePages].map((text) => parsePageRanges(text, length)),
    );
    const turns = new Set(turning);
    checkPageCount(position + indexes.length);
    for (const index of indexes) {
      timesTaken[index] = (timesTaken[index] ?? 0) + 1;
      (rounds[timesTaken[index] - 1] ??= []).push({
        index,
        position: position++,
        rotate: turns.has(index) ? rotate : 0,
      });
    }
  }
  const reread = sources.values().reduce((sum, { rounds, file }) => sum + (rounds.length - 1) * file.size, 0);
  if (reread > MOST_OBJECTS_REREAD) {
    throw new Failure(
      "pages of so large a PDF cannot be repeated so often",
      "pick them into a file of their own first",
    );
  }
  return [...sources.values()];
}

function excerptsOf(source: Source, target: PdfFile): IteratorObject<Excerpt> {
  return source.rounds.values().map((round, number) => {
    const { file, pages } = number === 0 ? source : source.reopen();
    const copier = new ObjectCopier(file, target);
    const placements = round.map((placement) => ({ ...placement, ref: PDFRef.of(target.reserve()) }));
    for (const { index, ref } of placements) copier.redirect(pages[index].dict, ref);
    const positions = new Map(placements.map(({ index, position }) => [pages[index].dict, position]));
    return { name: source.name, file, pages, placements, positions, whole: round.length === pages.length, copier };
  });
}

/** Cuts every tie to the pages that are left out, so that copying the others cannot bring anything of theirs along. */
async function leaveOut(excerpt: Excerpt, pacer: Pacer): Promise<void> {
  const { file, pages, positions } = excerpt;
  const taken = pages.filter(({ dict }) => positions.has(dict));
  const others = pages.filter(({ dict }) => !positions.has(dict));
  const staying = new Set(taken.flatMap(annotationsOf));
  const widgets = listFields(file).flatMap((field) => field.widgets.length > 0 ? field.widgets : field).map((
    { dict },
  ) => dict);
  removeAnnotations(file, taken, [...others.flatMap(annotationsOf), ...widgets].filter((each) => !staying.has(each)));
  await pruneResources(file, taken, pacer);
  for (const { dict } of others) {
    wipe(dict);
    excerpt.copier.redirect(dict);
  }
  // Editors keep a copy of the whole document there.
  for (const { key, replace } of reachableSlots(file)) if (key === "PieceInfo") replace(undefined);
}

/** `drawn` holds the first copy of each page of the source, whose content a repeat shares. */
function copyPages({ pages, placements, copier }: Excerpt, target: PdfFile, drawn: Map<number, PDFDict>): void {
  for (const { index, ref, rotate } of placements) {
    const page = pages[index];
    const earlier = drawn.get(index);
    const source = page.dict.clone();
    for (const key of ["Parent", "B", "DPart", "Resources", ...earlier ? ["Contents"] : []]) {
      put(source, key, undefined);
    }
    const copy = dictOf(copier.copy(source))!;
    const shared = earlier ? getRaw(earlier, "Resources") : page.resources && copier.copyShared(page.resources);
    put(copy, "Resources", shared ?? {});
    if (earlier) put(copy, "Contents", getRaw(earlier, "Contents"));
    put(copy, "Type", "Page");
    put(copy, "Parent", getRaw(target.catalog, "Pages"));
    put(copy, "MediaBox", page.mediaBox);
    put(copy, "CropBox", page.cropBox.every((edge, side) => edge === page.mediaBox[side]) ? undefined : page.cropBox);
    put(copy, "Rotate", ((page.rotate + rotate) % 360 + 360) % 360 || undefined);
    target.set(ref, copy);
    if (!earlier) drawn.set(index, copy);
  }
}

export async function assemblePdf(job: Job, parts: readonly Part[]): Promise<{ bytes: Uint8Array; pageCount: number }> {
  const pacer = new Pacer(job);
  const sources = readParts(job, parts);
  const target = emptyPdf(sources.map(({ file }) => file.version).sort().at(-1)!);
  const tagged = sources.filter(({ file }) => getDict(file.catalog, "StructTreeRoot"));
  const structure = tagged.length === sources.length ? new StructureMerger(target) : undefined;
  if (!structure) {
    for (const { name } of tagged) job.warn(`the tags of ${name} were dropped, as other inputs have none`);
  }

  const excerpts: Excerpt[] = [];
  const outlines: OutlineItem[][] = [];
  const names: TreeEntry[][] = [];
  const kids: PDFRef[] = [];
  for (const [done, source] of sources.entries()) {
    const drawn = new Map<number, PDFDict>();
    for (const excerpt of excerptsOf(source, target)) {
      await pacer.pause();
      if (removeSignatures(excerpt.file, excerpt.pages) > 0) {
        job.warn(`${source.name} is signed; its signatures do not carry over`);
      }
      const destinations = new Destinations(excerpt);
      outlines.push(readOutline(excerpt, destinations));
      if (!excerpt.whole) await leaveOut(excerpt, pacer);
      destinations.settle();
      if (structure) trimStructure(excerpt);
      else dropStructure(excerpt);
      const copyStructure = structure?.prepare(excerpt, excerpts.length);
      copyPages(excerpt, target, drawn);
      copyStructure?.();
      names.push(destinations.names());
      excerpts.push(excerpt);
      for (const { position, ref } of excerpt.placements) kids[position] = ref;
    }
    job.progress(done + 1, sources.length);
  }

  const tree = getDict(target.catalog, "Pages")!;
  put(tree, "Kids", kids);
  put(tree, "Count", kids.length);
  mergeForms(job, target, excerpts);
  mergeLayers(target, excerpts);
  writeOutline(target, interleave(outlines));
  writePageLabels(target, excerpts);
  copyDocumentEntries(job, target, excerpts, names.flat());
  structure?.finish();
  return { bytes: rewrite(target), pageCount: kids.length };
}
