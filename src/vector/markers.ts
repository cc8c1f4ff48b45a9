import { multiply, translation } from "../model/box.ts";
import { attribute, type Element } from "../model/element.ts";
import type { Item, Point } from "../model/frame.ts";
import { type Context, contextOf, entering, grouped, lengthAttribute, measure, spend, transformed } from "./context.ts";
import type { Target } from "./drawing.ts";
import type { Outline } from "./paths.ts";
import { angleFrom, rotation, scaling } from "./values.ts";
import { drawViewport, intoViewport, viewBoxOf } from "./viewports.ts";

/** The path's directions into and out of a corner, in radians. */
interface Vertex extends Point {
  into?: number;
  out?: number;
}

const DEFAULT_SIZE = 3;

export function drawMarkers(element: Element, outline: Outline, context: Context): Item[] {
  const urls = (["start", "mid", "end"] as const).map((place) => context.inherited[`marker-${place}`]);
  if (context.clips || !urls.some(Boolean) || !/^(path|line|poly)/.test(element.tagName)) return [];
  const vertices = verticesOf(outline);
  return [vertices.slice(0, 1), vertices.slice(1, -1), vertices.slice(-1)].flatMap((some, place) => {
    const marker = urls[place] && context.drawing.find(urls[place], element, "marker");
    if (!marker) return [];
    return entering(
      marker,
      context,
      () => some.flatMap((vertex) => drawMarker(marker, vertex, place === 0, context)),
    ) ?? [];
  });
}

function verticesOf({ path, midArc }: Outline): Vertex[] {
  const vertices: Vertex[] = [];
  let start: Vertex = { x: 0, y: 0 };
  let last = start;
  for (const segment of path) {
    const [command, ...numbers] = segment;
    const [x, y] = command === "Z" ? [start.x, start.y] : numbers.slice(-2);
    const vertex: Vertex = { x, y };
    if (command === "M") start = vertex;
    else {
      // A control point that lies on its end gives no direction, so the next one does.
      const points = [
        last,
        { x: numbers[0] ?? x, y: numbers[1] ?? y },
        { x: numbers[2] ?? x, y: numbers[3] ?? y },
        vertex,
      ];
      const next = points.find((point) => point.x !== last.x || point.y !== last.y);
      const previous = points.findLast((point) => point.x !== x || point.y !== y);
      last.out = next ? Math.atan2(next.y - last.y, next.x - last.x) : last.into;
      vertex.into = previous ? Math.atan2(y - previous.y, x - previous.x) : last.into;
      if (command === "Z") [vertex.out, start.into] = [start.out, vertex.into];
    }
    if (!midArc?.has(segment)) vertices.push(vertex);
    last = vertex;
  }
  return vertices;
}

function bisector({ into, out }: Vertex): number {
  if (into === undefined || out === undefined) return into ?? out ?? 0;
  return (into + out) / 2 + (Math.abs(into - out) > Math.PI ? Math.PI : 0);
}

function drawMarker(marker: Target, vertex: Vertex, isStart: boolean, user: Context): Item[] {
  spend(user, 1, 0);
  const { element } = marker;
  const context = { ...contextOf(marker, user), host: user.inherited };
  const width = lengthAttribute(element, "markerWidth", "x", context) ?? DEFAULT_SIZE;
  const height = lengthAttribute(element, "markerHeight", "y", context) ?? DEFAULT_SIZE;
  const port = { x: 0, y: 0, width, height };
  const scale = attribute(element, "markerUnits") === "userSpaceOnUse"
    ? 1
    : measure(user.inherited["stroke-width"], "both", user.viewport);
  if (scale <= 0) return [];
  const orient = attribute(element, "orient")?.trim();
  const angle = orient?.startsWith("auto")
    ? bisector(vertex) + (isStart && orient === "auto-start-reverse" ? Math.PI : 0)
    : angleFrom(orient) ?? 0;

  const [across, , , down, left, top] = intoViewport(element, port);
  const within = { ...context, viewport: viewBoxOf(element) ?? port };
  const x = left + across * (lengthAttribute(element, "refX", "x", within) ?? 0);
  const y = top + down * (lengthAttribute(element, "refY", "y", within) ?? 0);
  const transform = [translation(-x, -y), scaling(scale), rotation(angle), translation(vertex.x, vertex.y)].reduce(
    multiply,
  );
  return grouped(drawViewport(element, port, transformed(context, transform)), { transform }).items;
}
