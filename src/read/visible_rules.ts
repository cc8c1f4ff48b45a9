// Word processors shade a cell in many pieces, and part shaded cells with white lines. Only what shows is a rule.
import { type Box, heightOf, widthOf } from "../model/box.ts";
import type { Shape } from "./path_rules.ts";

const PAPER = 0xffffff;
/** In points: how far to either side of a line its surroundings are looked at. */
const REACH = 0.3;
/** In points: areas are looked up by strips of this height. */
const STRIP = 8;
/** More areas than this make a map or a picture, and would take long to compare. */
const MOST_AREAS = 2000;

/** Where along a line it is looked at. Another line may cross it at any one place. */
const SAMPLES = [0.21, 0.5, 0.83];

/** The points just outside a line, on both sides. */
function sidesOf(line: Box, along: number): [x: number, y: number][] {
  const x = line.left + along * widthOf(line), y = line.top + along * heightOf(line);
  return widthOf(line) > heightOf(line)
    ? [[x, line.top - REACH], [x, line.bottom + REACH]]
    : [[line.left - REACH, y], [line.right + REACH, y]];
}

/** Takes shapes in the order of drawing. */
export function visibleRules(shapes: readonly Shape[]): Box[] {
  const plain = shapes.filter(({ fill, edges }) => fill !== undefined && edges.length < 5);
  // A bar is a part of an area if it has an area's colour. The others, most of a ruled page, hide nothing.
  const colours = new Set(plain.flatMap(({ fill, edges }) => edges.length > 1 ? fill : []));
  const areas = plain.filter(({ fill }) => colours.has(fill));
  const strips = new Map<number, Shape[]>();
  const colourAt = ([x, y]: [number, number]): number => {
    const top = STRIP * Math.floor(y / STRIP);
    if (!strips.has(top)) strips.set(top, areas.filter(({ box }) => box.bottom >= top && box.top <= top + STRIP));
    return strips.get(top)!.findLast(({ box }) => box.top <= y && y <= box.bottom && box.left <= x && x <= box.right)
      ?.fill ?? PAPER;
  };
  return shapes.flatMap(({ edges, fill }) => {
    if (fill === undefined || areas.length > MOST_AREAS) return fill === PAPER ? [] : edges;
    const shows = (edge: Box, along: number): boolean => {
      const [one, other] = sidesOf(edge, along).map(colourAt);
      return one !== other || (edges.length === 1 && one !== fill);
    };
    return edges.filter((edge) => SAMPLES.filter((along) => shows(edge, along)).length > 1);
  });
}
