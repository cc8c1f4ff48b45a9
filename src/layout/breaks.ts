// Where a break is forced, and where it is to be avoided (CSS Fragmentation 3, 3; CSS Paged Media 3, 8.1).
import type { Box, RowBox, SectionBox } from "../model/box_tree.ts";
import { type BreakValue, isFloated, type Style } from "../model/computed_style.ts";
import { isOutOfFlow } from "./box.ts";
import type { Break, Room } from "./space.ts";

type Sibling = Box | RowBox | SectionBox;
type Verdict = Break["forced"] | "avoid";

export function breakBetween(before: Sibling, after: Sibling, breaks: Room["breaks"]): Verdict {
  const verdict = stronger(breakAt(before, "end", breaks), breakAt(after, "start", breaks));
  const renames = pageAt(before, "end") !== pageAt(after, "start");
  return renames && (!verdict || verdict === "avoid") ? "page" : verdict;
}

/** What a box asks for at one edge, with the children that share that edge. */
export function breakAt(box: Sibling, edge: "start" | "end", breaks: Room["breaks"]): Verdict {
  const own = verdictOf(edge === "start" ? box.style.breakBefore : box.style.breakAfter, breaks);
  const child = childAt(box, edge);
  if (!child) return own;
  const inner = breakAt(child, edge, breaks);
  // A heading with floats under it has its company.
  return inner === "avoid" && edge === "end" && endsInFloat(box) ? own : stronger(own, inner);
}

/** The name of the page on which a box starts or ends. */
export function pageAt(box: Sibling, edge: "start" | "end"): string {
  const child = childAt(box, edge);
  return child ? pageAt(child, edge) : box.style.page;
}

export function avoidsBreakInside({ breakInside }: Style, breaks: Room["breaks"]): boolean {
  return verdictOf(breakInside, breaks) === "avoid";
}

export function isInFlow(box: Box): boolean {
  return !isOutOfFlow(box) && !isFloated(box.style);
}

function childAt(box: Sibling, edge: "start" | "end"): Box | undefined {
  if (box.kind !== "block" && box.kind !== "flex" && box.kind !== "grid" && box.kind !== "columns") return undefined;
  return edge === "start" ? box.children.find(isInFlow) : box.children.findLast(isInFlow);
}

function endsInFloat(box: Sibling): boolean {
  const last = box.kind === "block" ? box.children.findLast((child) => !isOutOfFlow(child)) : undefined;
  return last !== undefined && isFloated(last.style);
}

function verdictOf(value: BreakValue, breaks: Room["breaks"]): Verdict {
  switch (value) {
    case "auto":
      return undefined;
    case "avoid":
    case "avoid-page":
    case "avoid-column":
      return value === "avoid" || value.endsWith(breaks) ? "avoid" : undefined;
    case "column":
      return breaks === "column" ? value : undefined;
    default:
      return value;
  }
}

const STRENGTH = { avoid: 1, column: 2, page: 3, left: 4, right: 4 };

/** Of two equals, the later. */
function stronger(first: Verdict, second: Verdict): Verdict {
  return !second || (first && STRENGTH[first] > STRENGTH[second]) ? first : second;
}
