// Flex lines and the main sizes of their items (CSS Flexbox 1, 9.3 and 9.7).
import { clamp, sum } from "../sizing.ts";
import { TOLERANCE } from "../space.ts";
import type { FlexItem } from "./item.ts";

export function lengthOf(items: FlexItem[], gap: number): number {
  return sum(items.map(({ size, margins }) => size + margins)) + gap * Math.max(0, items.length - 1);
}

export function collectLines(items: FlexItem[], available: number, gap: number): FlexItem[][] {
  const lines: FlexItem[][] = [];
  let length = 0;
  for (const item of items) {
    const outer = item.size + item.margins;
    length += gap + outer;
    if (lines.length === 0 || length > available + TOLERANCE) {
      lines.push([]);
      length = outer;
    }
    lines.at(-1)!.push(item);
  }
  return lines;
}

/** Takes each item's `size` from its hypothetical main size to its used one. */
export function resolveFlexibleLengths(items: FlexItem[], available: number, gap: number): void {
  const grows = lengthOf(items, gap) < available;
  const factorOf = ({ box: { style } }: FlexItem): number => grows ? style.flexGrow : style.flexShrink;
  const weightOf = (item: FlexItem): number => factorOf(item) * (grows ? 1 : item.base - item.edges);
  let unfrozen = items.filter((item) =>
    factorOf(item) > 0 && (grows ? item.base <= item.size : item.base >= item.size)
  );
  let initialFree: number | undefined;
  // Each round freezes at least one item.
  while (unfrozen.length > 0) {
    for (const item of unfrozen) item.size = item.base;
    let free = available - lengthOf(items, gap);
    initialFree ??= free;
    const fraction = initialFree * sum(unfrozen.map(factorOf));
    if (sum(unfrozen.map(factorOf)) < 1 && Math.abs(fraction) < Math.abs(free)) free = fraction;
    const weights = sum(unfrozen.map(weightOf));
    const violations = unfrozen.map((item) => {
      const target = item.base + (weights > 0 ? free * (weightOf(item) / weights) : 0);
      item.size = clamp(target, item);
      return item.size - target;
    });
    const total = Math.sign(sum(violations));
    unfrozen = total ? unfrozen.filter((_, index) => Math.sign(violations[index]) !== total) : [];
  }
}
