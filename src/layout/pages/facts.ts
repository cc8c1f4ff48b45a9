// Page numbers and named strings, gathered page by page (CSS Generated Content for Paged Media, 1 and 3).
import type { Box, PageFacts } from "../../model/box_tree.ts";
import type { Occurrence, Style } from "../../model/computed_style.ts";
import type { Draft } from "../../model/draft.ts";
import { eachItem } from "../../model/frame.ts";
import type { Landmarks } from "./landmarks.ts";

type Values = Map<string, string | Box>;

interface Entry {
  /** The `page` counter. */
  counter: number;
  /** As the page before left them. */
  inherited: Values;
  sets: Landmarks["sets"];
}

/** What one run over the pages has found. */
export class Ledger {
  readonly #entries: Entry[] = [];
  readonly #anchors = new Map<string, number>();
  #values: Values = new Map();
  #earlier: Map<string | undefined, number> | undefined;

  /** `first` is the number of the first page that the call fills. */
  constructor(private readonly draft: Draft, private readonly first: number) {}

  /** The `page` counter of the next page, which has this style. */
  nextCounter(style: Style | undefined): number {
    const given = (changes: Style["counterSet"] | undefined): number | undefined =>
      changes?.findLast(([name]) => name === "page")?.[1];
    const before = this.#entries.at(-1)?.counter ?? this.first - 1;
    const reset = given(style?.counterReset);
    return given(style?.counterSet) ??
      (reset ?? before) + (given(style?.counterIncrement) ?? Number(reset === undefined));
  }

  add(counter: number, { anchors, sets }: Pick<Landmarks, "anchors" | "sets">): void {
    this.#entries.push({ counter, inherited: this.#values, sets });
    if (sets.length) {
      this.#values = new Map([
        ...this.#values,
        ...sets.map(({ name, value }) => [name, value] as const),
      ]);
    }
    for (const name of anchors) if (!this.#anchors.has(name)) this.#anchors.set(name, counter);
  }

  /** Of the call's page at `index`. Without `pages`, the document ends with this call. */
  factsOf(index: number, page: number, pages: number = this.first - 1 + this.#entries.length): PageFacts {
    return {
      page,
      pages,
      pageOf: (anchor) => this.#anchors.get(anchor) ?? this.#earlierPageOf(anchor),
      named: (name, which) => this.#entries[index] && valueOf(this.#entries[index], name, which),
    };
  }

  agrees(other: Ledger): boolean {
    return this.#entries.length === other.#entries.length &&
      [...this.#anchors].every(([name, page]) => other.#anchors.get(name) === page);
  }

  #earlierPageOf(anchor: string): number | undefined {
    if (!this.draft.anchors.has(anchor)) return undefined;
    if (!this.#earlier?.has(anchor)) {
      const earlier = this.#earlier = new Map();
      this.draft.pages.forEach(({ items }, at) =>
        eachItem(items, (item) => item.kind === "anchor" && earlier.set(item.name, at + 1))
      );
    }
    return this.#earlier.get(anchor);
  }
}

function valueOf({ inherited, sets }: Entry, name: string, which: Occurrence): string | Box | undefined {
  const own = sets.filter((set) => set.name === name);
  if (own.length === 0 || (which === "start" && !own[0].isFirst)) return inherited.get(name);
  return which === "first-except" ? undefined : own.at(which === "last" ? -1 : 0)!.value;
}
