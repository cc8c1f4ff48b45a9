// CSS Pseudo-Elements 4, 2.
import type { Box, Inline, LinesBox } from "../model/box_tree.ts";
import { INHERITED, isFloated, type Style } from "../model/computed_style.ts";
import type { Element } from "../model/element.ts";
import type { Job } from "./job.ts";
import { isOutOfFlow, transformed } from "./white_space.ts";

const PUNCTUATION = String.raw`[\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po}]`;
const FIRST_LETTER = new RegExp(String.raw`^(\s*)((?:${PUNCTUATION}\p{M}*)*[^\s\p{M}]\p{M}*${PUNCTUATION}*)`, "u");
const ONLY_PUNCTUATION = new RegExp(`^${PUNCTUATION}+$`, "u");

/** Applies an element's `::first-letter` and `::first-line` to its box. */
export function styleFirsts(element: Element, box: Box, job: Job): void {
  const { cascade } = job;
  const line = cascade.pseudoStyleOf(element, "first-line", box.style);
  const hasLetter = cascade.pseudoStyleOf(element, "first-letter", box.style);
  const lines = line || hasLetter ? firstLines(box) : undefined;
  if (!lines) return;
  if (hasLetter) {
    wrapFirstLetter(lines.children, (parent) => cascade.pseudoStyleOf(element, "first-letter", parent)!, job);
  }
  if (line) {
    job.styles.add(line);
    lines.firstLine = onFirstLine(box.style, line, lines.firstLine);
  }
}

function firstLines(box: Box): LinesBox | undefined {
  if (box.kind === "lines") return box;
  const first = box.kind === "block" || box.kind === "columns"
    ? box.children.find((child) => !isOutOfFlow(child))
    : undefined;
  return first && firstLines(first);
}

/** Whether the search is over: the letter was found, or something else stands first. */
function wrapFirstLetter(children: Inline[], styleOf: (parent: Style) => Style, job: Job): boolean {
  for (let at = 0; at < children.length; at++) {
    const child = children[at];
    if (isOutOfFlow(child) || (child.kind === "inline" && job.insideMarkers.has(child))) continue;
    if (child.kind === "inline" && !wrapFirstLetter(child.children, styleOf, job)) continue;
    if (child.kind !== "text") return true;
    const [whole, space, letter] = child.text.match(FIRST_LETTER) ?? [];
    if (space?.includes("\n")) return true;
    if (!whole) continue;
    const own = styleOf(child.style);
    const style: Style = { ...own, position: "static", display: isFloated(own) ? "block" : "inline" };
    job.styles.add(style);
    const inner = [{ ...child, style, text: transformed(letter, style), order: child.order + 0.25 }];
    const parts: Inline[] = [
      ...space ? [{ ...child, text: space }] : [],
      { kind: isFloated(style) ? "lines" : "inline", style, tag: child.tag, children: inner },
      ...whole === child.text ? [] : [{ ...child, text: child.text.slice(whole.length), order: child.order + 0.5 }],
    ];
    children.splice(at, 1, ...parts);
    // A quotation mark from `::before` is followed by its letter in another run.
    if (whole !== child.text || !ONLY_PUNCTUATION.test(letter)) return true;
    at += parts.length - 1;
  }
  return false;
}

/** What a box on the line has inherited from the block, it inherits from `::first-line` instead. */
function onFirstLine(block: Style, line: Style, inner: LinesBox["firstLine"]): (style: Style) => Style {
  const changed = (Object.keys(INHERITED) as (keyof Style)[]).filter((key) => line[key] !== block[key]);
  const styles = new Map<Style, Style>();
  return (given) => {
    if (!styles.has(given)) {
      const style = inner?.(given) ?? given;
      const taken = changed.filter((key) => style[key] === block[key]).map((key) => [key, line[key]]);
      styles.set(given, { ...style, ...Object.fromEntries(taken) });
    }
    return styles.get(given)!;
  };
}
