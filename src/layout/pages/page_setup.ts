// The pages that a call fills: their sizes, and where on the first it starts.
import type { Content, PageKind, PageRules } from "../../model/box_tree.ts";
import { resolve, type Style } from "../../model/computed_style.ts";
import type { Draft } from "../../model/draft.ts";
import { emptyPage, type Page, type Rect, type Size } from "../../model/frame.ts";
import { Failure } from "../../base/failure.ts";
import { breakAt, pageAt } from "../breaks.ts";
import { inMillimetres, isPageFull } from "../cursor.ts";
import { across, down, frameOf } from "../sizing.ts";
import { TOLERANCE } from "../space.ts";

export interface Setup {
  page: Page;
  kind: PageKind;
  rules: PageRules | undefined;
  /** Where content goes on a page of its own. This and `paper` are in the content's units, which its `scale` takes to points. */
  area: Rect;
  paper: Size;
}

/** Where a call puts its content by hand. */
export interface Start {
  x?: number;
  width?: number;
  /** Content starts exactly here on the last page, even within a margin. */
  y?: number;
  /** The height of its first line. Where that passes the bottom margin, it may go on as far as the paper does. */
  least?: number;
}

export interface Opening {
  setup: Setup;
  /** What becomes of the draft's last page. */
  use: "continued" | "replaced" | "left";
  /** Of the room on this page. */
  top: number;
  floor: number;
  /** Nothing is on the page yet, so that a new one would give no more room. */
  isFresh: boolean;
}

export function setupOf(content: Content, last: Page, name: string, number: number, blank = false): Setup {
  const { root, pageRules, scale = 1 } = content;
  const side = (number % 2 === 1) === (root.style.direction === "ltr") ? "right" : "left";
  const kind: PageKind = { name, number, side, blank };
  const rules = pageRules?.(kind);
  const page = rules ? pageOf(rules.style) : emptyPage(last, last.margins);
  const { margins, width, height } = page;
  const area = { x: margins.left, y: margins.top, width: width - across(margins), height: height - down(margins) };
  if (rules) {
    const frame = frameOf(rules.style, width);
    area.x += frame.border.left + frame.padding.left;
    area.y += frame.border.top + frame.padding.top;
    area.width -= frame.width;
    area.height -= frame.height;
  }
  if (Math.min(area.width, area.height) < 1) {
    const paper = `${inMillimetres(width)} by ${inMillimetres(height)} mm`;
    throw new Failure(`the margins leave no room on a page of ${paper}`, "give @page a smaller margin");
  }
  return { page, kind, rules, area: scaled(area, 1 / scale), paper: { width: width / scale, height: height / scale } };
}

export function scaled({ x, y, width, height }: Rect, factor: number): Rect {
  return { x: x * factor, y: y * factor, width: width * factor, height: height * factor };
}

/** CSS Paged Media 3, 7.3: marks need 6 pt of bleed, and room beyond it. */
const MARKS = { bleed: 6, room: 18 };

function pageOf(style: Style): Page {
  const [width, height] = style.size as [number, number];
  const margin = (side: "Top" | "Right" | "Bottom" | "Left", base: number): number => {
    const length = style[`margin${side}`];
    return length === "auto" ? 0 : resolve(length, base);
  };
  const margins = {
    top: margin("Top", height),
    right: margin("Right", width),
    bottom: margin("Bottom", height),
    left: margin("Left", width),
  };
  const page = emptyPage({ width, height }, margins);
  const bleed = Math.max(0, style.bleed === "auto" ? style.marks.includes("crop") ? MARKS.bleed : 0 : style.bleed);
  if (bleed || style.marks.length) page.sheet = { bleed, margin: bleed + (style.marks.length ? MARKS.room : 0) };
  return page;
}

export function openingOf(draft: Draft, content: Content, { y, least = 0 }: Start): Opening {
  const last = draft.pages.at(-1)!;
  const name = pageAt(content.root, "start");
  const setup = setupOf(content, last, name, draft.pages.length);
  const { area } = setup;
  const whole = (own: Setup, use: Opening["use"]): Opening => {
    return { setup: own, use, top: own.area.y, floor: own.area.y + own.area.height, isFresh: true };
  };
  const isFresh = (y ?? draft.y) <= last.margins.top && last.notesHeight === 0;
  if (y === undefined) {
    const isBlank = isFresh && last.items.length === 0;
    if (isBlank && (content.pageRules || content.canvas)) return whole(setup, "replaced");
    const asksForPage = !isFresh && (breakAt(content.root, "start", "page") ?? "avoid") !== "avoid";
    if (asksForPage || (!isFresh && isPageFull(last, draft.y)) || !canShare(last, setup, content)) {
      return whole(setupOf(content, last, name, draft.pages.length + 1), "left");
    }
  }
  setup.page.notesHeight = last.notesHeight;
  const { scale = 1 } = content;
  const [top, floor] = [y ?? Math.max(draft.y / scale, area.y), area.y + area.height - last.notesHeight / scale];
  return {
    setup,
    use: "continued",
    top,
    floor: y !== undefined && y + least > floor + TOLERANCE ? last.height : floor,
    isFresh,
  };
}

/** Content that designs its pages shares one with earlier content only if it would look the same. */
function canShare(last: Page, { page, rules }: Setup, { canvas }: Content): boolean {
  const measures = ({ width, height, margins }: Page): number[] => [width, height, ...Object.values(margins)];
  const isWhite = (style: Style | undefined): boolean =>
    !style || (/^#(ffffff|......00)$/.test(style.backgroundColor) && !style.backgroundImage.some(Boolean));
  const wanted = [page.width, page.height, ...Object.keys(last.margins).map((side) => page.margins[side as "top"])];
  return measures(last).every((measure, at) => Math.abs(measure - wanted[at]) <= TOLERANCE) &&
    !rules?.marginBoxes && !page.sheet && isWhite(canvas) && isWhite(rules?.style);
}
