// Names and captions in Markdown, written as for Pandoc: `{#id}` after a heading, a picture, a fence or a table's caption.
import type { MarkdownIt, StateCore, Token } from "markdown-it";

/** `{-}` is short for `{.unnumbered}`. */
const LABEL = String.raw`\{\s*((?:(?:[#.]\p{L}[\p{L}\p{N}_:.-]*|-)\s*)+)\}`;
const AT_END = new RegExp(String.raw`(?<![\\\w}^])${LABEL}\s*$`, "u");
const AT_START = new RegExp(`^${LABEL}`, "u");
const TABLE_CAPTION = /^(?:Table)?: +(?=\S)/;

export function labels(md: MarkdownIt): void {
  md.core.ruler.after("block", "block_labels", labelBlocks);
  md.core.ruler.after("inline", "picture_labels", labelPictures);
  md.renderer.rules.fence = (tokens, at, _options, _env, renderer) => {
    const token = tokens[at];
    const info = md.utils.unescapeAll(withoutLabel(token.info, token));
    const [language] = info.match(/^[\w#+.-]+/) ?? [];
    const caption = info.match(/"(.+)"/)?.[1];
    if (caption) token.attrSet("title", caption);
    const named = language ? ` class="language-${language}" data-line="${token.map![0] + 1}"` : "";
    return `<pre${renderer.renderAttrs(token)}><code${named}>${md.utils.escapeHtml(token.content)}</code></pre>\n`;
  };
}

/** Gives the label in `text`, if any, to the token. */
function withoutLabel(text: string, token: Token, place = AT_END): string {
  const rest = text.replace(place, (_, label: string) => {
    for (const word of label.trim().split(/\s+/)) {
      if (word.startsWith("#")) token.attrSet("id", word.slice(1));
      else token.attrJoin("class", word === "-" ? "unnumbered" : word.slice(1));
    }
    return "";
  });
  return place === AT_END ? rest.trim() : rest;
}

function labelBlocks({ tokens }: StateCore): void {
  const isCaption = (at: number): boolean =>
    tokens[at]?.type === "paragraph_open" && TABLE_CAPTION.test(tokens[at + 1].content);
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    if (token.type === "heading_open") tokens[at + 1].content = withoutLabel(tokens[at + 1].content, token);
    if (token.type !== "table_open") continue;
    let end = at;
    while (tokens[end].type !== "table_close") end++;
    const from = [at - 3, end + 1].find(isCaption);
    if (from === undefined) continue;
    const [open, text, close] = tokens.splice(from, 3);
    if (from < at) at -= 3;
    text.content = withoutLabel(text.content.replace(TABLE_CAPTION, ""), token);
    for (const each of [open, close]) Object.assign(each, { tag: "caption", hidden: false });
    tokens.splice(at + 1, 0, open, text, close);
  }
}

function labelPictures({ tokens }: StateCore): void {
  for (const { children } of tokens) {
    children?.forEach((token, at) => {
      const next = children[at + 1];
      if (token.type === "image" && next?.type === "text") next.content = withoutLabel(next.content, token, AT_START);
    });
  }
}
