import type { Glyph } from "../../model/page_content.ts";
import { RIGHT_TO_LEFT } from "../../model/scripts.ts";

/** A glyph, or a space. */
export type Unit = Glyph | undefined;

const BRACKETS = ["()", "[]", "{}", "«»", "‹›"];

/** One letter a unit: Right, Left, Digit, a separator or terminator of numbers, or a neutral. */
function classOf(unit: Unit): string {
  if (!unit) return "_";
  if (RIGHT_TO_LEFT.test(unit.text)) return "R";
  if (/\p{N}/u.test(unit.text)) return "D";
  if (/\p{L}/u.test(unit.text)) return "L";
  if (/[.,:/+\-\u066b\u066c]/.test(unit.text)) return "s";
  return /[%#°\u066a\p{Sc}]/u.test(unit.text) ? "t" : "_";
}

function reverseRuns(units: Unit[], runs: RegExp, reorder: (run: Unit[]) => Unit[]): Unit[] {
  const ordered = [...units];
  for (const { index, 0: run } of units.map(classOf).join("").matchAll(runs)) {
    reorder(units.slice(index, index + run.length)).forEach((unit, i) => ordered[index + i] = unit);
  }
  return ordered;
}

/** Producers and PDFium each may or may not have mirrored a bracket, so its neighbours decide which way it faces. */
function faceBrackets(units: Unit[]): Unit[] {
  const isText = (unit: Unit): boolean => !!unit && /[\p{L}\p{N}]/u.test(unit.text);
  let depth = 0;
  return units.map((unit, i) => {
    const pair = unit?.text.length === 1 && BRACKETS.find((pair) => pair.includes(unit.text));
    const [before, after] = [units[i - 1], units[i + 1]];
    if (!pair) return unit;
    const opens = isText(before) !== isText(after) ? isText(after) : !before !== !after ? !before : depth === 0;
    depth = Math.max(0, depth + (opens ? 1 : -1));
    return { ...unit, text: pair[opens ? 0 : 1] };
  });
}

/** Numbers, and Latin words with what lies between them, keep running left to right (UAX #9, undone). */
function fromTheRight(units: Unit[]): Unit[] {
  const leftToRight = /(?:t*D(?:s?D)*t*)?L(?:[^R]*[LD])?|t*D(?:s?D)*t*/g;
  return reverseRuns(units, leftToRight, (run) => run.reverse()).reverse();
}

/** Takes a line as it is seen, from left to right. */
export function logicalOrder(units: Unit[], onRightToLeftPage: boolean): Unit[] {
  const classes = units.map(classOf);
  const count = (wanted: string): number => classes.filter((found) => found === wanted).length;
  const fromRight = onRightToLeftPage ? count("R") > count("L") / 4 : count("R") > count("L");
  return faceBrackets(fromRight ? fromTheRight(units) : reverseRuns(units, /R(?:[^L]*R)?/g, fromTheRight));
}
