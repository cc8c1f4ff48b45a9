// CSS Lists 3, 4: a counter's scope is its element, the siblings after it, and all within them.
import type { CounterChange, Style } from "../model/computed_style.ts";
import { attribute, childElements, type Element } from "../model/element.ts";

/** The counters of one name in scope, the innermost first. Never changed, so that a target can keep it. */
interface Counter {
  value: number;
  reversed: boolean;
  /** Of the element that made it. */
  depth: number;
  outer: Counter | undefined;
}

export type CounterValues = (name: string) => number[];

const LIST_ITEM = "list-item";
const LISTS = ["ol", "ul", "menu", "dir"];
const LARGEST = 2 ** 31 - 1;

export class Counters {
  #inScope = new Map<string, Counter | undefined>();
  #depth = 0;
  /** The names of the counters in scope, in the order in which they were made. */
  #made: string[] = [];

  /** Goes into an element, whose own changes have been applied. */
  enter(): void {
    this.#depth++;
  }

  leave(): void {
    while (this.#made.length && this.#inScope.get(this.#made.at(-1)!)!.depth === this.#depth) {
      const name = this.#made.pop()!;
      this.#inScope.set(name, this.#inScope.get(name)!.outer);
    }
    this.#depth--;
  }

  /** `element` is undefined for a pseudo-element. */
  apply({ counterReset, counterIncrement, counterSet, display }: Style, element?: Element): void {
    for (const [name, value] of counterReset) {
      if (name !== LIST_ITEM || !element || !LISTS.includes(element.tagName)) this.reset(name, value);
    }
    for (const [name, step] of counterIncrement) this.increment(name, step);
    if (display === LIST_ITEM && !counterIncrement.some(isListItem)) {
      this.increment(LIST_ITEM, this.#inScope.get(LIST_ITEM)?.reversed ? -1 : 1);
    }
    const value = element?.tagName === "li" ? integerIn(element, "value") : undefined;
    if (value !== undefined) this.#set(LIST_ITEM, value);
    for (const [name, value] of counterSet) this.#set(name, value);
  }

  /** HTML 15.3.7. Called within the list, so that the items after a list that stands among them count on. */
  startList(list: Element, { counterReset }: Style): void {
    if (!LISTS.includes(list.tagName)) return;
    const reversed = list.tagName === "ol" && attribute(list, "reversed") !== undefined;
    const start = list.tagName === "ol" ? integerIn(list, "start") : undefined;
    const before = reversed ? (start ?? childElements(list, "li").length) + 1 : start === undefined ? start : start - 1;
    this.reset(LIST_ITEM, before ?? counterReset.find(isListItem)?.[1] ?? 0, reversed);
  }

  reset(name: string, value: number, reversed = false): void {
    const current = this.#inScope.get(name);
    const replaces = current?.depth === this.#depth;
    if (!replaces) this.#made.push(name);
    this.#inScope.set(name, { value, reversed, depth: this.#depth, outer: replaces ? current.outer : current });
  }

  increment(name: string, step: number): void {
    this.#set(name, (this.#inScope.get(name)?.value ?? 0) + step);
  }

  #set(name: string, value: number): void {
    if (!this.#inScope.get(name)) this.reset(name, 0);
    this.#inScope.set(name, { ...this.#inScope.get(name)!, value: Math.max(-LARGEST - 1, Math.min(LARGEST, value)) });
  }

  /** The outermost first; a lone 0 where there is none. */
  valuesOf(name: string): number[] {
    return valuesFrom(this.#inScope.get(name));
  }

  /** The values as they are now, for later. */
  snapshot(): CounterValues {
    const inScope = new Map(this.#inScope);
    return (name) => valuesFrom(inScope.get(name));
  }
}

function valuesFrom(counter: Counter | undefined): number[] {
  return counter ? [...counter.outer ? valuesFrom(counter.outer) : [], counter.value] : [0];
}

function isListItem([name]: CounterChange): boolean {
  return name === LIST_ITEM;
}

export function integerIn(element: Element, name: string): number | undefined {
  const value = parseInt(attribute(element, name) ?? "", 10);
  return Math.abs(value) <= LARGEST ? value : undefined;
}
