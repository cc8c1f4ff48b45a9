// Lays a box tree out after a draft's content, and paints its pages.
import { quote } from "../base/failure.ts";
import type { Box, Content, PageFacts } from "../model/box_tree.ts";
import { INITIAL_STYLE } from "../model/computed_style.ts";
import type { Draft, DraftChange } from "../model/draft.ts";
import type { Typesetter } from "../model/font.ts";
import type { BoxFragment } from "../model/fragment.ts";
import { emptyPage, type Item, type Page } from "../model/frame.ts";
import { bleedBox, paint, paintPage } from "../paint/mod.ts";
import { breakAt } from "./breaks.ts";
import { newJob } from "./job.ts";
import { Ledger } from "./pages/facts.ts";
import type { Losses } from "./pages/losses.ts";
import { marginFragments } from "./pages/margin_boxes.ts";
import { openingOf, scaled, type Setup, type Start } from "./pages/page_setup.ts";
import { type FilledPage, paginate } from "./pages/paginate.ts";
import { type Survey, survey } from "./pages/survey.ts";
import { resolvePositions } from "./positioned.ts";
import type { Job } from "./space.ts";

export interface Placing {
  warn(message: string): void;
  /** Awaited after each page, with the number so far. */
  checkpoint?(pages: number): Promise<void>;
  start?: Start;
  /** Left free under a last heading, which the next call will follow. */
  reserve?: number;
}

/** Page numbers change the text, and the text the page numbers. Real documents settle in two or three runs. */
const MOST_RUNS = 6;
/** Smaller than this, a shrunk design could not be read. */
const LEAST_SCALE = 0.5;
/** In ems: three lines of house text. */
const HOUSE_RESERVE = 3 * 1.42;

export async function placeContent(
  draft: Draft,
  content: Content,
  typesetter: Typesetter,
  placing: Placing,
): Promise<DraftChange> {
  const { root } = content;
  const { warn, checkpoint, start = {}, reserve = root.style.house ? HOUSE_RESERVE * root.style.fontSize : 0 } =
    placing;
  const found = survey([root]);
  const opening = openingOf(draft, content, start);
  const newLedger = (): Ledger => new Ledger(draft, opening.setup.kind.number);
  let [known, ledger] = [newLedger(), newLedger()];
  let [index, counter] = [0, 0];
  const facts = (): PageFacts => known.factsOf(index, counter);
  const job = newJob(typesetter, { warn, facts, formatters: await loadFormatters(found) });
  const enter = ({ rules }: Setup): void => void (counter = ledger.nextCounter(rules?.style));

  // House content fits by itself, and a design with footnotes or bleed was made for its paper.
  const mayShrink = !content.scale && !root.style.house && !placing.start && !found.hasNotes &&
    !opening.setup.page.sheet;
  const hasReferences = found.kinds.has("reference");
  let [placed, y] = [[] as { setup: Setup; counter: number; losses: Losses }[], draft.y];
  for (let run = 1;; run++, known = ledger, ledger = newLedger()) {
    [placed, index] = [[], 0];
    const first = run === 1 ? opening : openingOf(draft, content, start);
    for (const filled of paginate({ content, survey: found, opening: first, start, reserve, job, enter })) {
      const { setup, landmarks, losses } = filled;
      if (!hasReferences || run > 1) paintFilled(filled, content, index > 0 || first.use !== "continued", typesetter);
      ledger.add(counter, landmarks);
      placed.push({ setup, counter, losses });
      y = filled.y * (content.scale ?? 1);
      if (++index > 1) await checkpoint?.(index);
    }
    const scale = mayShrink ? fittingScale(placed) : 1;
    if (scale < 1) {
      warn(`the design is wider than the page, and is shrunk to ${Math.round(100 * scale)}%`);
      return await placeContent(draft, { ...content, scale }, typesetter, placing);
    }
    if (!hasReferences || ledger.agrees(known)) break;
    if (run < MOST_RUNS) continue;
    warn("the page numbers in the text keep moving the pages that they refer to, and some may be wrong");
    break;
  }

  for (const [at, { setup, counter, losses }] of placed.entries()) {
    warnOfLosses(losses, setup.kind.number, warn);
    await addMarginBoxes(setup, (pages) => ledger.factsOf(at, counter, pages), job);
  }
  const pages = placed.map(({ setup }) => setup.page);
  const last = draft.pages.at(-1)!;
  if (opening.use === "left") pages.unshift({ ...emptyPage(last, last.margins), notesHeight: last.notesHeight });
  // A break at the very end only marks the page as full, and so leaves no blank page.
  const endsBlank = root.style.house && pages.length > 1 && !pages.at(-1)!.notesHeight &&
    pages.at(-1)!.items.length === 0;
  if (endsBlank) pages.pop();
  const endsPage = (breakAt(root, "end", "page") ?? "avoid") !== "avoid" && y > pages.at(-1)!.margins.top;
  if (endsBlank || endsPage) y = pages.at(-1)!.height;
  return { pages, replacesPage: opening.use === "replaced", state: { y, embedsFonts: typesetter.embeds } };
}

