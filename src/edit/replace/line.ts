// The words that move together when some of them change, how they are aligned, and the room around them.
import { RIGHT_TO_LEFT } from "../../model/scripts.ts";
import { type Bounds, transformed } from "../content/geometry.ts";
import type { Cell, PageView, Shape } from "./page_view.ts";

export type Alignment = "left" | "right" | "center" | "justify";

export interface Stretch {
  start: number;
  end: number;
}

/** How far the line may reach on each side. */
export interface Room {
  left: number;
  right: number;
}

export interface Line extends Stretch {
  cells: Cell[];
  y: number;
  em: number;
  /** Between its words. */
  gaps: Stretch[];
  alignment: Alignment;
  /** Within the page's text, and at the most. */
  usual: Room;
  utmost: Room;
  /** Its underlines and backgrounds. */
  decorations: Shape[];
  /** Dots that lead on from its end, and give way to it. */
  leaders: Cell[];
}

interface Neighbour extends Stretch {
  isAbove: boolean;
}

// In ems.
const SAME_LINE = 0.55;
const WORD_GAP = 0.17;
const COLUMN_GAP = 0.95;
const NEIGHBOURHOOD = 4;
const FLUSH = 0.06;
const CLEARANCE = { text: 0.4, rule: 0.1, column: 1, paper: 1 };
const SHORTEST_LEADER = 4;
const SHORTEST_JUSTIFIED = 12;

function textOf(cells: readonly Cell[]): string {
  return cells.map(({ glyph }) => glyph.facts.text).join("");
}

function extentOf(cells: readonly Cell[]): Stretch {
  return { start: cells[0].start, end: cells.reduce((most, { end }) => Math.max(most, end), -Infinity) };
}

/** Parts the inked cells of one baseline where a wide gap or a rule stands between them. */
function runsOf(cells: readonly Cell[], rules: readonly number[] = []): Cell[][] {
  const runs: Cell[][] = [];
  let reached = -Infinity;
  for (const cell of cells) {
    const isRuled = rules.some((x) => x >= reached - FLUSH * cell.em && x <= cell.start + FLUSH * cell.em);
    if (cell.start - reached > COLUMN_GAP * cell.em || isRuled) runs.push([]);
    runs.at(-1)!.push(cell);
    reached = Math.max(reached, cell.end);
  }
  return runs;
}

export function isWithin(
  [left, bottom, right, top]: Bounds,
  { start, end, y, em }: Pick<Line, "start" | "end" | "y" | "em">,
  slack: number,
): boolean {
  return left >= start - slack * em && right <= end + slack * em && bottom >= y - (0.2 + slack) * em &&
    top <= y + (0.9 + slack) * em;
}

/** The runs of words on the lines above and below. */
function neighboursOf({ cells }: PageView, y: number, em: number): Neighbour[] {
  const near = cells.filter((cell) =>
    !cell.isSpace && Math.abs(cell.y - y) > SAME_LINE * em && Math.abs(cell.y - y) < NEIGHBOURHOOD * em
  );
  return [...Map.groupBy(near, (cell) => Math.round(cell.y))].flatMap(([level, row]) =>
    runsOf(row).map((run) => ({ ...extentOf(run), isAbove: level > y }))
  );
}

/** Where text starts both above and below, to the right of a line, another column does. */
function nextColumn(near: readonly Neighbour[], end: number, em: number): number {
  const { above = [], below = [] } = Object.groupBy(
    near.filter(({ start }) => start >= end),
    ({ isAbove }) => isAbove ? "above" : "below",
  );
  const starts = above.filter(({ start }) => below.some((other) => Math.abs(other.start - start) < FLUSH * em));
  return Math.min(...starts.map(({ start }) => start));
}

function alignmentOf(
  view: PageView,
  near: readonly Neighbour[],
  cells: Cell[],
  { start, end, em }: Stretch & { em: number },
  walls: Room,
): Alignment {
  const others = near.filter((other) => other.start < end && other.end > start);
  const isFlush = (a: number, b: number): boolean => Math.abs(a - b) < FLUSH * em;
  const count = (left: boolean, right: boolean): number =>
    others.filter((other) => isFlush(other.start, start) === left && isFlush(other.end, end) === right).length;
  const [both, leftOnly, rightOnly] = [count(true, true), count(true, false), count(false, true)], text = textOf(cells);
  if (RIGHT_TO_LEFT.test(text)) return "right";
  if (both + rightOnly > 0 && end - start > SHORTEST_JUSTIFIED * em && (both > 0 || rightOnly > 1 || leftOnly > 0)) {
    return "justify";
  }
  if (rightOnly > leftOnly) return "right";
  if (leftOnly > 0) return "left";
  const middles = [(view.paper[0] + view.paper[2]) / 2, (walls.left + walls.right) / 2];
  for (const other of others) if (!isFlush(other.start, start)) middles.push((other.start + other.end) / 2);
  if (middles.some((middle) => Math.abs(middle - (start + end) / 2) < 2 * FLUSH * em)) return "center";
  // Amounts of one length, in a column.
  if (both > 0 && /^[^\p{L}]*\d[.,]\d\d[^\p{L}\d.,]*$/u.test(text)) return "right";
  const isAtRightWall = walls.right - end < em && start - walls.left > 2 * em;
  return isAtRightWall ? "right" : "left";
}

