// A redline: the later document's text, with what it adds marked and what it drops put back in its place.
import { unwrap } from "../plain_text.ts";
import { splitWhere } from "../split_where.ts";
import type { DocumentLine, Owner } from "./document_lines.ts";
import { followsSpace, spelling, type Token, type WordRun } from "./words.ts";

export type Status = "same" | "added" | "removed";

export interface Stretch {
  status: Status;
  /** What stands before it. */
  gap: "" | " " | "\n";
  text: string;
}

/** A paragraph, which has one cell, or a row of a table. */
export interface RedlineUnit {
  owner: Owner;
  cells: Stretch[][];
  /** Its first line in the later document, if that has it. */
  line?: DocumentLine;
}

interface Marked {
  token: Token;
  status: Status;
}

type UnitKey = Owner | DocumentLine;

function keyOf({ line }: Token): UnitKey {
  return line.owner.type === "table" ? line : line.owner;
}

/** By unit, in the order of the redline. A removed word stays with what is left of its paragraph, if anything is. */
function gather(runs: readonly WordRun[]): Marked[][] {
  const heirs = new Map<UnitKey, UnitKey>(), units = new Map<UnitKey, Marked[]>();
  for (const { same, before, after } of runs.toReversed()) {
    for (let i = before.length - 1; same && i >= 0; i--) heirs.set(keyOf(before[i]), keyOf(after[i]));
  }
  const put = (key: UnitKey, token: Token, status: Status): void => {
    if (!units.get(key)?.push({ token, status })) units.set(key, [{ token, status }]);
  };
  for (const { same, before, after } of runs) {
    if (same) before.forEach((token, i) => heirs.set(keyOf(token), keyOf(after[i])));
    // The paragraph in which a change ends comes after those that the change adds whole.
    const last = after.length > 0 ? keyOf(after.at(-1)!) : undefined;
    const { early = [], late = [] } = Object.groupBy(
      same ? [] : before,
      (token) => last && heirs.get(keyOf(token)) === last ? "late" : "early",
    );
    for (const token of early) put(heirs.get(keyOf(token)) ?? keyOf(token), token, "removed");
    for (const token of after) {
      if (keyOf(token) === last) { for (const old of late.splice(0)) put(last, old, "removed"); }
      put(keyOf(token), token, same ? "same" : "added");
    }
  }
  return [...units.values()];
}

function columnOf({ line, offset }: Token): number {
  return line.text.slice(0, offset).split("\t").length - 1;
}

function stretchesOf(words: Marked[]): Stretch[] {
  const breaks = new Set<Token>();
  let last = -1;
  words.forEach(({ token, status }, at) => {
    if (status === "removed") return;
    const above = words[last]?.token, ended = (above?.rest ?? above)?.line, replaced = words[last + 1].token;
    // What stood at the start of the line goes after the break too.
    if (ended?.endsByHand && ended !== token.line && !/^\p{Ll}/u.test(token.text)) {
      breaks.add(replaced.index === 0 ? replaced : token);
    }
    last = at;
  });
  const gapOf = (token: Token): Stretch["gap"] => breaks.has(token) ? "\n" : followsSpace(token) ? " " : "";
  return splitWhere(words, (a, b) => a.status !== b.status || breaks.has(b.token)).map((run, at) => ({
    status: run[0].status,
    gap: at > 0 ? gapOf(run[0].token) : "",
    text: run.reduce((text, { token }, i) => {
      // The two halves of a hyphenated word may lie in different passages.
      if (token.index > 0 || !/\p{L}-$/u.test(text.slice(-2))) {
        return text + (i > 0 ? gapOf(token) : "") + spelling(token);
      }
      return unwrap([{ text, wraps: true }, { text: spelling(token), wraps: false }]);
    }, ""),
  }));
}

export function redlineUnits(runs: readonly WordRun[]): RedlineUnit[] {
  return gather(runs).map((words) => {
    const line = words.find(({ status }) => status !== "removed")?.token.line, { owner } = line ?? words[0].token.line;
    const byColumn = Map.groupBy(words, ({ token }) => owner.type === "table" ? columnOf(token) : 0);
    const cells = Array.from(
      { length: Math.max(...byColumn.keys()) + 1 },
      (_, i) => stretchesOf(byColumn.get(i) ?? []),
    );
    return { owner, cells, line };
  });
}
