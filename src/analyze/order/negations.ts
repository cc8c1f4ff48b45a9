// TeX negates a relation by drawing a stroke through it. Read apart, "x ≠ y" would say the opposite.
import type { Placed } from "./directions.ts";

const STROKE = "\u0338";
const RELATION = /^[\p{Sm}⇐⇒⇔]$/u;
/** In ems. TeX's own stroke has no width, and stands where its relation starts. */
const SAME_START = 0.1;

function crosses(stroke: Placed, relation: Placed | undefined): boolean {
  if (!relation || !RELATION.test(relation.glyph.text)) return false;
  const middle = (stroke.left + stroke.right) / 2;
  const starts = stroke.glyph.text === STROKE && Math.abs(stroke.left - relation.left) < SAME_START * stroke.size;
  return (starts || (middle > relation.left && middle < relation.right)) &&
    Math.abs(stroke.baseline - relation.baseline) < stroke.size / 3;
}

export function joinNegations(placed: readonly Placed[]): readonly Placed[] {
  const changed = new Map<Placed, Placed[]>();
  placed.forEach((stroke, at) => {
    if (stroke.glyph.text !== STROKE && stroke.glyph.text !== "/") return;
    const index = [at + 1, at - 1].find((index) => crosses(stroke, placed[index]));
    if (index === undefined) return;
    const relation = placed[index], { afterSpace } = placed[Math.min(at, index)].glyph;
    const glyph = { ...relation.glyph, text: (relation.glyph.text + STROKE).normalize(), afterSpace };
    changed.set(stroke, []).set(relation, [{ ...relation, glyph }]);
  });
  return changed.size === 0 ? placed : placed.flatMap((each) => changed.get(each) ?? each);
}