/** Where the page's text reaches, or would with even margins. */
function textArea({ cells, paper }: PageView): Room {
  const { start, end } = extentOf(cells.filter(({ isSpace }) => !isSpace));
  const margin = Math.min(start - paper[0], paper[2] - end);
  return { left: paper[0] + margin, right: paper[2] - margin };
}

function gapsOf(cells: readonly Cell[], em: number): Stretch[] {
  const gaps = [];
  let reached = cells[0].end;
  for (const { start, end } of cells) {
    if (start - reached > WORD_GAP * em) gaps.push({ start: reached, end: start });
    reached = Math.max(reached, end);
  }
  return gaps;
}

/** The line that holds some cells, which come in the order of the view. */
export function lineAround(view: PageView, own: readonly Cell[]): Line {
  const { y, em } = own.reduce((largest, cell) => cell.em > largest.em ? cell : largest), middle = y + 0.3 * em;
  const isBeside = (cell: Cell): boolean => Math.abs(cell.y - y) < SAME_LINE * em && cell.em < 2 * em;
  const level = view.cells.filter((cell) => isBeside(cell) || own.includes(cell));
  const crossing = view.shapes.filter(({ bounds }) => bounds[1] < y + em && bounds[3] > y - em);
  const edgesOf = (shapes: Shape[]): number[] =>
    shapes.flatMap((shape) => shape.uprights()).filter(([, bottom, , top]) => bottom < middle && top > middle).map((
      [x],
    ) => x);
  const isPatch = ({ path, bounds: [left, bottom, right, top] }: Shape): boolean =>
    !!path && top - bottom < 1.5 * em && right - left > 0.3 * em;

  const runs = runsOf(
    level.filter((cell) => !cell.isSpace || own.includes(cell)),
    edgesOf(crossing.filter((shape) => !isPatch(shape))),
  );
  const run = runs.filter((cells) => cells.some((cell) => own.includes(cell))).flat();
  const after = run.findLastIndex((cell) => own.includes(cell)) + 1;
  const dots = new RegExp(`[._]{${SHORTEST_LEADER},}`).exec(
    run.slice(after).map(({ glyph }) => glyph.facts.text[0] ?? " ").join(""),
  );
  const inked = dots ? run.slice(0, after + dots.index) : run;
  const leaders = dots ? run.slice(inked.length, inked.length + dots[0].length - 2) : [];
  const { start, end } = extentOf(inked), place = { start, end, y, em };
  const cells = level.filter((cell) =>
    inked.includes(cell) || (cell.isSpace && cell.start >= start && cell.start < end + FLUSH * em)
  );

  const decorations = crossing.filter((shape) => isPatch(shape) && isWithin(shape.bounds, place, 0.15));
  const clips = cells.map(({ glyph }) => transformed(glyph.clip, view.frame));
  const edges = edgesOf(crossing.filter((shape) => !decorations.includes(shape)));
  const walls = { left: view.paper[0], right: view.paper[2] };
  const utmost = { left: walls.left + CLEARANCE.paper * em, right: walls.right - CLEARANCE.paper * em };
  const keepFrom = (room: Room, left: number, right: number, clearance: number): void => {
    if (right <= start + FLUSH * em) room.left = Math.max(room.left, right + clearance * em);
    if (left >= end - FLUSH * em) room.right = Math.min(room.right, left - clearance * em);
  };
  for (const x of edges) keepFrom(walls, x, x, 0);
  for (const x of [...edges, clips[0][0], clips.at(-1)![2]]) keepFrom(utmost, x, x, CLEARANCE.rule);
  for (const cell of view.cells) {
    const isInTheWay = !cell.isSpace && cell.y < y + 0.7 * em && cell.y + 0.7 * cell.em > y - 0.1 * em;
    if (isInTheWay && !inked.includes(cell) && !leaders.includes(cell)) {
      keepFrom(utmost, cell.start, cell.end, CLEARANCE.text);
    }
  }
  const near = neighboursOf(view, y, em), column = nextColumn(near, end, em);
  keepFrom(utmost, column, column, CLEARANCE.text);
  const area = textArea(view), alignment = dots ? "left" : alignmentOf(view, near, inked, place, walls);
  const usual = {
    left: Math.max(utmost.left, area.left),
    right: alignment === "justify" ? end : Math.min(utmost.right, area.right, column - CLEARANCE.column * em),
  };
  return { ...place, cells, gaps: gapsOf(inked, em), alignment, usual, utmost, decorations, leaders };
}
