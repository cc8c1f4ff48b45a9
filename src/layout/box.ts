// Lays out any box that is a formatting context of its own.
import type { Box, MarkBox, ReplacedBox, TableBox } from "../model/box_tree.ts";
import { isAbsolute } from "../model/computed_style.ts";
import type { BoxFragment, Placeholder } from "../model/fragment.ts";
import type { Rect } from "../model/frame.ts";
import { type Break, type Formatter, type Job, type Laid, type Room, type Space, UNBROKEN } from "./space.ts";

/** The fragment is the caller's to move. */
export function layOut(box: Box, space: Space, from?: Break): Laid | undefined {
  return space.job.byKind.layOut(box, space, from);
}

/** Without breaks. The fragment is the caller's to move, but its children are shared. */
export function layOutWhole(box: Box, space: Omit<Space, keyof Room>): BoxFragment {
  const { width, height, available, fits, forcedWidth, forcedHeight, indefinite, contentHeight } = space;
  const slot = [width, height, available, fits, forcedWidth, forcedHeight, indefinite, contentHeight].join();
  return { ...space.job.memo(box, slot, () => layOut(box, { ...space, ...UNBROKEN })!.fragment) };
}

export function formatterOf<Kind extends Exclude<Box, TableBox | ReplacedBox | MarkBox>>(
  { kind }: Kind,
  job: Job,
): Formatter<Kind> {
  return job.formatters[kind] as Formatter<Kind>;
}

/** Floats aside, which take room from their neighbours. */
export function isOutOfFlow(box: Box): boolean {
  return box.kind === "mark" || isAbsolute(box.style);
}

/** What stands for a box that is out of flow, at its static position. */
export function placeholder(box: Box, { x, y, width, height }: Rect): Placeholder {
  return { kind: "placeholder", box, x, y, width, height };
}
