import { multiply, translation } from "./geometry.ts";
import { bytesOf, numbersOf, type Operand, type Operation, operation } from "./operation.ts";
import { SHOW_OPERATORS, shownItems } from "./text_state.ts";

interface Removable {
  code: string;
  shift: number;
  removed?: unknown;
}

/** Moves the text position and shows nothing. Without the empty string, PDFium moves vertical text sideways. */
function gap(shift: number): Operation {
  return operation("TJ", [{ bytes: "" }, shift]);
}

function gapShift({ operator, operands: [items], source }: Operation): number | undefined {
  const isGap = operator === "TJ" && source === undefined && Array.isArray(items) && bytesOf(items[0]) === "";
  return isGap && items.length === 2 && typeof items[1] === "number" ? items[1] : undefined;
}

/** What a text-showing operation does before it shows anything. */
export function leadIn(step: Operation): Operation[] {
  const [wordSpacing, charSpacing] = numbersOf(step, 3);
  return [
    ...(step.operator === '"' ? [operation("Tw", wordSpacing), operation("Tc", charSpacing)] : []),
    ...(step.operator === '"' || step.operator === "'" ? [operation("T*")] : []),
  ];
}

/** A text-showing operation without its removed codes. One shift stands for each run of them, so nothing else moves. */
export function removeCodes(step: Operation, codes: readonly Removable[]): Operation[] {
  const items: Operand[] = [];
  const append = (item: number | string): void => {
    const last = items.at(-1);
    const bytes = bytesOf(last);
    if (typeof item === "number") items.push(typeof last === "number" ? (items.pop(), last + item) : item);
    else items.push({ bytes: bytes === undefined ? item : (items.pop(), bytes + item) });
  };
  let next = 0;
  for (const item of shownItems(step)) {
    if (typeof item === "number") append(item);
    for (let left = bytesOf(item)?.length ?? 0; left > 0; next++) {
      const { code, shift, removed } = codes[next];
      append(removed ? shift : code);
      left -= code.length;
    }
  }
  return [
    ...leadIn(step),
    items.length === 1 && typeof items[0] === "number" ? gap(items[0]) : operation("TJ", items),
  ];
}

function followedBy(move: Operation, x: number, y: number): Operation {
  if (move.operator === "Tm") return operation("Tm", ...multiply(translation(x, y), numbersOf(move, 6)));
  const [earlierX, earlierY] = numbersOf(move, 2);
  return operation("Td", earlierX + x, earlierY + y);
}

const MOVES = new Set(["Td", "TD", "Tm"]);
const BARRIERS = new Set(["BT", "T*", "q", "Q", "cm", ...SHOW_OPERATORS]);

/**
 * Folds the moves between removed glyphs into one. Many producers place each glyph on its own, and the width of each
 * letter would be enough to spell the word.
 */
export function closeGaps(operations: readonly Operation[]): Operation[] {
  const slots: Operation[][] = [];
  let move: Operation[] = [];
  let gaps: Operation[][] = [];
  let adjacent = false;
  for (const step of operations) {
    const { operator } = step;
    const shift = gapShift(step);
    const slot = [step];
    slots.push(slot);
    if (shift !== undefined) {
      if (adjacent) slot[0] = gap(shift + gapShift(gaps.at(-1)!.pop()!)!);
      gaps.push(slot);
    } else if (MOVES.has(operator) || operator === "ET") {
      for (const emptied of gaps) emptied.length = 0;
      const earlier = gaps.length > 0 ? move.pop() : undefined;
      if (earlier?.operator === "TD") move.push(operation("TL", -numbersOf(earlier, 1)[0]));
      if (earlier && (operator === "Td" || operator === "TD")) {
        const [x, y] = numbersOf(step, 2);
        slot.splice(0, 1, ...(operator === "TD" ? [operation("TL", -y)] : []), followedBy(earlier, x, y));
      }
      [move, gaps] = [operator === "ET" ? [] : slot, []];
    } else if (BARRIERS.has(operator)) [move, gaps] = [[], []];
    adjacent = shift !== undefined || (adjacent && ["BMC", "BDC", "EMC"].includes(operator));
  }
  return slots.flat();
}
