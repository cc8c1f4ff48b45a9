import type { MarkdownIt, StateBlock } from "markdown-it";
import { Failure } from "../base/failure.ts";

/** markdown-it ends a table, and prints the rest as a paragraph, once it has filled this many cells of short rows. */
const CELLS_PER_PASS = 65_536;
/** A few bytes of a short row can stand for any number of cells, so there has to be some limit. */
const MOST_FILLED_CELLS = 1_000_000;
/** What the parser knows of each line. */
const LINE_TABLES = ["bMarks", "eMarks", "tShift", "sCount"] as const;

/** Has the table rule take up each table where it stopped, until the rows really end. */
export function shortRows(md: MarkdownIt): void {
  const [table] = md.block.ruler.getRules("");

  /** Adds the rows from `state.line` on, by showing the rule the table's first two lines just above them. */
  function readOn(state: StateBlock, start: number, end: number): boolean {
    const { tokens, line } = state;
    const above = line - 2;
    const saved = LINE_TABLES.map((name) => state[name].slice(above, line));
    for (const name of LINE_TABLES) state[name].copyWithin(above, start, start + 2);
    const count = tokens.length;
    table(state, above, end, false);
    LINE_TABLES.forEach((name, at) => state[name].splice(above, 2, ...saved[at]));

    const body = tokens.slice(count).findIndex(({ type }) => type === "tbody_open");
    // What lies between the two runs of rows goes: the end of the first table, and the head of the second.
    if (body >= 0) tokens.splice(count - 2, body + 3);
    else tokens.length = count;
    return body >= 0;
  }

  md.block.ruler.at("table", (state, start, end, silent) => {
    if (!table(state, start, end, silent)) return false;
    for (let passes = 1; !silent && state.line > start + 2 && state.line < end && readOn(state, start, end); passes++) {
      if (passes * CELLS_PER_PASS <= MOST_FILLED_CELLS) continue;
      throw new Failure(
        `the short rows of the table at line ${start + 1} leave out more than the limit of ${MOST_FILLED_CELLS} cells`,
        "write the empty cells out, or split the table",
      );
    }
    return true;
  }, { alt: ["paragraph", "reference"] });
}
