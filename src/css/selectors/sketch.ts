// Most selectors show at a glance what they need, which saves parsing those that nothing in a document can match.

const BRACKETS = /\[[\w\s=~|^$*-]*(?:"[\w\s-]*"|'[\w\s-]*')?\]|\([\w\s.#>+~,:*-]*\)/g;
const PLAIN = /^(?:[\w\s.#>+~,:*-]|\\[:./])*$/;
const LONGEST = 10_000;

/** Each selector of a list, in lower case and without what stands in brackets. Undefined where it is not so plain. */
export function sketchesOf(written: string): string[] | undefined {
  const sketch = written.replace(BRACKETS, ":x");
  return sketch.length <= LONGEST && PLAIN.test(sketch) && !/\\[[(]/.test(written)
    ? sketch.toLowerCase().split(",")
    : undefined;
}

/** As a selector's `key`, though perhaps a less telling one. */
export function keyIn(sketch: string): string {
  const subject = sketch.trim().split(/[\s>+~]/).at(-1)!;
  const [, tag, name] = subject.match(/^(?:([\w-]+)|\*)?([.#](?:[\w-]|\\.)+)?/)!;
  return name?.replaceAll("\\", "") ?? tag ?? "*";
}

/** Those that some element must have. */
export function classesIn(sketch: string): string[] {
  return sketch.match(/(?<=(?<!\\)\.)(?:[\w-]|\\.)+/g)?.map((name) => name.replaceAll("\\", "")) ?? [];
}
