// Lines that are made of characters: the dots that lead from a label to its figures, and a typewriter's rules.
import { type Box, enclose, middleY } from "../../model/box.ts";
import type { Glyph } from "../../model/page_content.ts";
import { indexesWhere } from "../indexes_where.ts";
import type { Placed } from "../order/directions.ts";
import { splitWhere } from "../split_where.ts";
import { shareOf } from "../statistics.ts";

const DOTS: Record<string, number> = { ".": 1, "·": 1, "․": 1, "・": 1, "‥": 2, "…": 3 };
const DASHES = "-=─═";
const SHORTEST_LEADER = 5;
const FEWEST_LEADERS = 2;
const SHORTEST_RULE = 12;

function onOneLine(a: Placed, b: Placed): boolean {
  return Math.abs(a.baseline - b.baseline) < 0.3 * a.size;
}

function runsOf(placed: readonly Placed[], isMember: (glyph: Glyph) => boolean): Placed[][] {
  const members = indexesWhere(placed, ({ glyph }) => isMember(glyph));
  return splitWhere(
    members,
    (a, b) =>
      b > a + 1 || !onOneLine(placed[a], placed[b]) || Math.abs(placed[b].left - placed[a].right) > placed[a].size,
  )
    .map((run) => run.map((at) => placed[at]));
}

/** Those of a table of contents stay: they lead to one number each, and the numbers go up. */
function leadersOf(placed: readonly Placed[]): Placed[][] {
  const runs = runsOf(placed, ({ text }) => (text === "." || text > "~") && Object.hasOwn(DOTS, text)).filter((run) =>
    run.length > 1
  );
  const long = runs.filter((run) => run.reduce((sum, { glyph }) => sum + DOTS[glyph.text], 0) >= SHORTEST_LEADER);
  if (long.length < FEWEST_LEADERS) return [];
  const byLine = Map.groupBy(placed, ({ baseline }) => Math.round(baseline));
  const led = long.map((run) => {
    const last = run.at(-1)!, line = [-1, 0, 1].flatMap((step) => byLine.get(Math.round(last.baseline) + step) ?? []);
    const after = line.filter(({ left }) => left > last.left).sort((a, b) => a.left - b.left);
    const [first = []] = splitWhere(after, (a, b) => b.left - a.right > a.size);
    return { run, to: first.map(({ glyph }) => glyph.text).join("") };
  }).filter(({ to }) => /[^.]/.test(to));
  const isPage = ({ to }: typeof led[number], i: number): boolean =>
    /^(?:\d{1,4}|[ivx]+|\w{1,2}-\d+)$/.test(to) && !(+to < +led[i - 1]?.to);
  if (led.length < FEWEST_LEADERS || shareOf(led, isPage) > 0.85) return [];
  const ends = new Set(led.map(({ run }) => Math.round(run.at(-1)!.right))),
    leaders = new Set(led.map(({ run }) => run));
  return runs.filter((run) => leaders.has(run) || ends.has(Math.round(run.at(-1)!.right)));
}

/** The glyphs that are text, and the rules that others make. */
export function liftTypedLines(placed: readonly Placed[]): { text: readonly Placed[]; rules: Box[] } {
  const typewritten = shareOf(placed, ({ glyph }) => glyph.style.monospaced) > 0.9;
  const dashes = typewritten ? runsOf(placed, ({ text }) => DASHES.includes(text)) : [];
  const ruled = dashes.filter((run) => run.length >= SHORTEST_RULE && run[0].glyph.style.monospaced);
  const lifted = new Set([...leadersOf(placed), ...ruled].flat());
  return {
    text: lifted.size > 0 ? placed.filter((part) => !lifted.has(part)) : placed,
    rules: ruled.map((run) => {
      const box = enclose(
        run.map((part) => ({ ...part, top: part.baseline - 0.6 * part.size, bottom: part.baseline })),
      );
      return { ...box, top: middleY(box), bottom: middleY(box) };
    }),
  };
}
