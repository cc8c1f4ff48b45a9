import type { TextRange } from "../folded_text.ts";
import { DIAERESIS, RING } from "./spelling.ts";
import { type Gap, NOTHING, type Step } from "./steps.ts";

/** One way in which folded text spells a term. */
export interface Spelled {
  end: number;
  /** The gaps that are not plain, last first. */
  liberties: (TextRange & { kind: Gap["kind"] })[];
  otherAccents: boolean;
}

function accentsEnd(text: string, at: number): number {
  while (text[at] >= "\u0300" && text[at] <= "\u036f") at++;
  return at;
}

/** The letter that stands for an accent where there is none to be had: Müller is Mueller, and Håkon Haakon. */
function letterFor(vowel: string, accents: string): string | undefined {
  return accents === DIAERESIS && "aou".includes(vowel) ? "e" : accents === RING && vowel === "a" ? "a" : undefined;
}

/**
 * Follows the steps through the text from `start`, trying each gap in turn. `onPause` hears of each place up to which
 * the term is spelled and where a line might end.
 */
export function followSteps(
  steps: readonly Step[],
  text: string,
  start: number,
  onPause?: (end: number) => void,
): Spelled | undefined {
  let failed: Set<number> | undefined;

  function afterGap(index: number, at: number): Spelled | undefined {
    const { char, accents } = steps[index];
    if (!text.startsWith(char, at)) return undefined;
    const end = accentsEnd(text, at + char.length), written = text.slice(at + char.length, end);
    let rest = beforeGap(index + 1, end);
    if (written === accents) return rest;
    if (!written && text[end] === letterFor(char, accents)) rest = beforeGap(index + 1, end + 1) ?? rest;
    if (!accents && letterFor(char, written) === (steps[index + 1]?.char ?? "")) rest ??= beforeGap(index + 2, end);
    return rest && { ...rest, otherAccents: true };
  }

  function beforeGap(index: number, at: number): Spelled | undefined {
    if (index === steps.length) return { end: at, liberties: [], otherAccents: false };
    const { char, gaps } = steps[index], next = text[at];
    // No gap starts with one of these letters, so this is where nearly every attempt ends.
    if (next >= "a" && next <= "z" && next !== char) return undefined;
    const state = at * steps.length + index;
    if (failed?.has(state)) return undefined;
    for (const gap of gaps) {
      gap.pattern.lastIndex = at;
      if (gap !== NOTHING && !gap.pattern.test(text)) continue;
      const end = gap.pattern.lastIndex, rest = afterGap(index, end);
      if (!rest) continue;
      if (gap.kind && (gap.kind !== "margin" || /[^\s-]/.test(text.slice(at, end)))) {
        rest.liberties.push({ start: at, end, kind: gap.kind });
      }
      return rest;
    }
    if (onPause && /^-?(?:\s|$)/.test(text.slice(at, at + 2))) onPause(next === "-" ? at + 1 : at);
    (failed ??= new Set()).add(state);
    return undefined;
  }

  return afterGap(0, start);
}
