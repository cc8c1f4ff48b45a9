import { sameBytes } from "../../base/bytes.ts";
import {
  getRawList,
  nameText,
  PDFArray,
  PDFDict,
  type PdfFile,
  type PDFObject,
  PDFRawStream,
  sameObject,
  stringBytes,
} from "../../pdf/mod.ts";

/** What may differ between two revisions. */
export interface Allowances {
  /** For a dictionary of the earlier revision, the keys whose values are free to change. */
  free: Map<PDFDict, string[]>;
  /** Whether the later revision may have gained `item` in the list at `key` of `owner`, an earlier dictionary. */
  mayAdd(owner: PDFDict, key: string, item: PDFObject | undefined): boolean;
  /** Whether `item` in such a list, in either revision, is judged elsewhere. */
  isExempt(owner: PDFDict, key: string, item: PDFObject | undefined): boolean;
}

interface Step {
  before?: PDFObject;
  after?: PDFObject;
  /** Nothing may differ from here on. What is drawn is strict, even an object that is also a form field. */
  strict: boolean;
  key?: string;
  parent?: Step;
}

const DRAWN = new Set(["Contents", "Resources", "AP"]);
const LISTS = new Set(["Fields", "Kids", "Annots", "K"]);
/** Pairing one object with ever more others would make the walk quadratic. */
const MAX_PARTNERS = 8;

/** Walks two revisions side by side. Comparing what is reachable also finds an object that was swapped or freed. */
export class Comparison {
  private readonly lenientPairs = new Map<PDFObject, PDFObject[]>();
  private readonly strictPairs = new Map<PDFObject, PDFObject[]>();
  private queue: Step[] = [];

  constructor(
    private readonly earlier: PdfFile,
    private readonly later: PdfFile,
    private readonly allowances?: Allowances,
  ) {}

  /**
   * The keys that lead to the nearest difference that is not allowed, if there is one. No pair is compared twice, even
   * across calls, so once a difference is found a later call may miss one in the objects that they share.
   */
  findDifference(before: PDFObject | undefined, after: PDFObject | undefined): string[] | undefined {
    this.queue = [{ before, after, strict: !this.allowances }];
    for (const step of this.queue) if (!this.matches(step)) return pathTo(step);
  }

  /** Compares one level, and queues the next. */
  private matches(step: Step): boolean {
    const [before, after] = [this.earlier.resolve(step.before), this.later.resolve(step.after)];
    if (!(before instanceof PDFDict || before instanceof PDFArray || before instanceof PDFRawStream) || !after) {
      const [first, second] = [stringBytes(before), stringBytes(after)];
      return first && second ? sameBytes(first, second) : sameObject(before, after);
    }
    const pairs = step.strict ? this.strictPairs : this.lenientPairs;
    const partners = pairs.get(before) ?? [];
    if (partners.includes(after)) return true;
    if (partners.length >= MAX_PARTNERS) return false;
    pairs.set(before, [...partners, after]);

    if (before instanceof PDFArray) {
      if (!(after instanceof PDFArray) || before.size() !== after.size()) return false;
      for (let index = 0; index < before.size(); index++) {
        this.queue.push({ before: before.get(index), after: after.get(index), strict: step.strict, parent: step });
      }
    } else if (before instanceof PDFDict) {
      if (!(after instanceof PDFDict)) return false;
      this.queueEntries(step, before, after, !step.strict && this.allowances?.free.get(before) || []);
    } else {
      if (!(after instanceof PDFRawStream) || !sameBytes(before.contents, after.contents)) return false;
      this.queueEntries(step, before.dict, after.dict, ["Length"]);
    }
    return true;
  }

  private queueEntries(parent: Step, before: PDFDict, after: PDFDict, ignored: string[]): void {
    for (const name of new Set([...before.keys(), ...after.keys()])) {
      const key = nameText(name);
      if (ignored.includes(key)) continue;
      const step = {
        before: before.get(name),
        after: after.get(name),
        strict: parent.strict || DRAWN.has(key),
        key,
        parent,
      };
      if (!step.strict && LISTS.has(key)) {
        const isOld = (item: PDFObject): boolean => !this.allowances?.mayAdd(before, key, this.later.resolve(item));
        const itemsOf = (file: PdfFile, owner: PDFDict): PDFObject[] =>
          getRawList(owner, key).filter((item) => !this.allowances?.isExempt(before, key, file.resolve(item)));
        step.before = this.earlier.context.obj(itemsOf(this.earlier, before));
        step.after = this.later.context.obj(itemsOf(this.later, after).filter(isOld));
      }
      this.queue.push(step);
    }
  }
}

function pathTo(last: Step): string[] {
  const keys: string[] = [];
  for (let step: Step | undefined = last; step; step = step.parent) if (step.key) keys.push(step.key);
  return keys.reverse();
}
