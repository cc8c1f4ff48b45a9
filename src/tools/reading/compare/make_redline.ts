import type { PictureChange } from "../../../analyze/compare/pictures.ts";
import { redlineUnits } from "../../../analyze/compare/redline.ts";
import type { WordRun } from "../../../analyze/compare/words.ts";
import { basename } from "../../../base/path.ts";
import type { Context } from "../../../executor/tool.ts";
import { redlineHtml, type RedlinePicture } from "../../../export/redline_html.ts";
import { touches, widthOf } from "../../../model/box.ts";
import { applyChange, type Draft, newDraft } from "../../../model/draft.ts";
import { addMarkup } from "../../building/add_markup.ts";
import { pagesNamed } from "../text_gaps.ts";
import type { ShownFigure, Version } from "./read_version.ts";

// In points: a page outside these bounds, such as a label or a poster, is no model for running text.
const [NARROWEST, WIDEST] = [400, 1200];
const A4 = { width: 595.28, height: 841.89 };

/** The place among the later document's lines that answers to one among the earlier's. */
function laterPlace(at: number, a: Version, b: Version, runs: WordRun[]): number {
  const rest = new Set(a.lines.lines.slice(at));
  for (const { before, after } of runs.filter(({ same }) => same)) {
    const kept = before.findIndex(({ line }) => rest.has(line));
    if (kept >= 0) return b.lines.lines.indexOf(after[kept].line);
  }
  return b.lines.lines.length;
}

function picturesOf(a: Version, b: Version, runs: WordRun[], changes: PictureChange[]): RedlinePicture[] {
  const isChanged = ({ pageIndex, box }: ShownFigure, spared: PictureChange["type"]): boolean =>
    changes.some((change) => change.type !== spared && change.pageIndex === pageIndex && touches(change.box, box));
  const picture = ({ png, box, pageIndex, at }: ShownFigure, status: RedlinePicture["status"]): RedlinePicture => (
    { png, width: widthOf(box), page: pageIndex + 1, at, status }
  );
  return [
    ...a.figures.filter((figure) => isChanged(figure, "added")).map((figure) =>
      picture({ ...figure, at: laterPlace(figure.at, a, b, runs) }, "removed")
    ),
    ...b.figures.flatMap((figure) =>
      isChanged(figure, "removed") ? picture(figure, "added") : figure.inMargin ? [] : picture(figure, "same")
    ),
  ];
}

/** `runs` are those of the body, of the headers and footers, and of the comments. */
export async function makeRedline(
  a: Version,
  b: Version,
  runs: WordRun[][],
  pictures: PictureChange[],
  context: Context,
): Promise<Draft> {
  const [body, margins, comments] = runs.map(redlineUnits), changed = runs.flat().filter(({ same }) => !same);
  const names = { before: basename(a.name), after: basename(b.name) };
  if (names.before === names.after) Object.assign(names, { before: a.name, after: b.name });
  const text = redlineHtml({
    names,
    body,
    lines: b.lines.lines,
    pictures: picturesOf(a, b, runs[0], pictures),
    appendices: { "Changes in headers and footers": margins, "Changes in comments": comments },
    counts: {
      insertions: changed.filter(({ after }) => after.length > 0).length,
      deletions: changed.filter(({ before }) => before.length > 0).length,
    },
    cautions: [a, b].flatMap(({ name, unread }) =>
      unread.length > 0 ? `${pagesNamed(unread)} of ${basename(name)} could not be compared word by word` : []
    ),
  });
  const { width, height } = b.size,
    size = Math.min(width, height) > NARROWEST && Math.max(width, height) < WIDEST ? b.size : A4;
  const draft = newDraft({
    title: `Redline of ${names.after} against ${names.before}`,
    margins: { top: 0, right: 0, bottom: 0, left: 0 },
    conformance: [],
    accent: "#000000",
    fontPaths: context.config.font_dirs,
  }, size);
  const building = { ...context, draft: (): Draft => draft, checkpoint: (): Promise<void> => context.checkpoint() };
  const { change } = await addMarkup({ document_id: "", text, format: "html", name: "the redline" }, building);
  applyChange(draft, change!);
  return draft;
}
