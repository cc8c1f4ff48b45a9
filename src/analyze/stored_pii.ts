import type { StoredText } from "../base/stored_text.ts";
import type { PiiType } from "../model/pii_types.ts";
import { findPii } from "./find_pii.ts";
import { foldText } from "./folded_text.ts";
import type { KnownValues } from "./pii/known_values.ts";

export interface StoredFinding extends Omit<StoredText, "labels"> {
  type: PiiType;
}

/** Their versions look like IP addresses. */
const SOFTWARE = /^(?:producer|creator(?: tool)?|software agent|xmptk)$/;

/** A name such as `form[0].spouseSSN_2[0]` as the words of a label. */
function asLabel(name: string): string {
  const words = name.replace(/\[\d+\]/g, "").replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, " ").replace(/[\s\d.]+$/, "");
  return foldText(words).text.slice(-100);
}

/**
 * The personal data in text that is no part of a page's content. What only a field's name or a key gave away is
 * `known` from then on, wherever it shows.
 */
export function findStoredPii(
  texts: readonly StoredText[],
  types: readonly PiiType[],
  known: KnownValues,
): StoredFinding[] {
  return texts.flatMap(({ text, labels = [], ...place }) => {
    const headed = labels.map((label) => ({ start: 0, end: text.length, heading: asLabel(label) }));
    const isSoftware = headed.some(({ heading }) => SOFTWARE.test(heading));
    const matches = findPii(text, types, { headed }).filter(({ type }) => !(isSoftware && type === "ip_address"));
    const plain = matches.length > 0 ? findPii(text, types).map(({ start }) => start) : [];
    return matches.map(({ start, end, type }) => {
      const value = text.slice(start, end);
      if (!plain.includes(start)) known.add(value, type);
      return { ...place, type, text: value };
    });
  });
}
