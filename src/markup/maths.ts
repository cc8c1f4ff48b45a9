// TeX between dollar signs, as on GitHub. It comes out as code in the language `math`, as a fence of that name does.
import type { MarkdownIt, StateBlock, StateInline } from "markdown-it";
import { EDGE } from "../model/shield.ts";

const QUOTED = /\$`([^`]+)`\$/y;
const DISPLAYED = /(?<!\$)\$\$(?!\$)((?:\\[^]|[^\\$`]|\$(?!\$))+)\$\$(?![\d$])/y;
/** No space inside either sign, and no letter, digit or data outside: "$5 and $10" and "US$5/CA$7" are prices. */
const INLINE = new RegExp(
  String.raw`(?<![a-z\d${EDGE}$])\$(?!\s)((?:\\[^]|[^\\$\x60])+)(?<!\s)\$(?![a-z\d{${EDGE}$])`,
  "iuy",
);
/** What lies between two signs that only happen to pair up, as in "($) or ($)" and "**$5** or **5$**". */
const NO_FORMULA = /^[),;:"”]|(?<!\\|\\left|\\right)[/("“]$|(?<!\{)\*\*|<\/\w+>/;
const CLOSING = /\$\$\s*(\{#[^\s{}]+\})?\s*$/;

export function maths(md: MarkdownIt): void {
  md.inline.ruler.before("escape", "maths", inlineMaths);
  md.block.ruler.before("fence", "maths", blockMaths, { alt: ["paragraph", "blockquote", "list"] });
  md.renderer.rules.maths = (tokens, at) => {
    const { content, markup, meta } = tokens[at];
    const code = `<code class="language-math" data-line="${meta!.line}"${markup === "$$" ? " data-display" : ""}>`;
    return `${code}${md.utils.escapeHtml(content)}</code>`;
  };
  md.core.ruler.after("inline", "maths_lines", ({ tokens }) => {
    let line = 1;
    for (const { map, children } of tokens) {
      if (map) line = map[0] + 1;
      for (const child of children ?? []) {
        if (child.type === "maths") child.meta = { line: line + Number(child.meta!.line) };
        // A picture's description is plain text.
        for (const inner of child.children ?? []) if (inner.type === "maths") inner.type = "text";
      }
    }
  });
}

function inlineMaths(state: StateInline, silent: boolean): boolean {
  const { src, pos, posMax } = state;
  if (src[pos] !== "$") return false;
  for (const pattern of [QUOTED, DISPLAYED, INLINE]) {
    pattern.lastIndex = pos;
    const [whole, tex] = pattern.exec(src) ?? [];
    if (!whole || pos + whole.length > posMax || (pattern !== QUOTED && (!tex.trim() || NO_FORMULA.test(tex)))) {
      continue;
    }
    if (!silent) {
      const token = state.push("maths", "code", 0);
      token.content = tex;
      token.markup = pattern === DISPLAYED ? "$$" : "$";
      token.meta = { line: src.slice(0, pos).split("\n").length - 1 };
    }
    state.pos += whole.length;
    return true;
  }
  return false;
}

/** From a line that starts with `$$` to one that ends with it, with no blank line between. */
function blockMaths(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const textOf = (line: number): string => state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);
  if (
    state.sCount[start] - state.blkIndent >= 4 || !state.src.startsWith("$$", state.bMarks[start] + state.tShift[start])
  ) {
    return false;
  }
  const lines = [textOf(start).slice(2)];
  while (!lines.at(-1)!.includes("$$")) {
    const next = start + lines.length;
    if (next >= end || state.isEmpty(next) || state.sCount[next] < state.blkIndent) return false;
    lines.push(textOf(next));
  }
  const text = lines.join("\n");
  const closing = CLOSING.exec(text);
  if (closing?.index !== text.indexOf("$$") || !text.slice(0, closing.index).trim()) return false;
  if (silent) return true;
  const token = state.push("fence", "code", 0);
  token.content = text.slice(0, closing.index);
  token.info = `math ${closing[1] ?? ""}`;
  token.map = [start, state.line = start + lines.length];
  return true;
}
