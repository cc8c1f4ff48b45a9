// Cuts a sheet into rules and declarations (CSS Syntax 3, 5.4) without tokenising it: most of a framework's sheet
// matches nothing, and is never read further.
import { type Source, within } from "./source.ts";
import { BARE_URL, CLOSERS, COMMENT, requireShallow, STRING, type Token, tokenise } from "./tokens.ts";

export interface Statement {
  /** A declaration, or what stands before a rule's block. */
  text: string;
  offset: number;
  block: Statement[] | undefined;
}

const LANDMARK = new RegExp(String.raw`[(){}[\];]|${COMMENT}|${STRING}|\\[^]|\b[uU][rR][lL]\(${BARE_URL}`, "g");
const GAP = new RegExp(String.raw`(?:[ \t\n]+|${COMMENT})*`, "y");
const TOP_GAP = new RegExp(String.raw`(?:[ \t\n]+|${COMMENT}|<!--|-->)*`, "y");
const GROUP_RULE = /^@(?:media|supports|layer|container)\b/i;

/** Whether what is read from it may outlive its document. Its text is a slice, which keeps the whole sheet alive. */
export function isWorthKeeping({ text }: Statement, { css }: Source): boolean {
  return text.length <= 300 && css.length <= 50_000;
}

export function tokensOf({ text, offset }: Statement, source: Source): Token[] {
  return within(source, offset, () => tokenise(text));
}

export function statementsOf(source: Source, holds: "rules" | "declarations"): Statement[] {
  const { css } = source;
  let at = 0;

  /** Moves to the first of `stops` that is outside all brackets, and gives it. */
  function seek(stops: string): string | undefined {
    const closers: string[] = [];
    LANDMARK.lastIndex = at;
    for (let found; (found = LANDMARK.exec(css));) {
      const [mark] = found;
      if (mark.length > 1) continue;
      if (!closers.length && stops.includes(mark)) {
        at = found.index;
        return mark;
      }
      if (mark === closers.at(-1)) closers.pop();
      else if (CLOSERS[mark]) closers.push(CLOSERS[mark]);
    }
    at = css.length;
  }

  function list(onlyRules: boolean, depth: number): Statement[] {
    if (depth > 1) within(source, at, () => requireShallow(depth));
    const statements: Statement[] = [];
    const gap = onlyRules && !depth ? TOP_GAP : GAP;
    while (at < css.length) {
      gap.lastIndex = at;
      gap.test(css);
      const offset = at = gap.lastIndex;
      // A custom property's value may hold braces, and a stray semicolon is part of a selector.
      const stops = onlyRules && css[at] !== "@" ? "{" : css.startsWith("--", at) ? ";" : "{;";
      const stop = seek(depth ? stops + "}" : stops);
      const text = css.slice(offset, at++);
      const block = stop === "{" ? list(onlyRules && GROUP_RULE.test(text), depth + 1) : undefined;
      if (text || block) statements.push({ text, offset, block });
      if (stop === "}") break;
    }
    return statements;
  }

  return list(holds === "rules", 0);
}
