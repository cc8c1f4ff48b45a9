// CSS Text 3, 2.1 and 4.1.1: what the text of one inline formatting context comes to.
import type { Inline } from "../model/box_tree.ts";
import { isAbsolute, isFloated, type Style } from "../model/computed_style.ts";
import type { Part, SourceText } from "./job.ts";

/** A line end in the source between two such characters is no space: these scripts have none. */
const WRAPPED_CJK = /(?<=[\u2e80-\u9fff\uff00-\uffef])[ \t]*\n[ \t]*(?=[\u2e80-\u9fff\uff00-\uffef])/g;
const NEEDS_FOLDING = /[\t\n\f\r]| {2}/;
const BLANK = /^[ \t\n\f\r]*$/;
const WORD_START = /(?<![\p{L}\p{N}\p{M}_]['’.]?)\p{L}/gu;

export function isOutOfFlow(part: Part): boolean {
  if (part.kind === "mark") return true;
  if (["text", "reference", "leader", "break", "inline"].includes(part.kind)) return false;
  return isAbsolute(part.style) || isFloated(part.style);
}

export function isBlank(text: string): boolean {
  return BLANK.test(text);
}

/** Whether nothing is left of the text where it stands alone. */
export function collapsesAway(text: string, { whiteSpaceCollapse: mode }: Style): boolean {
  return isBlank(text) && (mode === "collapse" || !text || (mode === "preserve-breaks" && !text.includes("\n")));
}

/** Collapses and transforms the text in place, and gives each run the style of the box that it has come to lie in. */
export function settleText(children: Inline[], style: Style): void {
  settle(children, style, { afterSpace: true, before: "" });
}

interface State {
  /** At the start of a line, or after a space that can collapse. */
  afterSpace: boolean;
  before: string;
}

function settle(children: Inline[], style: Style, state: State): void {
  let kept = 0;
  for (const child of children) {
    if (child.kind === "text" || child.kind === "reference" || child.kind === "leader") child.style = style;
    if (child.kind === "text") {
      const text = collapsed(child, state);
      if (!text) continue;
      child.text = transformed(text, style, state.before);
      state.before = text;
    } else if (child.kind === "inline") settle(child.children, child.style, state);
    else if (!isOutOfFlow(child)) Object.assign(state, { afterSpace: child.kind === "break", before: "" });
    children[kept++] = child;
  }
  children.length = kept;
}

function collapsed({ text: source, style: { whiteSpaceCollapse: mode }, literal }: SourceText, state: State): string {
  if (literal || mode === "preserve" || mode === "break-spaces") {
    if (source) state.afterSpace = source.endsWith("\n");
    return source.replaceAll("\r", " ");
  }
  let text = source;
  if (NEEDS_FOLDING.test(text)) {
    text = mode === "collapse"
      ? text.replace(/[ \t\f\r]+/g, " ").replace(WRAPPED_CJK, "").replace(/[ \n]+/g, " ")
      : text.replace(/[ \t\f\r]+/g, " ").replace(/ ?\n ?/g, "\n");
  }
  if (state.afterSpace && text.startsWith(" ")) text = text.slice(1);
  if (text) state.afterSpace = text.endsWith(" ") || text.endsWith("\n");
  return text;
}

/** `before` is the text before it, in which its first word may have begun. */
export function transformed(text: string, { textTransform, language }: Style, before = ""): string {
  if (textTransform === "none") return text;
  // Only these languages have cases of their own, and a tag that is malformed would throw.
  const locale = language?.match(/^(tr|az|lt|el)\b/i)?.[0] ?? "en";
  if (textTransform === "uppercase") return text.toLocaleUpperCase(locale);
  if (textTransform === "lowercase") return text.toLocaleLowerCase(locale);
  if (textTransform === "full-width") {
    return text.replace(/[ -~]/g, (char) => char === " " ? "\u3000" : String.fromCharCode(char.charCodeAt(0) + 0xfee0));
  }
  const lead = before.slice(-2);
  return (lead + text).replace(WORD_START, (letter, at) => at < lead.length ? letter : letter.toLocaleUpperCase(locale))
    .slice(lead.length);
}
