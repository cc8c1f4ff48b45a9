/** A small seeded generator (mulberry32), so that a property test fails the same way every time. */
export function seeded(seed) {
  const next = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  /** A whole number from `low` to `high`, both included. */
  const int = (low, high) => low + Math.floor(next() * (high - low + 1));
  return {
    next,
    int,
    pick: (items) => items[int(0, items.length - 1)],
    /** A copy with a few bytes changed, or a stretch removed or repeated, or its end cut off. */
    mutate(bytes) {
      const [from, length] = [int(0, bytes.length - 1), int(1, 32)];
      const splice = (head, tail) => Uint8Array.from([...bytes.subarray(0, head), ...bytes.subarray(tail)]);
      const kind = int(0, 5);
      if (kind === 0) return bytes.slice(0, from);
      if (kind === 1) return splice(from, from + length);
      if (kind === 2) return splice(from + length, from);
      const copy = Uint8Array.from(bytes);
      for (let count = int(1, 4); count > 0; count--) copy[int(0, copy.length - 1)] = int(0, 255);
      return copy;
    },
  };
}
