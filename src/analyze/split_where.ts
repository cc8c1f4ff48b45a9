/** Cuts a list between each two neighbours for which `apart` holds. */
export function splitWhere<T>(items: readonly T[], apart: (before: T, after: T, group: T[]) => boolean): T[][] {
  if (items.length === 0) return [];
  let group = [items[0]];
  const groups = [group];
  for (let at = 1; at < items.length; at++) {
    if (apart(items[at - 1], items[at], group)) groups.push(group = [items[at]]);
    else group.push(items[at]);
  }
  return groups;
}
