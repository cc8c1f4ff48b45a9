import type { PageFacts } from "../model/box_tree.ts";
import type { Typesetter } from "../model/font.ts";
import type { Job } from "./space.ts";

const NO_FACTS: PageFacts = { page: 1, pages: 1, pageOf: () => undefined, named: () => undefined };

export function newJob(typesetter: Typesetter, given: Partial<Omit<Job, "memo">> = {}): Job {
  const { facts = (): PageFacts => NO_FACTS, formatters = {}, pageHeight = Infinity, warn = (): void => {} } = given;
  const kept = new WeakMap<object, Map<string, unknown>>();
  let reads = 0;
  return {
    typesetter,
    formatters,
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
      const before = reads;
      const made = make();
      if (reads === before) kept.set(key, (kept.get(key) ?? new Map()).set(slot, made));
      return made;
    },
  };
}