/** What brings the boxes that take text off the paper within their pages' margins. */
function fittingScale(pages: { setup: Setup; losses: Losses }[]): number {
  const scale = pages.reduce((least, { setup: { area }, losses: { reach } }) => {
    return reach > 0 ? Math.min(least, area.width / (reach - area.x)) : least;
  }, 1);
  return Math.max(LEAST_SCALE, scale);
}

function warnOfLosses({ offPaper, scrolledAway }: Losses, page: number, warn: Placing["warn"]): void {
  if (offPaper !== undefined) warn(`${offPaper ? quote(offPaper) : "a picture"} runs off the paper on page ${page}`);
  if (scrolledAway === undefined) return;
  warn(`${quote(scrolledAway)} is cut off on page ${page}, since paper cannot scroll; give its box overflow: visible`);
}

async function loadFormatters({ kinds }: Survey): Promise<Job["formatters"]> {
  return {
    ...kinds.has("flex") && { flex: (await import("./flex/mod.ts")).flex },
    ...kinds.has("grid") && { grid: (await import("./grid/mod.ts")).grid },
    ...kinds.has("columns") && { columns: (await import("./columns/mod.ts")).columns },
  };
}

function paintFilled(
  { setup, body, notes }: FilledPage,
  { canvas, scale }: Content,
  isOwn: boolean,
  typesetter: Typesetter,
): void {
  const { page, rules, area } = setup;
  page.items = paint(body, typesetter, { page: area, clip: page.sheet && bleedBox(page) });
  if (scale) page.items = [{ kind: "group", items: page.items, transform: [scale, 0, 0, scale, 0, 0] }];
  if (isOwn && (rules || canvas)) {
    const root = body.children[0]?.kind === "box" ? body.children[0] : { ...body, x: 0, y: 0 };
    const rootBox = { ...root, ...scaled({ ...root, x: body.x + root.x, y: body.y + root.y }, scale ?? 1) };
    page.items = paintPage(page, rules?.style ?? INITIAL_STYLE, canvas, rootBox, typesetter).concat(page.items);
  }
  if (!notes) return;
  page.notes = paint({ ...notes, x: area.x, y: page.notesHeight }, typesetter);
  page.notesHeight += notes.height;
}

/** They are set now, so that this call reports what is wrong with them, and again at output if there are more pages. */
async function addMarginBoxes(
  { page, rules }: Setup,
  factsOf: (pages?: number) => PageFacts,
  outer: Job,
): Promise<void> {
  const boxesOf = rules?.marginBoxes;
  if (!boxesOf) return;
  const facts = factsOf();
  const formatters = await loadFormatters(survey(Object.values<Box>(boxesOf(facts))));
  const itemsOf = (own: PageFacts): Item[] => {
    const job = newJob(outer.typesetter, { formatters, warn: outer.warn, facts: () => own });
    return marginItems(page, marginFragments(boxesOf(own), page, job), job);
  };
  const items = itemsOf(facts);
  page.marginItems = (pages) => pages === facts.pages ? items : itemsOf(factsOf(pages));
}

function marginItems({ width, height }: Page, fragments: BoxFragment[], job: Job): Item[] {
  return fragments.map((fragment) => {
    const placed = resolvePositions(fragment, { job, area: fragment, paperEnd: Infinity, overruns: [] });
    const items = paint(placed, job.typesetter, { page: { x: 0, y: 0, width, height } });
    return { kind: "group", items, artifact: fragment.y < height / 2 ? "Header" : "Footer" };
  });
}
