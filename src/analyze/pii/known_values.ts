import type { PiiType } from "../../model/pii_types.ts";
import { foldText, type TextRange } from "../folded_text.ts";

/** Values that a label gave away in one place, and that are personal data wherever else they show. */
export class KnownValues {
  readonly #types = new Map<string, PiiType>();
  readonly #lengths = new Set<number>();

  add(value: string, type: PiiType): void {
    const key = foldText(value).text.replace(/\s/g, "");
    this.#types.set(key, type);
    this.#lengths.add(key.length);
  }

  /** In folded text, whatever spaces a form's boxes or a line's end put between their characters. */
  findIn(text: string): (TextRange & { type: PiiType })[] {
    const longest = Math.max(0, ...this.#lengths);
    return [...longest > 0 ? text.matchAll(/(?<![a-z\d])\S/g) : []].flatMap(({ index: start }) => {
      let value = "";
      for (let end = start + 1; end <= text.length && value.length < longest && end - start <= 3 * longest; end++) {
        value += text[end - 1].trim();
        const type = this.#lengths.has(value.length) && this.#types.get(value);
        if (type && !/[a-z\d]/.test(text.charAt(end))) return { start, end, type };
      }
      return [];
    });
  }
}
