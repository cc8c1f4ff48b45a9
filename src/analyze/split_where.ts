/** Cuts a list between each two neighbours for which `apart` holds. */
export function splitWhere<T>(items: readonly T[], apart: (before: T, after: T, group: T[]) => boolean): T[][] {
  const groups: T[][] = [];
  let group: T[] | undefined;
  for (const item of items) {
    if (group && !apart(group[group.length - 1], item, group)) group.push(item);
    else groups.push(group = [item]);
  }
  return groups;
}
