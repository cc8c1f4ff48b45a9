import { type Box, enclose, holdsMiddleOf } from "../model/box.ts";
import type { LayoutBlock, TextBlock } from "../model/page_layout.ts";
import type { Segment } from "../model/segment.ts";
import { listMarkerOf } from "./list_marker.ts";
import { linesOf, unwrap } from "./plain_text.ts";
import { type MarginBlock, sizeOf } from "./running_blocks.ts";
import { splitWhere } from "./split_where.ts";
import { headingLevel, isMonospaced, type TypeScale } from "./type_scale.ts";

/** In ems. */
const MONOSPACED_ADVANCE = 0.6;

/** In points. Small print this near the edge is a header or footer even on a lone page. */
const NEAR_EDGE = 55;

function codeSegment(blocks: TextBlock[]): Segment {
  const lines = blocks.flatMap((block) => block.lines);
  const margin = lines.reduce((least, line) => Math.min(least, line.indent), Infinity);
  const text = lines.map((line, i) => {
    const blank = i > 0 && line.box.top - lines[i - 1].box.top > 2 * line.size ? "\n" : "";
    return blank + " ".repeat(Math.round((line.indent - margin) / (MONOSPACED_ADVANCE * line.size))) + line.text;
  }).join("\n");
  return { type: "code", text, box: enclose(blocks.map((block) => block.box)), blocks };
}

/** Each figure goes before the first segment that is below its top and in its column. */
function withFigures(segments: Segment[], figures: readonly Box[]): Segment[] {
  for (const box of figures.toSorted((a, b) => a.top - b.top || a.left - b.left)) {
    const inColumn = (other: Segment): boolean => other.box.left < box.right && other.box.right > box.left;
    const below = segments.findIndex((other) => other.type !== "header" && other.box.top >= box.top && inColumn(other));
    const at = below >= 0 ? below : segments.findLastIndex((other) => other.box.top <= box.top) + 1;
    segments.splice(at, 0, { type: "figure", text: "", box, blocks: [] });
  }
  return segments;
}

export function pageSegments(
  blocks: readonly LayoutBlock[],
  figures: readonly Box[],
  margins: readonly (MarginBlock & { running: boolean })[],
  scale: TypeScale,
): Segment[] {
  // "Chapter 2" at the top of a page may well recur as "Chapter 3", but is larger than a running head.
  const furniture = margins.filter(({ block, running, distance }) =>
    running ? sizeOf(block) < 1.2 * scale.bodySize : sizeOf(block) < 0.92 * scale.bodySize && distance < NEAR_EDGE
  );
  const listIndents: number[] = [];

  function listLevel({ lines: [{ indent, size }] }: TextBlock): number {
    while (listIndents.length > 0 && listIndents.at(-1)! > indent - 0.7 * size) listIndents.pop();
    // A jump this wide is to another column.
    if (indent - (listIndents.at(-1) ?? indent) > 6 * size) listIndents.length = 0;
    return listIndents.push(indent);
  }

  function describe(block: LayoutBlock): Omit<Segment, "blocks"> {
    const { box } = block;
    const margin = furniture.find((margin) => margin.block === block);
    if (margin) return { type: margin.edge, text: linesOf(block).join("\n"), box, running: margin.running };
    if (block.kind === "table") {
      const cells = block.rows.map((row) => row.map((cell) => unwrap(cell, " ")));
      return {
        type: "table",
        text: linesOf(block).join("\n"),
        box,
        cells,
        ...block.spans.length > 0 && { spans: block.spans },
      };
    }
    if (block.lineNumbers) return { type: "line_numbers", text: block.lines[0].text, box, running: true };
    const level = figures.some((figure) => holdsMiddleOf(figure, box)) && sizeOf(block) < 1.4 * scale.bodySize
      ? undefined
      : headingLevel(block, scale);
    const text = unwrap(block.lines, level ? " " : "\n");
    if (!level && listMarkerOf(text)) return { type: "list_item", text, box, level: listLevel(block) };
    if (level || block.lines[0].indent <= listIndents[0]) listIndents.length = 0;
    return level ? { type: "heading", text, box, level } : { type: "paragraph", text, box };
  }

  const isCode = (block: LayoutBlock): boolean =>
    !scale.bodyIsMonospaced && block.kind === "text" && !block.lineNumbers && block.lines.every(isMonospaced) &&
    !furniture.some((margin) => margin.block === block);
  const segments = splitWhere(blocks, (before, block) => !isCode(before) || !isCode(block))
    .map((group) => isCode(group[0]) ? codeSegment(group as TextBlock[]) : { ...describe(group[0]), blocks: group });
  return withFigures(segments, figures);
}
