import { Failure } from "../base/failure.ts";
import { mmToPoints, pointsToMm, round } from "../base/units.ts";
import { type Draft, type DraftChange, pageCount } from "../model/draft.ts";
import type { Edges, Page, Size } from "../model/frame.ts";

export const DEFAULT_LINE_HEIGHT = mmToPoints(6);

/** In millimetres; `page` counts from 0. */
export interface Position {
  x: number;
  y: number;
  page: number;
}

/** With no room for another line, the next content opens a new page. That page is not made until then. */
export function isPageFull(page: Page, y: number): boolean {
  return y + DEFAULT_LINE_HEIGHT > page.height - page.margins.bottom - page.notesHeight + 0.01;
}

export function inMillimetres(points: number): number {
  return round(pointsToMm(points), 2);
}

/** Where the next content will go, once `change` is applied. */
export function positionOf(draft: Draft, { pages = draft.pages.slice(-1), state }: DraftChange = {}): Position {
  const { margins } = pages.at(-1)!;
  const y = state?.y ?? draft.y;
  const full = isPageFull(pages.at(-1)!, y);
  return {
    x: inMillimetres(margins.left),
    y: inMillimetres(full ? margins.top : y),
    page: pageCount(draft) + pages.length - 2 + Number(full),
  };
}

export function checkMargins({ width, height }: Size, { top, right, bottom, left }: Edges): void {
  if (Math.min(width - left - right, height - top - bottom) < 2 * DEFAULT_LINE_HEIGHT) {
    const page = `${inMillimetres(width)} by ${inMillimetres(height)} mm`;
    throw new Failure(`the margins leave no room on a page of ${page}`, "margins are in millimetres; use smaller ones");
  }
}
