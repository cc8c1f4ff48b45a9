import type { MarkdownIt, StateCore, Token } from "markdown-it";

/** As markdown-it-footnote lists them, in the order of their first citations: by a label, or written in place. */
interface Cited {
  label?: string;
  content?: string;
  tokens?: Token[];
}

/** Replaces the last step of markdown-it-footnote, which copies the whole document for each note. */
export function gatherNotes(md: MarkdownIt): void {
  md.core.ruler.at("footnote_tail", moveNotesToEnd);
  const { rules } = md.renderer;
  rules.footnote_ref = (tokens, at) => `<span data-cite="${tokens[at].meta!.id}"></span>`;
  rules.footnote_open = (tokens, at) => `<div class="pdf-footnote" data-note="${tokens[at].meta!.id}">`;
  rules.footnote_close = () => "</div>";
}

function moveNotesToEnd(state: StateCore): void {
  const { footnotes } = state.env as { footnotes?: { list?: Cited[] } };
  if (!footnotes) return;
  const body: Token[] = [], open = [body], definitions = new Map<unknown, Token[]>();
  for (const token of state.tokens) {
    if (token.type === "footnote_reference_close") open.pop();
    else if (token.type !== "footnote_reference_open") open.at(-1)!.push(token);
    else {
      open.push([]);
      definitions.set(token.meta!.label, open.at(-1)!);
    }
  }
  const made = (type: string, tag: string, nesting: -1 | 0 | 1, more: Partial<Token> = {}): Token =>
    Object.assign(new state.Token(type, tag, nesting), more);
  const paragraph = (children: Token[], content = ""): Token[] => [
    made("paragraph_open", "p", 1),
    made("inline", "", 0, { children, content }),
    made("paragraph_close", "p", -1),
  ];
  state.tokens = body.concat((footnotes.list ?? []).flatMap(({ label, content, tokens }, id) => [
    made("footnote_open", "", 1, { meta: { id } }),
    ...tokens ? paragraph(tokens, content) : definitions.get(label) ?? [],
    made("footnote_close", "", -1),
  ]));
}
