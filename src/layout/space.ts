// What every formatting context is given, and what it gives back.
import type { Box, PageFacts } from "../model/box_tree.ts";
import type { Typesetter } from "../model/font.ts";
import type { BoxFragment } from "../model/fragment.ts";
import type { fillFlow } from "./block_flow.ts";
import type { Frame } from "./sizing.ts";

/** The min-content and max-content widths (CSS Sizing 3). */
export interface Extents {
  min: number;
  max: number;
}

/** A kind of container. It deals with the content box alone: `layOut` in by_kind.ts adds the frame and the limits. */
export interface Formatter<Kind extends Box> {
  measure(box: Kind, job: Job): Extents;
  layOut(box: Kind, area: Area, from: Break | undefined): Filled | undefined;
}

/** Any box may hold any other. Each kind's code reaches the others' through this, so that their files form no cycle. */
export interface ByKind {
  layOut(box: Box, space: Space, from?: Break): Laid | undefined;
  fillFlow: typeof fillFlow;
  contentExtents(box: Box, job: Job): Extents;
  borderContributions(box: Box, frame: Frame, job: Job): Extents;
}

/** What all the boxes of one call share. */
export interface Job {
  typesetter: Typesetter;
  byKind: ByKind;
  /** Flex, grid and columns load on first use, and are here only if the tree holds them. */
  formatters: { [Kind in "block" | "lines" | "flex" | "grid" | "columns"]?: Formatter<Extract<Box, { kind: Kind }>> };
  /** Of the page that is being laid out. Reading them makes the call lay out again, until they stop changing. */
  facts(): PageFacts;
  /** Of the page's area, which a house picture may not outgrow. */
  pageHeight: number;
  /** House lines stand as far apart as a tall script needs, because text beside them is in one. */
  tallLines?: boolean;
  /** `make`'s result for this key and slot, kept until `turnPage` if it read the facts. */
  memo<T>(key: object, slot: string, make: () => T): T;
  /** Says that the facts have changed. */
  turnPage(): void;
  warn(message: string): void;
}

/** How far content may go before it has to break. */
export interface Room {
  /** From the top of what is being laid out to the end of the page or column; Infinity where nothing breaks. */
  room: number;
  /** Nothing lies above on this page or in this column, so something must be placed, even if it overflows. */
  atTop: boolean;
  /** The height of a whole page or column. */
  pageHeight: number;
  /** What a break here ends. */
  breaks: "page" | "column";
}

export const UNBROKEN: Room = { room: Infinity, atTop: true, pageHeight: Infinity, breaks: "page" };

/** Where a box is laid out. `room` counts from the top of its border box: margins are its parent's business. */
export interface Space extends Room {
  job: Job;
  /** Of the containing block: the base of percentages, and what `auto` fills or fits in. */
  width: number;
  /** Of the containing block, where it is definite. */
  height: number | undefined;
  /** What is left of `width` for the border box, where floats or insets take some. */
  available?: number;
  /** An automatic width fits the content, as a float's does, and does not fill the containing block. */
  fits?: boolean;
  /** The size of the border box, where the parent has decided it. No limit of the box's own applies then. */
  forcedWidth?: number;
  forcedHeight?: number;
  /** Percentages within do not resolve against `forcedHeight` (CSS Flexbox 1, 9.8). */
  indefinite?: boolean;
  /** Lay it out as if `height`, `min-height` and `max-height` were not set, to learn the height of its content. */
  contentHeight?: boolean;
}

/** A content box that is to be filled. `room` counts from its top. */
export interface Area extends Room {
  job: Job;
  width: number;
  /** Of the whole box over all its fragments, where it does not depend on the content. */
  height: number | undefined;
  /** The same, unless percentages may not resolve against it. */
  definiteHeight: number | undefined;
  minHeight: number;
  maxHeight: number;
  /** How much of the height earlier fragments took. */
  consumed: number;
}

/** Where a box goes on. Each formatter adds what it needs to this; it is plain data, and may be used many times. */
export interface Break {
  /** What a forced break asked for. */
  forced?: "column" | "page" | "left" | "right";
  /** The name of the page that it leads to. */
  page?: string;
}

/** A content box's share of one page or column. Positions and baselines count from its top left. */
export interface Filled {
  children: BoxFragment["children"];
  /** Of the content in this fragment. */
  height: number;
  baseline?: number;
  lastBaseline?: number;
  next?: Break;
}

/**
 * A box's share of one page or column, at (0, 0). In its place `undefined` says that none of it fits, which may be said
 * only where the room is not `atTop`.
 */
export interface Laid {
  fragment: BoxFragment;
  next?: Break;
}

/** Sums of points carry errors of rounding. */
export const TOLERANCE = 0.01;
