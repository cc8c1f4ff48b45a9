export function indexesWhere<T>(items: readonly T[], test: (item: T) => boolean): number[] {
  const indexes: number[] = [];
  for (let at = 0; at < items.length; at++) if (test(items[at])) indexes.push(at);
  return indexes;
}
