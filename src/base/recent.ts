/** Results by their keys, for work that the documents of a run repeat. Past `most`, the oldest is forgotten. */
export function recent<T>(most: number): (key: string, make: () => T) => T {
  const known = new Map<string, T>();
  return (key, make) => {
    if (known.has(key)) return known.get(key)!;
    const value = make();
    if (known.size >= most) known.delete(known.keys().next().value!);
    known.set(key, value);
    return value;
  };
}
