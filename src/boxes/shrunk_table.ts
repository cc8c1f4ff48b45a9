import type { Box, Inline, RowBox, SectionBox, TableBox } from "../model/box_tree.ts";
import type { Style } from "../model/computed_style.ts";
import { lineHeightOf } from "./job.ts";

const SIDES = ["Top", "Right", "Bottom", "Left"] as const;
const SCALED = [
  "fontSize",
  "lineHeight",
  "letterSpacing",
  "tabSize",
  "verticalAlign",
  ...SIDES.flatMap((side) => [`padding${side}`, `margin${side}`, `border${side}Width`] as const),
] as const;

/** The same table with its text and the room around it smaller. Its caption and its own margins stay as they are. */
export function shrunkTable(table: TableBox, factor: number): TableBox {
  const styles = new Map<Style, Style>();
  const scaled = (style: Style): Style => {
    if (styles.has(style)) return styles.get(style)!;
    const copy: Record<string, unknown> = { ...style };
    for (const key of SCALED) if (typeof style[key] === "number") copy[key] = style[key] * factor;
    if (isOneLine(style)) copy.height = style.height as number * factor;
    return styles.set(style, copy as Style).get(style)!;
  };
  const inline = (child: Inline): Inline => {
    if (child.kind === "table") return shrunkTable(child, factor);
    const copy = { ...child, style: scaled(child.style) };
    if ("children" in copy) copy.children = copy.children.map(inline) as Box[];
    if ("marker" in copy && copy.marker) copy.marker = inline(copy.marker) as typeof copy.marker;
    return copy;
  };
  const row = (box: RowBox): RowBox => ({
    ...box,
    style: scaled(box.style),
    cells: box.cells.map((cell) => ({ ...cell, box: inline(cell.box) as typeof cell.box })),
  });
  const section = (box: SectionBox): SectionBox => ({
    ...box,
    style: scaled(box.style),
    rows: { length: box.rows.length, at: (index) => box.rows.at(index) && row(box.rows.at(index)!) },
  });
  const shrunk: TableBox = {
    ...table,
    style: { ...table.style, fontSize: table.style.fontSize * factor },
    head: table.head && section(table.head),
    bodies: table.bodies.map(section),
    foot: table.foot && section(table.foot),
    shrunk: (more) => shrunkTable(shrunk, more),
  };
  return shrunk;
}

/** The least height that the house sheet gives a cell follows its text. One that an author gave does not. */
function isOneLine(style: Style): boolean {
  return style.display === "table-cell" && typeof style.height === "number" &&
    Math.abs(style.height - lineHeightOf(style)) < 0.01;
}
