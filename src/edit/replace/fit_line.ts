import type { Line, Room, Stretch } from "./line.ts";

/** A stretch of a line that is to be `growth` longer, or shorter. */
export interface Growth extends Stretch {
  growth: number;
}

export interface Fit {
  /** Where a point of the old line goes. */
  moved(x: number): number;
  /** Of the width of all its glyphs. */
  scale: number;
  isInMargin: boolean;
}

// In ems.
const NARROWEST_GAP = 0.2;
/** What each gap of a justified line may gain. Past that, the line is left short. */
const MOST_STRETCH = 0.15;
const EPSILON = 1e-3;
/** The share of a line's growth that goes to its left. */
const LEFTWARDS = { left: 0, justify: 0, center: 0.5, right: 1 };

/** From the least noticeable. `whole` lets the words before the first change move too. */
const ATTEMPTS: { room: "usual" | "utmost"; whole: boolean; narrowest: number }[] = [
  { room: "usual", whole: false, narrowest: 1 },
  { room: "usual", whole: true, narrowest: 1 },
  { room: "usual", whole: true, narrowest: 0.95 },
  { room: "utmost", whole: false, narrowest: 1 },
  { room: "utmost", whole: true, narrowest: 0.85 },
];

function total(growths: readonly Growth[]): number {
  return growths.reduce((sum, { growth }) => sum + growth, 0);
}

function allowedGrowth({ start, end, alignment }: Line, room: Room): number {
  const share = LEFTWARDS[alignment],
    [left, right] = [start - room.left, room.right - end].map((free) => Math.max(0, free));
  return Math.min(share > 0 ? left / share : Infinity, share < 1 ? right / (1 - share) : Infinity);
}

/** What the gaps give up of `excess`, or take on where it is negative. */
function adjusted({ em, alignment }: Line, gaps: Stretch[], excess: number): Growth[] {
  if (excess < 0) {
    const growth = -excess / gaps.length;
    return alignment === "justify" && growth <= MOST_STRETCH * em ? gaps.map((gap) => ({ ...gap, growth })) : [];
  }
  const spare = gaps.map((gap) => ({ ...gap, growth: Math.min(0, NARROWEST_GAP * em - (gap.end - gap.start)) }));
  const share = Math.min(1, excess / -total(spare) || 0);
  return spare.map((gap) => ({ ...gap, growth: gap.growth * Math.abs(share) }));
}

/** Makes room in a line for its changes. Undefined if there is none. */
export function fitLine(line: Line, all: readonly Growth[]): Fit | undefined {
  // Text that is drawn twice over, for boldness or a shadow, grows once.
  const changes = all.filter(({ start, end }, at) =>
    !all.slice(0, at).some((other) => Math.min(end, other.end) - Math.max(start, other.start) > (end - start) / 2)
  );
  const first = Math.min(...changes.map(({ start }) => start)), growth = total(changes);
  const free = line.gaps.filter((gap) =>
    !changes.some(({ start, end }) => gap.start < end - EPSILON && gap.end > start + EPSILON)
  );
  for (const { room, whole, narrowest } of ATTEMPTS) {
    const allowed = allowedGrowth(line, line[room]), from = whole || LEFTWARDS[line.alignment] > 0 ? -Infinity : first;
    const gaps = adjusted(
      line,
      free.filter(({ start }) => start >= from),
      room === "usual" ? growth - allowed : Math.max(0, growth - allowed),
    );
    const growths = [...changes, ...gaps], length = line.end - line.start, natural = length + total(growths);
    const scale = natural <= length + allowed + EPSILON ? 1 : (length + allowed) / natural;
    if (scale < narrowest) continue;
    const origin = line.start - LEFTWARDS[line.alignment] * (scale * natural - length);
    const grown = (x: number): number => total(growths.filter(({ start, end }) => x > (start + end) / 2));
    return {
      moved: (x) => origin + scale * (x - line.start + grown(x)),
      scale,
      isInMargin: scale * natural > length + allowedGrowth(line, line.usual) + EPSILON,
    };
  }
}
