/** Keeps the values that were used last, up to a total size. */
export class BoundedCache<Value> {
  readonly #entries = new Map<string, { value: Value; size: number }>();
  #size = 0;

  constructor(readonly capacity: number) {}

  get(key: string): Value | undefined {
    const entry = this.#entries.get(key);
    if (entry && this.#entries.delete(key)) this.#entries.set(key, entry);
    return entry?.value;
  }

  /** A value that is larger than the whole cache is not kept. */
  set(key: string, value: Value, size: number): void {
    if (size > this.capacity) return;
    this.#drop(key);
    this.#entries.set(key, { value, size });
    this.#size += size;
    while (this.#size > this.capacity) this.#drop(this.#entries.keys().next().value!);
  }

  #drop(key: string): void {
    this.#size -= this.#entries.get(key)?.size ?? 0;
    this.#entries.delete(key);
  }
}
