/** The value that the given share of the values does not exceed; 0 if there are none. */
export function quantile(values: readonly number[], share: number): number {
  return new Float64Array(values).sort()[Math.min(values.length - 1, Math.floor(share * values.length))] ?? 0;
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

/** From 0 to 1; 0 if there are no items. */
export function shareOf<T>(items: readonly T[], test: (item: T, index: number) => boolean): number {
  let count = 0;
  for (let at = 0; at < items.length; at++) if (test(items[at], at)) count++;
  return count / (items.length || 1);
}

/** The value with the greatest total weight. */
export function commonest<T>(items: Iterable<T>, valueOf: (item: T) => number, weightOf: (item: T) => number): number {
  const totals = new Map<number, number>();
  let best = 0, bestTotal = -1;
  for (const item of items) {
    const value = valueOf(item), total = (totals.get(value) ?? 0) + weightOf(item);
    totals.set(value, total);
    if (total > bestTotal) {
      best = value;
      bestTotal = total;
    }
  }
  return best;
}
