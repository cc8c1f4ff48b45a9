import type { Item } from "../model/frame.ts";

/** A strip of content, such as a line or a table row. Pages break between slices. */
export interface Slice {
  height: number;
  /** Space above it, dropped at the top of a page. */
  before: number;
  /** It may not be the last on a page. */
  keep?: boolean;
  /** Footnotes that belong on its page. */
  notes?: Slice[];
  /** Drawn above it where it opens a page: a table's header. */
  repeat?: Slice;
  /** It ends the page. */
  pageBreak?: boolean;
  /** `gap` is the space that was really left above it. */
  draw(out: Item[], x: number, y: number, gap: number): void;
  /** A first part no taller than `room`, and the rest; undefined where no part fits. */
  split?(room: number): [Slice, Slice] | undefined;
}

type Draw = Slice["draw"];

const BUNDLE = 64;

export function heightOf(slices: Slice[]): number {
  return slices.reduce((sum, slice, at) => sum + slice.height + (at ? slice.before : 0), 0);
}

/** `above` is the space that was left above `top`. */
export function drawAll(slices: Slice[], out: Item[], x: number, top: number, above = 0): void {
  let y = top - above;
  for (let at = 0; at < slices.length; at++) {
    const gap = at ? slices[at].before : above;
    slices[at].draw(out, x, y + gap, gap);
    y += gap + slices[at].height;
  }
}

export function notesOf(slices: Slice[]): Slice[] | undefined {
  return slices.some((slice) => slice.notes) ? slices.flatMap((slice) => slice.notes ?? []) : undefined;
}

/** The slices that fit in `room`, and the rest. */
export function take(slices: Slice[], room: number): [Slice[], Slice[]] {
  let left = room;
  for (const [at, slice] of slices.entries()) {
    if (at) left -= slice.before;
    if (slice.height > left + 0.01) {
      const parts = slice.split?.(left);
      return parts
        ? [[...slices.slice(0, at), parts[0]], [parts[1], ...slices.slice(at + 1)]]
        : [slices.slice(0, at), slices.slice(at)];
    }
    left -= slice.height;
  }
  return [slices, []];
}

/** The same content in few slices, so that taking a page off a very tall cell does not copy all the rest. */
export function bundled(slices: Slice[]): Slice[] {
  if (slices.length <= BUNDLE) return slices;
  const bundles: Slice[] = [];
  for (let at = 0; at < slices.length; at += BUNDLE) bundles.push(stacked(slices.slice(at, at + BUNDLE)));
  return bundled(bundles);
}

function stacked(slices: Slice[]): Slice {
  return {
    height: heightOf(slices),
    before: slices[0].before,
    notes: notesOf(slices),
    draw: (out, x, y, gap) => drawAll(slices, out, x, y, gap),
    split(room): [Slice, Slice] | undefined {
      const [head, tail] = take(slices, room);
      return head.length && tail.length ? [stacked(head), stacked(tail)] : undefined;
    },
  };
}

/**
 * The same slice, drawn through `wrap`; so are its parts if it is split. `opens` is false for what continues a slice
 * or only repeats one.
 */
export function redrawn(slice: Slice, wrap: (inner: Slice, opens: boolean) => Draw, opens = true): Slice {
  return {
    ...slice,
    draw: wrap(slice, opens),
    repeat: slice.repeat && redrawn(slice.repeat, wrap, false),
    split: slice.split && ((room) => {
      const parts = slice.split!(room);
      return parts && [redrawn(parts[0], wrap, opens), redrawn(parts[1], wrap, false)];
    }),
  };
}

export function indented(slice: Slice, indent: number): Slice {
  return redrawn(slice, (inner) => (out, x, y, gap) => inner.draw(out, x + indent, y, gap));
}

/** Draws something more, at the slice's top and before it. */
export function prefixed(slice: Slice, prefix: Draw): Slice {
  return redrawn(slice, (inner, opens) => (out, x, y, gap) => {
    if (opens) prefix(out, x, y, gap);
    inner.draw(out, x, y, gap);
  });
}

export const PAGE_BREAK: Slice = { height: 0, before: 0, pageBreak: true, draw(): void {} };

export function* withLast<T>(items: Iterable<T>): Generator<[T, boolean]> {
  let held: [T] | undefined;
  for (const item of items) {
    if (held) yield [held[0], false];
    held = [item];
  }
  if (held) yield [held[0], true];
}
