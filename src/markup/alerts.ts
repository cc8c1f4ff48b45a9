import type { MarkdownIt } from "markdown-it";

const MARKER = /^\[!(note|tip|important|warning|caution)\][ \t]*(?:\n|$)/i;

/** GitHub's alerts: a quote whose first line is such as `[!NOTE]`. Its title waits for the document's language. */
export function alerts(md: MarkdownIt): void {
  md.core.ruler.after("block", "alerts", ({ tokens }) => {
    for (const [at, token] of tokens.entries()) {
      if (token.type !== "blockquote_open" || tokens[at + 1].type !== "paragraph_open") continue;
      const text = tokens[at + 2];
      const [marker, kind] = text.content.match(MARKER) ?? [];
      if (!marker) continue;
      token.attrSet("data-alert", kind.toLowerCase());
      text.content = text.content.slice(marker.length);
      text.map![0]++;
      if (!text.content) tokens.splice(at + 1, 3);
    }
  });
}
