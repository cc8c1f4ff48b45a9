import { type Box, enclose, heightOf, middleX, middleY, touches, widthOf } from "../../model/box.ts";
import { splitWhere } from "../split_where.ts";

/** Rules that cross one another. */
export interface Grid extends Box {
  across: Box[];
  down: Box[];
}

/** In points: rules this close are one, and rules this close to meeting do meet. */
export const RULE_SLACK = 2.5;
const SHORTEST_RULE = 5;
/** More crossings than this make a map or a chart, and would take long to follow. */
const MOST_CROSSINGS = 1_000_000;

function transpose({ left, top, right, bottom }: Box): Box {
  return { left: top, top: left, right: bottom, bottom: right };
}

/** The horizontal rules from the top, with those that continue each other joined. */
export function horizontalRules(rules: readonly Box[]): Box[] {
  const level = rules.filter((rule) => widthOf(rule) > heightOf(rule)).sort((a, b) => middleY(a) - middleY(b));
  return splitWhere(level, (_, rule, [first]) => middleY(rule) - middleY(first) > RULE_SLACK).flatMap((line) => {
    let reach = -Infinity;
    line.sort((a, b) => a.left - b.left);
    return splitWhere(line, (before, rule) => rule.left > (reach = Math.max(reach, before.right)) + RULE_SLACK).map(
      enclose,
    );
  }).filter((rule) => widthOf(rule) >= SHORTEST_RULE);
}

/** A head or a row may be boxed by itself, a little apart from the next. */
function joinStacked(grids: Grid[]): Grid[] {
  const joined: Grid[] = [];
  for (const grid of grids.sort((a, b) => a.top - b.top)) {
    const above = joined.findLast(({ left, right, bottom }) =>
      Math.abs(grid.top - bottom) <= 2 * RULE_SLACK &&
      Math.abs(grid.left - left) + Math.abs(grid.right - right) <= RULE_SLACK
    );
    if (!above) joined.push(grid);
    else {Object.assign(above, {
        bottom: grid.bottom,
        across: above.across.concat(grid.across),
        down: above.down.concat(grid.down),
      });}
  }
  return joined;
}

/** The smallest first, so that a table inside a frame is met before the frame. */
export function findGrids(rules: readonly Box[], across: Box[]): Grid[] {
  const down = horizontalRules(rules.map(transpose)).map(transpose);
  if (across.length * down.length > MOST_CROSSINGS) return [];
  const unvisited = { across: new Set(across), down: new Set(down) };
  const grids: Grid[] = [];
  for (const start of unvisited.down) {
    unvisited.down.delete(start);
    const found = { across: [] as Box[], down: [start] };
    const queue: [Box, "across" | "down"][] = [[start, "across"]];
    for (const [rule, way] of queue) {
      for (const other of unvisited[way]) {
        if (!touches(rule, other, RULE_SLACK)) continue;
        unvisited[way].delete(other);
        found[way].push(other);
        queue.push([other, way === "across" ? "down" : "across"]);
      }
    }
    if (found.across.length > 0) grids.push({ ...enclose([...found.across, ...found.down]), ...found });
  }
  return joinStacked(grids).sort((a, b) => widthOf(a) * heightOf(a) - widthOf(b) * heightOf(b));
}

function distinct(positions: number[]): number[] {
  return splitWhere(positions.sort((a, b) => a - b), (a, b) => b - a > RULE_SLACK).map(([first]) => first);
}

/** Where columns and rows start and end; a grid may be open at its sides. */
export function edgesOf(grid: Grid): { xs: number[]; ys: number[] } {
  return {
    xs: distinct([grid.left, grid.right, ...grid.down.map(middleX)]),
    ys: distinct([grid.top, grid.bottom, ...grid.across.map(middleY)]),
  };
}
