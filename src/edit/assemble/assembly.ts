import { Failure } from "../../base/failure.ts";
import {
  dictOf,
  emptyPdf,
  getDict,
  getRaw,
  type Literal,
  type PDFDict,
  type PdfFile,
  put,
  type RewriteOptions,
} from "../../pdf/mod.ts";
import type { Job, Pacer } from "../job.ts";
import { DocumentEntries } from "./document_entries.ts";
import { type Choice, Excerpt, type Placement } from "./excerpt.ts";
import { FormMerger } from "./merge_forms.ts";
import { mergeLayers } from "./merge_layers.ts";
import { interleave, type OutlineItem, writeOutline } from "./outline.ts";
import { type Label, writePageLabels } from "./page_labels.ts";
import type { Source } from "./source.ts";
import { StructureMerger } from "./structure.ts";

/** Each repeat of a page has annotations and tags of its own. */
const MOST_REPEATED_OBJECTS = 500_000;
const UNTAGGED_NAMED = 3;

/** The pages that are taken once, those that are taken a second time, and so on. */
function roundsOf(choices: readonly Choice[]): Choice[][] {
  const rounds: Choice[][] = [], timesTaken = new Map<number, number>();
  for (const choice of choices) {
    const earlier = timesTaken.get(choice.index) ?? 0;
    timesTaken.set(choice.index, earlier + 1);
    (rounds[earlier] ??= []).push(choice);
  }
  return rounds;
}

/** A new PDF that takes pages from one source after another, and keeps nothing of a source but its copies. */
export class Assembly {
  readonly target: PdfFile = emptyPdf("1.0");
  readonly pages: (Placement & { label?: Label })[] = [];
  readonly entries: DocumentEntries;
  private readonly structure = new StructureMerger(this.target);
  private readonly form: FormMerger;
  private readonly outlines: OutlineItem[][] = [];
  private readonly untagged: string[] = [];
  private version = "1.0";
  private repeatedObjects = 0;
  private compacted = 1;

  constructor(private readonly job: Job, private readonly pacer: Pacer) {
    this.form = new FormMerger(job, this.target);
    this.entries = new DocumentEntries(job, this.target);
  }

  get isTagged(): boolean {
    return !this.structure.isEmpty;
  }

  async add(source: Source, choices: readonly Choice[]): Promise<void> {
    const { target, structure } = this;
    const drawn = new Map<number, PDFDict>();
    if (source.file.version > this.version) this.version = source.file.version;
    if (!source.tags && !source.isMade) this.untagged.push(source.name);
    for (const [number, round] of roundsOf(choices).entries()) {
      const before = target.size;
      const excerpt = new Excerpt(source, round, target, structure.keys());
      structure.prepare(excerpt);
      for (const placement of excerpt.placements) {
        await this.pacer.pause();
        if (!excerpt.whole) source.prune(source.pages[placement.index]);
        this.pages.push({ ...placement, label: source.labels[placement.index] });
      }
      for (const placement of excerpt.placements) this.copyPage(excerpt, placement, drawn);
      this.outlines.push(source.outline.copy(excerpt));
      this.form.add(excerpt);
      mergeLayers(target, excerpt);
      this.entries.add(excerpt);
      structure.add(excerpt);
      if (number > 0 && (this.repeatedObjects += target.size - before) > MOST_REPEATED_OBJECTS) {
        throw new Failure("pages with so many tags or annotations cannot be repeated so often", "make several files");
      }
    }
  }

  /** Spares memory, for more sources to come. */
  compact(): void {
    this.structure.freeze(this.compacted);
    this.compacted = this.target.size;
  }

  /** `drawn` holds the first copy of each page of the source, whose content a repeat shares. */
  private copyPage({ source, copier }: Excerpt, { index, ref, rotate }: Placement, drawn: Map<number, PDFDict>): void {
    const page = source.pages[index], earlier = drawn.get(index);
    const bare = page.dict.clone();
    for (const key of ["Parent", "B", "DPart", "Resources", ...earlier ? ["Contents"] : []]) put(bare, key, undefined);
    const copy = dictOf(copier.copy(bare))!;
    const shared = earlier ? getRaw(earlier, "Resources") : page.resources && copier.copyShared(page.resources);
    put(copy, "Resources", shared ?? {});
    if (earlier) put(copy, "Contents", getRaw(earlier, "Contents"));
    put(copy, "Type", "Page");
    put(copy, "Parent", getRaw(this.target.catalog, "Pages"));
    put(copy, "MediaBox", page.mediaBox);
    put(copy, "CropBox", page.cropBox.every((edge, side) => edge === page.mediaBox[side]) ? undefined : page.cropBox);
    put(copy, "Rotate", ((page.rotate + rotate) % 360 + 360) % 360 || undefined);
    this.target.set(ref, copy);
    if (!earlier) drawn.set(index, copy);
  }

  /** An action that goes to a page of the result, and in a tagged one to its first element too, as PDF/UA-2 demands. */
  goTo({ ref }: Placement): Literal {
    const element = this.version >= "2.0" ? this.structure.elementOn(this.target.resolve(ref)) : undefined;
    return { S: "GoTo", D: [ref, "Fit"], SD: element && [element, "Fit"] };
  }

  /** Completes `target`, and tells how to write it. `arrange` may change the outline. */
  finish(arrange = (items: OutlineItem[]): OutlineItem[] => items): RewriteOptions {
    const { target, version, untagged } = this;
    const pages = this.pages.sort((a, b) => a.position - b.position);
    const tree = getDict(target.catalog, "Pages")!;
    put(tree, "Kids", pages.map(({ ref }) => ref));
    put(tree, "Count", pages.length);
    writeOutline(target, arrange(interleave(this.outlines)));
    writePageLabels(target, pages.map(({ label }) => label));
    for (const part of [this.form, this.entries, this.structure]) part.finish();
    if (this.isTagged && untagged.length > 0) {
      const more = untagged.length > UNTAGGED_NAMED ? ` and ${untagged.length - UNTAGGED_NAMED} more` : "";
      const names = `${untagged.slice(0, UNTAGGED_NAMED).join(", ")}${more}`;
      this.job.warn(`the pages of ${names} have no tags, though the others do: screen readers may pass over them`);
    }
    return { version, kind: version < "1.5" ? "table" : "stream" };
  }
}
