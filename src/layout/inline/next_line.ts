// One line among floats: those that narrow it, and those that it brings (CSS 2.1, 9.5).
import type { Box, LinesBox } from "../../model/box_tree.ts";
import { clipsOverflow, resolve } from "../../model/computed_style.ts";
import type { Fragment } from "../../model/fragment.ts";
import { bandAt, clearedAt, type Floats, floatWidth, type Flow, placeFloat } from "../floats.ts";
import { type Area, TOLERANCE } from "../space.ts";
import type { Atom, Nest } from "./atoms.ts";
import { breakLine, ellipsized, type Line } from "./break_line.ts";
import { asFirstLine } from "./first_line.ts";
import { hintedLine } from "./hinted.ts";
import { setLine } from "./line_box.ts";
import { metricsOf } from "./metrics.ts";

export interface Paragraph {
  box: LinesBox;
  atoms: Atom[];
  /** House lines stand further apart for it. */
  tall: boolean;
}

/** Where a line starts. */
export interface Pen {
  atom: number;
  /** The floats before this atom have their places. */
  floated: number;
  y: number;
  floats: Floats | undefined;
  /** The next float has been tried on this page, and had no room. */
  isStuck?: boolean;
}

export interface SetLine {
  fragments: Fragment[];
  top: number;
  bottom: number;
  /** Undefined where it has no height. */
  baseline: number | undefined;
  /** Whether the floats beside it have room on the page. */
  floatsFit: boolean;
  /** The same without its text, where it has put floats beside it. */
  floatsAlone?: SetLine;
  after: Pen;
}

export function nextLine(
  { box, atoms: own, tall }: Paragraph,
  pen: Pen,
  area: Area,
  outer: Flow,
  atTop: boolean,
): SetLine {
  const { style } = box;
  const isFirst = pen.atom === 0;
  const atoms = isFirst && box.firstLine ? asFirstLine(own, box.firstLine, area.job) : own;
  const flow = { floats: pen.floats, x: outer.x, y: outer.y };
  const floatFragments: Fragment[] = [];
  let { y, floated } = pen;
  /** A float has no room on this page, and holds back those after it. */
  let isStuck = false;

  const place = (at: number, top: number, isForced: boolean): void => {
    if (isStuck) return;
    const placed = placeFloat(atoms[at].source as Box, flow, area, top, isForced && !floatFragments.length);
    isStuck = !placed;
    floated = placed ? at + 1 : at;
    if (!placed) return;
    floatFragments.push(placed.fragment);
    flow.floats = placed.floats;
  };
  const placeUpTo = (end: number, top: number, isForced: boolean): void => {
    for (let at = floated; at < end; at++) if (atoms[at].kind === "float") place(at, top, isForced);
    if (!isStuck) floated = Math.max(floated, end);
  };
  const floatsAlone = (): SetLine => {
    const after = { ...pen, floated, floats: flow.floats, isStuck };
    return {
      fragments: [...floatFragments],
      top: pen.y,
      bottom: pen.y,
      baseline: undefined,
      floatsFit: floatFragments.length > 0,
      after,
    };
  };
  if (floated < pen.atom) {
    isStuck = pen.isStuck ?? false;
    placeUpTo(pen.atom, y, atTop);
    return floatsAlone();
  }

  /** Places the line's next floats beside it while they fit there; says whether it placed any. */
  const placeBeside = (line: Line, room: number): boolean => {
    const before = floatFragments.length;
    let used = 0;
    for (let at = pen.atom; at < line.end && !isStuck; at++) {
      const atom = atoms[at];
      if (atom.kind !== "float") {
        used += atom.kind === "space" && (!used || atoms[at + 1]?.kind === "float") ? 0 : atom.width;
      } else if (at >= floated) {
        if (
          used > 0 && (floatFragments.length > before || used + floatWidth(atom.source as Box, area) > room + TOLERANCE)
        ) break;
        place(at, y, atTop);
      }
    }
    return floatFragments.length > before;
  };

  const root = rootOf(atoms[pen.atom].nest);
  const indent = isFirst && !box.continues ? resolve(style.textIndent, area.width) : 0;
  const strut = metricsOf(root.style, area.job, tall);
  // Each turn places a float, moves down past one, or finds the line taller than was thought.
  for (let height = strut.above + strut.below;;) {
    const band = bandAt(flow, area.width, y, height);
    const room = band.right - band.left - indent;
    let line = hintedLine(breakLine(atoms, pen.atom, room, indent), atoms, pen.atom, room, indent);
    if (placeBeside(line, room)) continue;
    if (line.width > room + TOLERANCE && band.widensAt !== undefined && !line.isEmpty) {
      y = band.widensAt;
      continue;
    }
    if (style.textOverflow === "ellipsis" && clipsOverflow(style)) line = ellipsized(line, room);
    const left = band.left + (atoms[pen.atom].rightToLeft ? 0 : indent);
    const set = setLine(line, root, left, room, area, tall);
    if (flow.floats && set.height > height) {
      const real = bandAt(flow, area.width, y, height = set.height);
      if (real.left !== band.left || real.right !== band.right) continue;
    }

    const bottom = y + set.height;
    const [floatsFit, alone] = [!isStuck, floatFragments.length ? floatsAlone() : undefined];
    placeUpTo(line.end, bottom, false);
    for (const fragment of set.fragments) fragment.y += y;
    const ending = flow.floats && line.atoms.findLast((atom) => atom.source.kind === "break");
    const cleared = ending ? Math.max(bottom, clearedAt(flow, ending.source.style.clear)) : bottom;
    return {
      fragments: floatFragments.length ? [...floatFragments, ...set.fragments] : set.fragments,
      top: y,
      bottom,
      baseline: line.isEmpty ? undefined : y + set.baseline,
      floatsFit,
      floatsAlone: alone,
      after: { atom: line.end, floated, y: cleared, floats: flow.floats, isStuck },
    };
  }
}

function rootOf(nest: Nest): Nest {
  return nest.parent ? rootOf(nest.parent) : nest;
}
