// Hosts cut long results short, so results come in parts and say how to go on.
import * as z from "zod";
import type { Arguments } from "../../executor/tool.ts";

export const pageBounds = { page_start: z.int().optional(), page_end: z.int().optional() };

export const pagePaging = {
  ...pageBounds,
  max_chars: z.int().min(0).default(40_000).describe("0: all"),
};

export const listPaging = {
  max_results: z.int().min(0).default(100),
  offset: z.int().min(0).optional(),
};

/** The pages asked for, from 0, clamped to those that there are. */
export function pageRange(args: Arguments<typeof pageBounds>, pageCount: number): number[] {
  const clamp = (page: number, least: number): number => Math.max(least, Math.min(page, pageCount));
  // Clients that cannot leave a number out send 0 or -1 for "to the end".
  const first = clamp(args.page_start ?? 1, 1), last = clamp(args.page_end! > 0 ? args.page_end! : pageCount, first);
  return Array.from({ length: pageCount && last - first + 1 }, (_, i) => first - 1 + i);
}

/** Takes whole pages until `max_chars` is used up, and always the first. */
export class PageBudget {
  #left: number;
  #started = false;
  #nextPage: number | null = null;

  constructor(maxChars: number) {
    this.#left = maxChars || Infinity;
  }

  takes(pageIndex: number, length: number): boolean {
    this.#left -= length;
    if (this.#left < 0 && this.#started) this.#nextPage ??= pageIndex + 1;
    this.#started = true;
    return this.#nextPage === null;
  }

  get outcome(): { truncated: boolean; next_page: number | null; next?: string } {
    const next_page = this.#nextPage;
    return { truncated: !!next_page, next_page, ...next_page && { next: `Call again with page_start: ${next_page}.` } };
  }
}

/** The end of the part asked for; a `max_results` of 0 is all. */
export function partEnd({ max_results, offset = 0 }: Arguments<typeof listPaging>): number {
  return offset + (max_results || Infinity);
}

export function listOutcome(
  args: Arguments<typeof listPaging>,
  total: number,
): { truncated: boolean; next_offset?: number; next?: string } {
  const end = partEnd(args);
  return end < total
    ? { truncated: true, next_offset: end, next: `Call again with offset: ${end}.` }
    : { truncated: false };
}

/** The same part of each list. */
export function partOf<Lists extends Record<string, unknown[]>>(
  args: Arguments<typeof listPaging>,
  lists: Lists,
): Lists & { truncated: boolean } {
  const parts = Object.entries(lists).map(([name, list]) => [name, list.slice(args.offset, partEnd(args))]);
  const longest = Math.max(...Object.values(lists).map((list) => list.length));
  return { ...Object.fromEntries(parts), ...listOutcome(args, longest) };
}
