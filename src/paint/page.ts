// The page box (CSS Paged Media 3, 3.1 and 7.2).
import { type AutoLength, resolve, type Style } from "../model/computed_style.ts";
import type { Typesetter } from "../model/font.ts";
import { type Edges, type Item, type Page, type Path, type Rect } from "../model/frame.ts";
import { hasBackground, paintBackground } from "./backgrounds.ts";
import { paintBorders } from "./borders.ts";
import { evenEdges, type Framed, inset, pathOf, radiiOf, rounded } from "./shape.ts";

const MARK_WIDTH = 0.25;

/** What lies under a page's content: its own background and border, the canvas, and its marks. */
export function paintPage(
  page: Page,
  style: Style,
  canvas: Style | undefined,
  rootBox: Framed,
  typesetter: Typesetter,
): Item[] {
  const out: Item[] = [];
  const trimmed = { x: 0, y: 0, width: page.width, height: page.height };
  const bleed = page.sheet?.bleed ?? 0;
  const margin = edgesOf([style.marginTop, style.marginRight, style.marginBottom, style.marginLeft], page);
  const borderBox = inset(trimmed, margin);
  const box: Framed = {
    ...borderBox,
    radii: radiiOf(style, borderBox),
    border: edgesOf(
      [style.borderTopWidth, style.borderRightWidth, style.borderBottomWidth, style.borderLeftWidth],
      page,
    ),
    padding: edgesOf([style.paddingTop, style.paddingRight, style.paddingBottom, style.paddingLeft], page),
  };
  const bled = bleedBox(page);
  paintBackground(out, style, box, { typesetter, page: bled }, bled);
  if (canvas && hasBackground(canvas)) {
    // Where it reaches the trimmed edge, it goes on into the bleed.
    const reach = edgesOf(
      [margin.top, margin.right, margin.bottom, margin.left].map((each) => each ? 0 : -bleed),
      page,
    );
    const surface = { typesetter, page: inset(trimmed, page.margins) };
    paintBackground(out, canvas, rootBox, surface, inset(box, reach));
  }
  paintBorders(out, box, box.border, style);
  const path = style.marks.flatMap((kind) => page.sheet ? marksOf(kind, page, page.sheet) : []);
  if (path.length) out.push({ kind: "path", path, stroke: { paint: "#000000", width: MARK_WIDTH } });
  return out;
}

export function bleedBox({ width, height, sheet }: Page): Rect {
  return inset({ x: 0, y: 0, width, height }, evenEdges(-(sheet?.bleed ?? 0)));
}

function edgesOf(lengths: AutoLength[], { width, height }: Page): Edges {
  const [top, right, bottom, left] = lengths.map((length, side) =>
    length === "auto" ? 0 : resolve(length, side % 2 ? width : height)
  );
  return { top, right, bottom, left };
}

/** They lie between the bleed and the paper's edge; where there is no such room, in the outer half of the bleed. */
function marksOf(kind: "crop" | "cross", { width, height }: Page, { margin, bleed }: NonNullable<Page["sheet"]>): Path {
  const near = margin > bleed ? bleed : margin / 2;
  const line = (x1: number, y1: number, x2: number, y2: number): Path => [["M", x1, y1], ["L", x2, y2]];
  if (kind === "crop") {
    return [[0, 0], [width, 0], [width, height], [0, height]].flatMap(([x, y]) => {
      const [dx, dy] = [x ? 1 : -1, y ? 1 : -1];
      return [...line(x + dx * near, y, x + dx * margin, y), ...line(x, y + dy * near, x, y + dy * margin)];
    });
  }
  const [out, arm] = [(near + margin) / 2, 0.4 * (margin - near)];
  const radius = 0.6 * arm;
  return [[width / 2, -out], [width + out, height / 2], [width / 2, height + out], [-out, height / 2]].flatMap((
    [x, y],
  ) => [
    ...line(x - arm, y, x + arm, y),
    ...line(x, y - arm, x, y + arm),
    ...pathOf(
      rounded({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }, Array(4).fill([radius, radius])),
    ),
  ]);
}
