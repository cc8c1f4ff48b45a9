import { type Box, coveredShare, enclose, heightOf, holdsMiddleOf, touches, widthOf } from "../../model/box.ts";
import { type Glyph, type GlyphStyle, type HiddenReason, MOSTLY, STAMP_LENGTH } from "../../model/page_content.ts";
import type { Page } from "../page.ts";
import { IMAGE, TEXT } from "../page_objects.ts";
import { listPaintedObjects, type PaintedObject } from "../painted_objects.ts";
import { type Run, runsOnPrint, unseenGlyphs } from "./sight.ts";
import { findSuspects, type Suspect } from "./suspects.ts";

type SuspectRun = Run & Suspect;

/** In points: the smallest type that can be read, and the least room for one of its letters. */
const [SMALLEST_TYPE, NARROWEST_LETTER] = [1.5, 0.3];
/** A scan with this many glyphs in its layer is not rendered to check them, which for a book would take minutes. */
const FULL_LAYER = 500;
/** Recognition takes specks and stains for words, so within a layer fewer glyphs than this may lie on blank paper. */
const LONGEST_STRAY = 20;

function lengthOf(runs: readonly Run[]): number {
  return runs.reduce((sum, { glyphs }) => sum + glyphs.length, 0);
}

/** Of the runs that leave no mark, those that spell what a picture shows in their place. */
function recognizedAmong(
  page: Page,
  sheet: Box,
  painted: PaintedObject[],
  runs: SuspectRun[],
  total: number,
): Set<Run> {
  if (runs.length === 0) return new Set();
  const pictures = painted.filter(({ type }) => type === IMAGE).map(({ box }) => box), length = lengthOf(runs);
  if (length >= FULL_LAYER && total - length <= STAMP_LENGTH && coveredShare(sheet, pictures) > MOSTLY) {
    const scan = enclose(pictures);
    return new Set(runs.filter(({ box }) => holdsMiddleOf(scan, box)));
  }
  const text = painted.filter(({ type }) => type === TEXT).map(({ object }) => object);
  const layer = new Set(runsOnPrint(page, runs, text));
  if (lengthOf([...layer]) < length / 2) return layer;
  for (let first = 0, end = 0; first < runs.length; first = ++end) {
    while (end < runs.length && !layer.has(runs[end])) end++;
    const strays = runs.slice(first, end);
    if (lengthOf(strays) < LONGEST_STRAY) strays.forEach((run) => layer.add(run));
  }
  return layer;
}

/** Bold and shadows are faked by drawing text twice, and PDFium reads only one of the two. */
function copyFinder(painted: readonly PaintedObject[]): (run: SuspectRun) => number[] {
  const size = ({ box }: PaintedObject): string => `${widthOf(box).toFixed(1)} ${heightOf(box).toFixed(1)}`;
  const alike = Map.groupBy(painted.filter(({ type }) => type === TEXT), size);
  return ({ text }) =>
    alike.get(size(text))!.filter((other) => other !== text && holdsMiddleOf(other.box, text.box)).map(({ object }) =>
      object
    );
}

/** Of the glyphs that are not yet known to be hidden. */
function runsOf(glyphs: readonly Glyph[], objects: readonly number[]): Run[] {
  const byObject = new Map<number, Glyph[]>();
  for (let i = 0, last = 0, own: Glyph[] = []; i < glyphs.length; i++) {
    if (glyphs[i].style.hidden) continue;
    if (objects[i] !== last) byObject.set(last = objects[i], own = byObject.get(last) ?? []);
    own.push(glyphs[i]);
  }
  return Array.from(byObject, ([object, glyphs]) => ({ object, glyphs, box: enclose(glyphs) }));
}

function isTiny({ glyphs, box }: Run): boolean {
  const { size, angle } = glyphs[0].style, length = Math.round(angle / 90) % 2 === 0 ? widthOf(box) : heightOf(box);
  // Vertical writing runs across its glyphs' angle, but is never narrower than they are.
  return size < SMALLEST_TYPE || (glyphs.length > 3 && length < Math.min(size / 2, NARROWEST_LETTER * glyphs.length));
}

/**
 * Notes in their styles which glyphs a person would not see, and which are the recognised text of a scan. `objects`
 * has the text object of each glyph.
 */
export function markHidden(
  page: Page,
  glyphs: readonly Glyph[],
  objects: readonly number[],
  formsMayBeLayers: boolean,
): void {
  if (glyphs.length === 0) return;
  const sheet = { left: 0, top: 0, right: page.width, bottom: page.height }, painted = listPaintedObjects(page);
  const suspects = new Map(findSuspects(page, painted, formsMayBeLayers).map((each) => [each.text.object, each]));
  const variants = new Map<GlyphStyle, Record<string, GlyphStyle>>();
  function note(glyph: Glyph, hidden?: HiddenReason): void {
    const known = variants.get(glyph.style) ?? variants.set(glyph.style, {}).get(glyph.style)!;
    glyph.style = known[hidden ?? ""] ??= { ...glyph.style, ...hidden ? { hidden } : { recognized: true } };
  }

  for (const glyph of glyphs) if (!touches(glyph, sheet)) note(glyph, "off_page");
  const runs = runsOf(glyphs, objects);
  const suspected = runs.filter(({ object }) => suspects.has(object))
    .map((run): SuspectRun => ({ ...run, ...suspects.get(run.object)! }));
  const candidates = suspected.filter(({ unpainted, underPicture }) => unpainted || underPicture);
  const layer = recognizedAmong(page, sheet, painted, candidates, glyphs.length);
  const isScan = lengthOf([...layer]) >= FULL_LAYER;
  const tested = suspected.filter((run) => !run.unpainted && !(isScan && layer.has(run)));
  const unseen = tested.length > 0 ? unseenGlyphs(page, tested, copyFinder(painted)) : new Set<Glyph>();
  const open = new Set<Run>(tested);
  for (const run of suspected) {
    for (const glyph of run.glyphs) {
      if (!open.has(run) || unseen.has(glyph)) note(glyph, layer.has(run) ? undefined : run.reason);
    }
  }
  for (const glyph of runs.filter(isTiny).flatMap(({ glyphs }) => glyphs)) {
    if (!glyph.style.hidden && !glyph.style.recognized) note(glyph, "tiny");
  }
}
