// Fills one page after another.
import type { BlockBox, Box, Content } from "../../model/box_tree.ts";
import { anonymousStyle } from "../../model/computed_style.ts";
import type { BoxFragment } from "../../model/fragment.ts";
import type { Rect } from "../../model/frame.ts";
import { checkPageCount } from "../../model/page_ranges.ts";
import { block } from "../block.ts";
import { placeholder } from "../box.ts";
import { breakAt } from "../breaks.ts";
import { plainFragment } from "../framed.ts";
import { type Overrun, resolvePositions, resumeOverruns, type Stage } from "../positioned.ts";
import type { Break, Filled, Job } from "../space.ts";
import { type Landmarks, landmarksOf } from "./landmarks.ts";
import { type Losses, lossesOf } from "./losses.ts";
import { Notes, type NotesArea } from "./notes.ts";
import { type Opening, type Setup, setupOf, type Start } from "./page_setup.ts";
import type { Survey } from "./survey.ts";

export interface FilledPage {
  setup: Setup;
  /** In the page's coordinates. */
  body: BoxFragment;
  notes: BoxFragment | undefined;
  landmarks: Landmarks;
  losses: Losses;
  /** Where more content could go. */
  y: number;
}

export interface Pagination {
  content: Content;
  survey: Survey;
  opening: Opening;
  start: Start;
  /** Left free under content that must stay with what follows. */
  reserve: number;
  job: Job;
  /** Called before a page is filled. */
  enter(setup: Setup): void;
}

export function* paginate({ content, survey, opening, start, reserve, job, enter }: Pagination): Generator<FilledPage> {
  const { root } = content;
  const { house } = root.style;
  const holder = holderOf(root, reserve);
  const notes = new Notes(root.style, job);
  let { setup, top, floor, isFresh } = opening;
  let from: Break | undefined = house && isFresh && !content.keepsTopMargin ? {} : undefined;
  let [isDone, overruns] = [false, [] as Overrun[]];

  for (;;) {
    checkPageCount(setup.kind.number);
    enter(setup);
    job.turnPage();
    const { page, paper, kind, rules } = setup;
    const area: Rect = { ...setup.area, x: start.x ?? setup.area.x, width: start.width ?? setup.area.width };
    job.pageHeight = area.height;
    const room = floor - top;
    const foot: NotesArea = {
      width: setup.area.width,
      pageHeight: area.height,
      taken: page.notesHeight,
      style: house ? undefined : rules?.notes,
    };
    const fill = (own: number, atTop: boolean): Filled | undefined =>
      isDone || kind.blank ? undefined : block.layOut(holder, {
        ...{
          job,
          width: area.width,
          height: undefined,
          definiteHeight: area.height,
          minHeight: 0,
          maxHeight: Infinity,
        },
        ...{ consumed: 0, room: own, atTop, pageHeight: area.height, breaks: "page" },
      }, from);
    const bodyOf = (filled: Filled | undefined, y: number): BoxFragment => {
      return { ...plainFragment(holder, area.width, filled?.height ?? 0, filled?.children), x: area.x, y };
    };

    const atTop = isFresh || (start.y !== undefined && setup === opening.setup);
    let filled = fill(room, atTop);
    if (survey.hasNotes && filled) {
      const less = notes.roomForText(landmarksOf(bodyOf(filled, 0)).calls, room, foot);
      if (less < room) filled = fill(less, atTop);
    }
    const stage: Stage = { job, area, paperEnd: paper.height, overruns: [] };
    let body = bodyOf(filled, top);
    for (const fragment of resumeOverruns(overruns, stage)) {
      body.children.push({ ...fragment, x: fragment.x - body.x, y: fragment.y - body.y });
    }
    body = resolvePositions(body, stage);
    const landmarks = landmarksOf(body);
    const absent = survey.fixed.filter((box) => !landmarks.fixed.has(box));
    if (absent.length) body.children = body.children.concat(repeated(absent, body, stage));

    const end = endOf(filled, holder, landmarks, top);
    let placedNotes: BoxFragment | undefined;
    if (survey.hasNotes) {
      const used = filled?.next && !house ? landmarks.bottom : Math.min(end, textEnd(filled, top));
      placedNotes = notes.place(landmarks.calls, floor - Math.max(top, used), foot, !filled && isFresh);
      placedNotes &&= resolvePositions(placedNotes, { ...stage, paperEnd: Infinity });
      if (placedNotes) landmarks.anchors.push(...landmarksOf(placedNotes).anchors);
    }
    yield { setup, body, notes: placedNotes, landmarks, losses: lossesOf(body, paper), y: end };

    if (filled) [from, isDone] = [filled.next, !filled.next];
    else if (house && !from) from = {};
    overruns = stage.overruns;
    if (isDone && !notes.isWaiting && overruns.length === 0) return;
    const name = from?.page ?? kind.name;
    const sideAsked = from?.forced === "left" || from?.forced === "right" ? from.forced : undefined;
    setup = setupOf(content, page, name, kind.number + 1, sideAsked === kind.side);
    [top, floor, isFresh] = [setup.area.y, setup.area.y + setup.area.height, true];
  }
}

/** The initial containing block. A house call's margins meet the cursor; any other root keeps those of its children. */
function holderOf(root: Box, reserve: number): BlockBox {
  const { style } = root;
  const children = [
    style.house || style.display !== "block" ? root : { ...root, style: { ...style, display: "flow-root" as const } },
  ];
  if (reserve && breakAt(root, "end", "page") === "avoid") {
    const spare = anonymousStyle(style, { height: reserve, breakInside: "avoid" });
    children.push({ kind: "block", style: spare, tag: undefined, children: [] });
  }
  return { kind: "block", style: anonymousStyle(style, { display: "flow-root" }), tag: undefined, children };
}

/** Under the last margin, and under whatever overflows. */
function endOf(filled: Filled | undefined, holder: BlockBox, { bottom }: Landmarks, top: number): number {
  const spare = filled?.children.find((child) => child.kind === "box" && child.box === holder.children[1]);
  const end = top + (spare?.y ?? filled?.height ?? 0);
  return holder.style.house ? end : Math.max(end, bottom);
}

function textEnd(filled: Filled | undefined, top: number): number {
  const root = filled?.children[0];
  return top + (root?.kind === "box" ? root.y + root.height : 0);
}

/** Fixed boxes, on the pages where they do not stand in the source. */
function repeated(boxes: Box[], body: BoxFragment, stage: Stage): BoxFragment[] {
  const children = boxes.map((box) => placeholder(box, { x: 0, y: 0, width: body.width, height: 0 }));
  return resolvePositions({ ...body, children }, stage).children.map((child) => ({
    ...child as BoxFragment,
    repeats: true,
  }));
}
