// Footnotes: each starts on the page of its call, and goes on where it must.
import type { BlockBox, Box } from "../../model/box_tree.ts";
import { anonymousStyle, type Style } from "../../model/computed_style.ts";
import type { BoxFragment } from "../../model/fragment.ts";
import { runsRightToLeft } from "../../model/direction.ts";
import { layOut } from "../box.ts";
import { type FrameBreak, plainFragment, WITHOUT_TOP_MARGIN } from "../framed.ts";
import { down, frameOf } from "../sizing.ts";
import { type Break, type Job, type Laid, TOLERANCE } from "../space.ts";
import { type Landmarks, landmarksOf } from "./landmarks.ts";

/** Footnotes past this share of a page continue on the next, where they may take the second share. */
const [NEW_SHARE, CONTINUED_SHARE] = [0.4, 0.5];
/** Above the notes, where `@footnote` does not say otherwise. */
const RULE = { space: 16, above: 11, width: 72, thickness: 0.5, color: "#8a929c" };

/** The foot of one page. */
export interface NotesArea {
  width: number;
  pageHeight: number;
  /** What earlier calls have put there. */
  taken: number;
  /** That of `@footnote`, or else undefined. */
  style: Style | undefined;
}

/** The notes that have been called and are not yet wholly set. */
export class Notes {
  #waiting: Box[] = [];
  #next: Break | undefined;
  readonly #called = new Set<Box>();

  constructor(private readonly root: Style, private readonly job: Job) {}

  get isWaiting(): boolean {
    return this.#waiting.length > 0;
  }

  /**
   * How much of `room` the page's text may take, given the calls that it would hold with all of it. A line whose note has
   * no room goes to the next page with it.
   */
  roomForText(calls: Landmarks["calls"], room: number, area: NotesArea): number {
    const sorted = calls.filter(({ note }) => !this.#called.has(note)).sort((a, b) => a.bottom - b.bottom);
    const heightWith = (count: number): number => {
      const notes = this.#waiting.concat(sorted.slice(0, count).map(({ note }) => note));
      return this.#layOut(notes, area, Infinity)!.fragment.height;
    };
    let need = this.isWaiting ? Math.min(CONTINUED_SHARE * area.pageHeight, heightWith(0)) : 0;
    // Several calls are taken in one stride where their notes fit whole, since each trial sets all the notes so far.
    for (let taken = 0, stride = Math.ceil(sorted.length / 2); sorted[taken]?.bottom <= room - need;) {
      const count = Math.min(sorted.length, taken + stride), { bottom } = sorted[count - 1];
      const [height, most] = [heightWith(count), need + NEW_SHARE * area.pageHeight + RULE.space];
      const more = Math.min(height, most);
      if (bottom + more <= room && (height <= most || stride === 1)) [taken, need] = [count, more];
      else if (stride === 1) return Math.min(room - need, bottom - 10 * TOLERANCE);
      stride = Math.ceil(stride / 2);
    }
    return room - need;
  }

  /** Sets as much as `room` holds. The fragment counts from the top of what this call adds to the area. */
  place(calls: Landmarks["calls"], room: number, area: NotesArea, atTop: boolean): BoxFragment | undefined {
    let laid: Laid | undefined;
    // A note may call another.
    for (let met = calls; this.#take(met) || (!laid && met === calls && this.isWaiting);) {
      laid = this.#layOut(this.#waiting, area, room, atTop);
      met = laid ? landmarksOf(laid.fragment).calls : [];
    }
    if (!laid) return undefined;
    this.#next = laid.next;
    if (!laid.next) this.#waiting = [];
    return laid.fragment;
  }

  #take(calls: Landmarks["calls"]): boolean {
    const fresh = calls.filter(({ note }) => !this.#called.has(note) && this.#called.add(note));
    for (const { note } of fresh) this.#waiting.push(note);
    return fresh.length > 0;
  }

  #layOut(
    children: Box[],
    { width, pageHeight, taken, style: given }: NotesArea,
    room: number,
    atTop = true,
  ): Laid | undefined {
    const own = given && !taken ? given : undefined;
    const style: Style = own
      ? { ...own, display: "flow-root", float: "none", boxDecorationBreak: "clone" }
      : anonymousStyle(this.root, { display: "flow-root" });
    const { margin } = frameOf(style, width);
    const top = own || taken ? margin.top : RULE.space;
    const box: BlockBox = { kind: "block", style, tag: undefined, children };
    const space = {
      job: this.job,
      width,
      height: pageHeight,
      room: room - top - margin.bottom,
      atTop,
      pageHeight,
      breaks: "page" as const,
    };
    const laid = layOut(box, space, this.#next ?? (own || taken ? undefined : WITHOUT_TOP_MARGIN));
    if (!laid || laid.fragment.children.length === 0) return undefined;
    Object.assign(laid.fragment, { x: margin.left, y: top });
    const holder = { ...box, style: anonymousStyle(this.root) };
    const fragment = plainFragment(holder, width, laid.fragment.height + down({ ...margin, top }), [laid.fragment]);
    if (!own && !taken) {
      const x = this.root.direction === "rtl" || runsRightToLeft(this.root.language) ? width - RULE.width : 0;
      const { above: y, width: length, thickness: height, color } = RULE;
      fragment.children.push({ kind: "rule", x, y, width: length, height, vertical: false, line: "solid", color });
    }
    // An area that is taller than its notes ends with them: the rest of its height would keep later notes waiting.
    return { fragment, next: (laid.next as FrameBreak | undefined)?.inner && laid.next };
  }
}
