import { resolveLength, type Row, type Table } from "../model/blocks.ts";
import { tint } from "../model/color.ts";
import { runsRightToLeft } from "../model/direction.ts";
import type { Tag, TagDetails } from "../model/frame.ts";
import type { Align } from "../model/style.ts";
import { offsetOf } from "./figure.ts";
import { inlineSlices } from "./inlines.ts";
import { childTag, scaled, type Scope } from "./scope.ts";
import { bundled, drawAll, heightOf, indented, type Slice, withLast } from "./slice.ts";
import { type BandCell, type BandLook, bandSlices } from "./table_band.ts";
import { CELL_PADDING, columnWidths, measureColumns, shrinkage, sum } from "./table_columns.ts";
import { checkRowCount, columnAligns, gridOf, sectionsOf, type Slot, textOfCell } from "./table_grid.ts";
import { COLORS, isTall, LEADING, SPACING } from "./theme.ts";

/** A header taller than this share of a page is not repeated: it would leave the rows no room. */
const TALLEST_REPEATED = 0.4;

/** What is settled before any row is laid out. */
interface Plan {
  table: Table;
  tag: Tag;
  scope: Scope;
  /** The left edge and the width of each column. */
  columns: { x: number; width: number; align: Align | undefined }[];
  look: BandLook;
}

export function* tableSlices(table: Table, outer: Scope): Generator<Slice> {
  const { head, body, foot } = table;
  checkRowCount(head.length + body.length + foot.length);
  const plan = planOf(table, outer);
  if (plan.columns.length === 0) return;
  const { tag, scope, look } = plan;
  const overhang = overhangOf(table, scope.style.size);
  const left = offsetOf(table.align, outer.width + 2 * overhang - look.width) - overhang;
  const placed = (slice: Slice): Slice => left ? indented(slice, left) : slice;
  const accent = { color: scope.job.accent, thickness: 0.9 };
  const ruled = look.rule !== undefined;

  let before = 0;
  if (table.caption) {
    const captionScope = { ...outer, width: look.width, style: { ...outer.style, bold: true } };
    for (const line of inlineSlices(table.caption, { role: "Caption", parent: tag }, captionScope)) {
      yield placed({ ...line, keep: true });
    }
    before = 0.3 * outer.style.size;
  }

  const headLook = ruled ? { ...look, background: tint(accent.color, 0.09), top: undefined } : look;
  const header = [...sectionSlices(head, "THead", plan, (isLast) => (
    { ...headLook, verticalAlign: "bottom", bottom: isLast && ruled ? accent : undefined }
  ))];
  const repeats = header.length > 0 && heightOf(header) <= TALLEST_REPEATED * scope.height;
  const repeat: Slice | undefined = repeats
    ? { height: heightOf(header), before: 0, draw: (out, x, y) => drawAll(header, out, x, y) }
    : undefined;
  for (const slice of header) {
    yield placed({ ...slice, before, keep: body.length + foot.length > 0 });
    before = 0;
  }

  const rowPlan = { ...plan, scope: { ...scope, height: scope.height - (repeat?.height ?? 0) - 2 * look.padding.y } };
  const rows = sectionSlices(
    body,
    "TBody",
    rowPlan,
    (_, isFirst) => isFirst && !head.length ? { ...look, top: look.rule } : look,
  );
  // Totals stay with the last row above them.
  for (const [slice, isLast] of withLast(rows)) {
    yield placed(Object.assign(slice, { before, repeat, keep: isLast && foot.length > 0 }));
    before = 0;
  }
  const totals = sectionSlices(
    foot,
    "TFoot",
    rowPlan,
    (_, isFirst) => isFirst && ruled ? { ...look, top: accent } : look,
  );
  for (const [slice, isLast] of withLast(totals)) yield placed({ ...slice, repeat, keep: !isLast });
}

/** A table without rules shows no edge, so its text lines up with the text around it. */
function overhangOf({ rules }: Table, size: number): number {
  return rules === "none" ? CELL_PADDING * size : 0;
}

