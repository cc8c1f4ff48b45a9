import type { MarkdownIt } from "markdown-it";

/** Emoji by GitHub's short codes. */
export type EmojiCodes = Record<string, string>;

/** Not within a word or a time, such as 10:100:20. */
const CODE = /(?<![a-z\d]):([+-]1|[a-z\d][a-z\d_-]*):(?![a-z\d])/g;

/** The table is loaded only for a text that could use it. */
export async function emojiFor(markdown: string): Promise<EmojiCodes | undefined> {
  return markdown.search(CODE) < 0 ? undefined : (await import("markdown-it-emoji/lib/data/full.mjs")).default;
}

export function emoji(md: MarkdownIt): void {
  md.core.ruler.after("linkify", "emoji", ({ tokens, env }) => {
    const codes = env.emoji as EmojiCodes | undefined;
    if (!codes) return;
    for (const { children } of tokens) {
      children?.forEach((token, at) => {
        if (token.type !== "text" || children[at - 1]?.info === "auto" && children[at - 1].nesting > 0) return;
        token.content = token.content.replace(CODE, (typed, name) => Object.hasOwn(codes, name) ? codes[name] : typed);
      });
    }
  });
}
