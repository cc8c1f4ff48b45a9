import type { PageFacts } from "../model/box_tree.ts";
import type { Typesetter } from "../model/font.ts";
import { block } from "./block.ts";
import { BY_KIND } from "./by_kind.ts";
import type { Job } from "./space.ts";

const NO_FACTS: PageFacts = { page: 1, pages: 1, pageOf: () => undefined, named: () => undefined };

type Memo = WeakMap<object, Map<string, unknown>>;

export function newJob(typesetter: Typesetter, given: Partial<Omit<Job, "byKind" | "memo" | "turnPage">> = {}): Job {
  const { facts = (): PageFacts => NO_FACTS, formatters = {}, pageHeight = Infinity, warn = (): void => {} } = given;
  const kept: Memo = new WeakMap();
  let ofPage: Memo = new WeakMap();
  let reads = 0;
  return {
    typesetter,
    byKind: BY_KIND,
    formatters: { block, lines: block, ...formatters },
    pageHeight,
    tallLines: false,
    warn,
    facts(): PageFacts {
      reads++;
      return facts();
    },
    memo<T>(key: object, slot: string, make: () => T): T {
      const known = kept.get(key)?.get(slot);
      if (known !== undefined) return known as T;
      const current = ofPage.get(key)?.get(slot);
      if (current !== undefined) {
        reads++;
        return current as T;
      }
      const before = reads;
      const made = make();
      const memo = reads === before ? kept : ofPage;
      memo.set(key, (memo.get(key) ?? new Map()).set(slot, made));
      return made;
    },
    turnPage: (): void => void (ofPage = new WeakMap()),
  };
}