function planOf(table: Table, outer: Scope): Plan {
  const room = Math.min(outer.width, table.width ? resolveLength(table.width, outer.width) : Infinity);
  const measured = measureColumns(table, outer);
  const factor = shrinkage(measured, room, outer);
  const style = scaled(outer.style, factor);
  const { size } = style;
  const widths = columnWidths(
    measured.map((column) => ({ ...column, min: column.min * factor, max: column.max * factor })),
    room + 2 * overhangOf(table, size),
    size,
    table.exactWidths,
  );
  const width = sum(widths);
  const aligns = columnAligns(table, widths.length);
  const mirrored = style.rightToLeft ?? runsRightToLeft(outer.job.language);
  const columns = widths.map((own, at) => {
    const start = sum(widths.slice(0, at));
    return {
      x: mirrored ? width - start - own : start,
      width: own,
      align: aligns[at] ?? (mirrored ? "right" : undefined),
    };
  });

  // Without lines between the columns, a reader could not tell how far a spanning cell reaches.
  const spans = sectionsOf(table).slice(0, 2).some((rows) =>
    rows.some((row) => row.some((cell) => typeof cell !== "string" && (cell.rowSpan ?? 1) * (cell.columnSpan ?? 1) > 1))
  );
  const padding = { x: CELL_PADDING * size, y: (table.rules === "none" ? 0.15 : 0.36) * size };
  const look: BandLook = {
    padding,
    leastHeight: LEADING.cell * size + 2 * padding.y,
    pageHeight: outer.height,
    width,
    rule: table.rules === "none" ? undefined : { color: COLORS.rule, thickness: 0.5 },
    grid: table.rules === "grid" || spans,
    verticalAlign: "top",
  };
  const scope = { ...outer, style, leading: LEADING.cell, gap: 2 * SPACING.tightItem * size, depth: 0 };
  return { table, tag: childTag("Table", outer), scope, columns, look };
}

function* sectionSlices(
  rows: Row[],
  role: string,
  plan: Plan,
  lookOf: (isLast: boolean, isFirst: boolean) => BandLook,
): Generator<Slice> {
  const section: Tag = { role, parent: plan.tag };
  const strong = { ...plan.scope, style: { ...plan.scope.style, bold: true } };
  let cells: BandCell[] = [];
  let [done, inBand, bandEnd] = [0, 0, 0];
  for (const slots of gridOf(rows, plan.columns.length)) {
    const row: Tag = { role: "TR", parent: section };
    const tall = plan.scope.job.typesetter.embeds && slots.some(({ cell }) => isTall(textOfCell(cell)));
    for (const slot of slots) {
      const scope = slot.cell.header || role !== "TBody" ? strong : plan.scope;
      cells.push(cellOf(slot, inBand, cellTag(slot, row, role), plan, tall ? { ...scope, tall } : scope));
      bandEnd = Math.max(bandEnd, done + slot.rows);
    }
    inBand++;
    if (++done < bandEnd) continue;
    yield* bandSlices(cells, dropCoveredRows(cells), lookOf(done === rows.length, done === inBand));
    [cells, inBand] = [[], 0];
  }
}

/** A row that spans from above cover entirely has no height, and validators refuse it. Gives the number of rows left. */
function dropCoveredRows(cells: BandCell[]): number {
  const starts = new Set(cells.map(({ from }) => from));
  const end = cells.reduce((most, { to }) => Math.max(most, to), 0);
  if (starts.size === end) return end;
  const kept = [0];
  for (let row = 0; row < end; row++) kept.push(kept[row] + Number(starts.has(row)));
  for (const cell of cells) {
    [cell.from, cell.to] = [kept[cell.from], kept[cell.to]];
    if (cell.tag.details) cell.tag.details.rowSpan = cell.to - cell.from;
  }
  return starts.size;
}

function cellTag({ cell, columns, rows }: Slot, row: Tag, section: string): Tag {
  const isHeader = cell.header || section === "THead";
  if (!isHeader && columns === 1 && rows === 1) return { role: "TD", parent: row };
  const details: TagDetails = { columnSpan: columns, rowSpan: rows };
  if (isHeader) details.scope = section === "THead" ? "Column" : "Row";
  return { role: isHeader ? "TH" : "TD", parent: row, details };
}

function cellOf({ cell, column, columns, rows }: Slot, row: number, tag: Tag, plan: Plan, outer: Scope): BandCell {
  const [first, last] = [plan.columns[column], plan.columns[column + columns - 1]];
  const x = Math.min(first.x, last.x);
  const width = Math.max(first.x + first.width, last.x + last.width) - x;
  const spanningAlign = tag.details?.scope === "Column" ? "center" : undefined;
  const align = cell.align ?? (columns === 1 ? first.align : spanningAlign);
  const scope = { ...outer, width: width - 2 * plan.look.padding.x, align, parent: tag };
  const { content } = cell;
  const only = typeof content !== "string" && content.length === 1 ? content[0] : undefined;
  // A cell's one paragraph needs no element of its own.
  const slices = typeof content === "string"
    ? inlineSlices([{ text: content }], tag, scope)
    : only?.kind === "paragraph" && !only.setting
    ? inlineSlices(only.inlines, tag, scope, only.align)
    : [...scope.job.flow(content, scope)];
  return { cell, tag, slices: bundled(slices), x, width, from: row, to: row + rows };
}
