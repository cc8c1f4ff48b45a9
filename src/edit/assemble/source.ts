import { latin1Text } from "../../base/bytes.ts";
import { LIMITS } from "../../base/limits.ts";
import {
  decodeStream,
  get,
  getDict,
  getList,
  type Page,
  type PdfFile,
  type PDFObject,
  PDFRawStream,
  readPacket,
} from "../../pdf/mod.ts";
import type { PdfInput } from "../../read/mod.ts";
import { ResourcePruner } from "../content/resource_pruner.ts";
import { type Job, openDecrypted } from "../job.ts";
import { annotationsOf, appearancesOf, removeSignatures } from "../objects/annotations.ts";
import { addTo } from "./branches.ts";
import { Destinations } from "./destinations.ts";
import { FieldTree } from "./field_tree.ts";
import { OutlineTree } from "./outline.ts";
import { type Label, readLabels } from "./page_labels.ts";
import { TagTree } from "./tag_tree.ts";

export interface SourceInput extends PdfInput {
  name: string;
  /** It was made for this assembly, from a picture or as its index. */
  isMade?: boolean;
}

/** Whether a page lists only plain fonts, and selects each. Most pages of text do, and need not be parsed. */
function usesAllItLists({ dict, resources }: Page): boolean {
  const fonts = getDict(resources, "Font"), contents = getList(dict, "Contents");
  if (!fonts || resources!.keys().some((key) => !/^\/(Font|ProcSet)$/.test(key.asString()))) return false;
  if (contents.length !== 1 || !(contents[0] instanceof PDFRawStream)) return false;
  const text = latin1Text(decodeStream(contents[0], LIMITS.inflatedBytes / 2));
  const selected = new Set(text.match(/\/\w{1,32}(?= [\d.]{1,12} Tf)/g));
  return fonts.keys().every((key) => selected.has(key.asString()) && !get(fonts.lookup(key), "CharProcs"));
}

/** An input, with what belongs to each of its pages looked up once. Taking pages from it leaves it as it is. */
export class Source {
  readonly name: string;
  readonly isMade: boolean;
  readonly file: PdfFile;
  readonly pages: Page[];
  /** By a page's dictionary. */
  readonly indexes: Map<PDFObject | undefined, number>;
  /** The indexes of the pages that list an annotation: nearly always one. */
  readonly annotationPages = new Map<PDFObject | undefined, number[]>();
  readonly destinations: Destinations;
  readonly outline: OutlineTree;
  readonly fields: FieldTree;
  readonly tags?: TagTree;
  readonly labels: (Label | undefined)[];
  readonly packet: string;
  private readonly pruner: ResourcePruner;
  private readonly pruned = new Set<Page>();

  constructor(job: Job, input: SourceInput, withTags = true) {
    const { file, pages } = openDecrypted(job, input);
    [this.name, this.isMade, this.file, this.pages] = [input.name, input.isMade ?? false, file, pages];
    if (removeSignatures(file, pages) > 0) job.warn(`${input.name} is signed; its signatures do not carry over`);
    this.indexes = new Map(pages.map(({ dict }, index) => [dict, index]));
    pages.forEach((page, index) => annotationsOf(page).forEach((each) => addTo(this.annotationPages, each, index)));
    this.destinations = new Destinations(file, pages, this.indexes);
    this.outline = new OutlineTree(file, this.destinations);
    this.fields = new FieldTree(file);
    const root = withTags ? getDict(file.catalog, "StructTreeRoot") : undefined;
    this.tags = root && new TagTree(file, root);
    this.labels = readLabels(file, pages.length);
    this.packet = readPacket(file);
    this.pruner = new ResourcePruner(file);
  }

  /** Resources are often shared, and would carry along what only other pages draw. */
  prune(page: Page): void {
    if (this.pruned.has(page)) return;
    this.pruned.add(page);
    if (!usesAllItLists(page)) this.pruner.prunePage(page);
    for (const form of annotationsOf(page).flatMap(appearancesOf)) this.pruner.pruneForm(form);
  }
}
