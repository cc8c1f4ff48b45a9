import { type Bounds, overlaps } from "./geometry.ts";

/** In points. */
const CELL = 16;
/** What spans more cells than this is compared one by one. */
const MOST_CELLS = 256;

function cellsOf(bounds: Bounds): number[] | undefined {
  const [left, bottom, right, top] = bounds.map((edge) => Math.floor(edge / CELL));
  const [columns, rows] = [right - left + 1, top - bottom + 1];
  if (!(columns > 0 && rows > 0 && columns * rows <= MOST_CELLS)) return undefined;
  return Array.from(
    { length: columns * rows },
    (_, at) => (left + at % columns) << 16 ^ (bottom + Math.floor(at / columns)) & 0xffff,
  );
}

/** Finds the items near a place without looking at all of them. */
export class Grid<Item> {
  private readonly cells = new Map<number, number[]>();
  private readonly large: number[] = [];
  private readonly bounds: Bounds[];

  constructor(private readonly items: readonly Item[], boundsOf: (item: Item) => Bounds) {
    this.bounds = items.map(boundsOf);
    this.bounds.forEach((bounds, index) => {
      const cells = cellsOf(bounds);
      if (!cells) this.large.push(index);
      for (const cell of cells ?? []) if (!this.cells.get(cell)?.push(index)) this.cells.set(cell, [index]);
    });
  }

  /** In the order in which they were given. */
  overlapping(bounds: Bounds): Item[] {
    if (this.items.length === 0) return [];
    const near = cellsOf(bounds)?.flatMap((cell) => this.cells.get(cell) ?? []).concat(this.large) ??
      [...this.items.keys()];
    const found = new Set(near.filter((index) => overlaps(this.bounds[index], bounds)));
    return [...found].sort((a, b) => a - b).map((index) => this.items[index]);
  }
}
