// Fills a block with lines, as far as the page, its widows and its orphans allow (CSS Fragmentation 3, 4.4).
import { Failure } from "../../base/failure.ts";
import { pointsToMm, round } from "../../base/units.ts";
import type { Box, LinesBox } from "../../model/box_tree.ts";
import type { Flowed } from "../block_flow.ts";
import type { Flow, Spill } from "../floats.ts";
import { NO_STRUT } from "../margins.ts";
import { across, frameOf } from "../sizing.ts";
import { type Area, type Break, TOLERANCE } from "../space.ts";
import { cutWideWords } from "./cut_words.ts";
import { atomicFragment } from "./line_box.ts";
import { isTall } from "./metrics.ts";
import { nextLine, type Paragraph, type Pen, type SetLine } from "./next_line.ts";
import { atomsOf } from "./paragraph.ts";
import { fillSimple } from "./simple_lines.ts";
import { cutTallLine, resumeTallLine } from "./tall_line.ts";

interface LinesBreak extends Break {
  /** Kept, so that a paragraph of many pages is shaped once. */
  paragraph: Paragraph;
  atom: number;
  floated: number;
  /** What is left of the boxes on the line before. */
  boxes: Spill[] | undefined;
}

export function fillLines(box: LinesBox, area: Area, flow: Flow, from: Break | undefined): Flowed | undefined {
  const { floats } = flow;
  const simple = from || (floats && floats.lowest > flow.y) ? undefined : fillSimple(box, area);
  if (!simple) return fillWithAtoms(box, area, flow, from);
  const { children, height, baseline, lastBaseline } = simple;
  return { children, height, baseline, lastBaseline, next: undefined, floats, trailing: NO_STRUT };
}

function fillWithAtoms(box: LinesBox, area: Area, flow: Flow, from: Break | undefined): Flowed | undefined {
  const resumed = from as LinesBreak | undefined;
  const paragraph = resumed?.paragraph ?? paragraphOf(box, area);
  const { widows, orphans, house } = box.style;
  const start: Pen = { atom: resumed?.atom ?? 0, floated: resumed?.floated ?? 0, y: 0, floats: flow.floats };
  const lines: SetLine[] = [];

  function upTo(count: number, spills?: Spill[]): Flowed {
    const { atom, floated, y, floats } = lines[count - 1]?.after ?? start;
    const next: LinesBreak | undefined = spills || Math.min(atom, floated) < paragraph.atoms.length
      ? { paragraph, atom, floated, boxes: spills }
      : undefined;
    const children = count === 1 ? lines[0].fragments : lines.slice(0, count).flatMap((line) => line.fragments);
    let baseline, lastBaseline;
    for (let at = 0; at < count; at++) {
      baseline ??= lines[at].baseline;
      lastBaseline = lines[at].baseline ?? lastBaseline;
    }
    return { children, height: y, baseline, lastBaseline, next, floats, trailing: NO_STRUT };
  }

  if (resumed?.boxes) {
    const { line, spills } = resumeTallLine(resumed.boxes, start, area);
    lines.push(line);
    if (spills) return upTo(1, spills);
  }
  /** How many lines fit, once one has not. */
  let fitting: number | undefined;
  for (
    let pen = lines[0]?.after ?? start;
    Math.min(pen.atom, pen.floated) < paragraph.atoms.length;
    pen = lines.at(-1)!.after
  ) {
    if (fitting !== undefined && lines.length - fitting >= widows) break;
    const isForced = area.atTop && lines.length === 0;
    const line = nextLine(paragraph, pen, area, flow, isForced);
    lines.push(line);
    const overflows = line.baseline !== undefined && line.bottom > area.room + TOLERANCE;
    if (fitting !== undefined || (line.floatsFit && !overflows)) continue;
    if (isForced && line.floatsAlone && (!line.floatsFit || line.top > 0)) {
      // A line that its own floats have pushed down goes on to the next page without them.
      lines[0] = line.floatsAlone;
      return upTo(1);
    }
    // A low column is no reason to cut an inline block: it overflows, or makes balanced columns higher.
    if (overflows && (isForced && area.breaks === "page" || line.bottom - line.top > area.pageHeight)) {
      const spills = cutTallLine(line, area, isForced);
      if (spills) return upTo(lines.length, spills);
      if (house && area.breaks === "page" && line.bottom - line.top > area.job.pageHeight) throw tooTall(line, area);
    }
    if (!isForced) fitting = lines.length - 1;
  }
  if (fitting === undefined) return upTo(lines.length);

  const count = Math.min(fitting, lines.length - widows);
  if (count >= orphans) return upTo(count);
  if (area.atTop) return upTo(Math.min(fitting, Math.max(count, orphans)));
  return from ? upTo(fitting) : undefined;
}

function paragraphOf(box: LinesBox, area: Area): Paragraph {
  const { job, width } = area;
  const atoms = atomsOf(box, job, width);
  for (const atom of atoms) {
    if (atom.kind !== "atomic") continue;
    atom.width = atomicFragment(atom.source as Box, area).width + across(frameOf(atom.source.style, width).margin);
  }
  const tall = box.style.house && job.typesetter.embeds && (job.tallLines || atoms.some((atom) => isTall(atom.text)));
  return { box, atoms: cutWideWords(atoms, width), tall };
}

function tooTall({ top, bottom }: SetLine, { job }: Area): Failure {
  const [tall, room] = [bottom - top, job.pageHeight].map((points) => round(pointsToMm(points), 1));
  return new Failure(
    `something ${tall} mm tall does not fit on a page that has ${room} mm between its margins`,
    "use a smaller size or line height, or a larger page",
  );
}
