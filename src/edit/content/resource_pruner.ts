import { LIMITS } from "../../base/limits.ts";
import {
  dictOf,
  getDict,
  type Page,
  type PDFDict,
  type PdfFile,
  PDFName,
  type PDFObject,
  type PDFRawStream,
  put,
} from "../../pdf/mod.ts";
import type { Pacer } from "../job.ts";
import { annotationsOf, appearancesOf } from "../objects/annotations.ts";
import { tooDeep } from "./content_limits.ts";
import type { Operation } from "./operation.ts";
import {
  holderOf,
  keyFor,
  lookUp,
  pageContent,
  pageScope,
  readContent,
  type Scope,
  scopeOf,
  streamsOf,
  type Use,
  useOf,
} from "./resources.ts";

const DEFAULT_SPACES = ["DefaultGray", "DefaultRGB", "DefaultCMYK"].map((name) => ({ category: "ColorSpace", name }));

/** Narrows resources to what is drawn. They are often shared, and would carry along what was removed or left out. */
export class ResourcePruner {
  /** For each form, pattern, soft mask or Type 3 font that has been pruned, the names that it takes from outside. */
  private readonly borrowed = new Map<PDFObject, Use[]>();

  constructor(private readonly file: PdfFile) {}

  prunePage(page: Page): void {
    page.resources = this.usedBy(pageContent(page).operations, pageScope(page));
    put(page.dict, "Resources", page.resources);
  }

  /** A form that no page draws, such as an annotation's appearance. */
  pruneForm(form: PDFRawStream): void {
    this.prune(form, [form], [], 0);
  }

  /** New resources, with only what the operations need. */
  usedBy(operations: readonly Operation[], scope: Scope): PDFDict {
    return this.select(this.usesOf(operations, scope, 0), scope);
  }

  private usesOf(operations: readonly Operation[], scope: Scope, depth: number): Use[] {
    const uses = new Map<string, Use>();
    const note = (use: Use): void => void uses.set(`${use.category}/${use.name}`, use);
    for (const step of operations) {
      const use = useOf(step);
      if (use) note(use);
    }
    for (const use of uses.values()) {
      const resource = lookUp(scope, use);
      const streams = streamsOf(resource);
      if (streams.length === 0) continue;
      const owner = use.category === "Font" ? resource! : streams[0];
      this.prune(owner, streams, scope, depth + 1).forEach(note);
    }
    return [...uses.values()];
  }

  private prune(owner: PDFObject, streams: PDFRawStream[], outer: Scope, depth: number): Use[] {
    if (depth > LIMITS.nesting) throw tooDeep();
    if (!this.borrowed.has(owner)) {
      this.borrowed.set(owner, []);
      const own = scopeOf(owner, []);
      const uses = this.usesOf(readContent(streams).operations, [...own, ...outer], depth);
      this.borrowed.set(owner, uses.filter((use) => !holderOf(own, use)));
      if (own.length > 0) put(dictOf(owner)!, "Resources", this.select(uses, own));
    }
    return this.borrowed.get(owner)!;
  }

  private select(uses: readonly Use[], scope: Scope): PDFDict {
    const selected = this.file.makeDict();
    for (const use of [...uses, ...DEFAULT_SPACES]) {
      const key = PDFName.of(keyFor(use.name));
      const value = holderOf(scope, use)?.get(key);
      if (!value) continue;
      if (!getDict(selected, use.category)) put(selected, use.category, {});
      getDict(selected, use.category)!.set(key, value);
    }
    return selected;
  }
}

export async function pruneResources(file: PdfFile, pages: readonly Page[], pacer: Pacer): Promise<void> {
  const pruner = new ResourcePruner(file);
  for (const page of pages) {
    await pacer.pause();
    pruner.prunePage(page);
    for (const form of annotationsOf(page).flatMap(appearancesOf)) pruner.pruneForm(form);
  }
}
