import { Failure, quote } from "../../base/failure.ts";
import { pointsToMm, round } from "../../base/units.ts";
import { touches } from "../../model/box.ts";
import { readStoredTexts } from "../../pdf/facts/mod.ts";
import { rewrite } from "../../pdf/mod.ts";
import { pruneResources } from "../content/resource_pruner.ts";
import { type EditInput, type Job, openDecrypted, type OpenFile, openPlain, Pacer } from "../job.ts";
import { dropOpaque } from "./drop_opaque.ts";
import { Masker } from "./masker.ts";
import { shownBox } from "../content/page_space.ts";
import { takePendingMarks } from "./pending_marks.ts";
import { readBack } from "./read_back.ts";
import { RedactionPass } from "./redaction_pass.ts";
import { scrubObjects } from "./scrub_objects.ts";
import { AREA, type Area, type Finder, MARK, type Redaction, type Sighting, type Targets } from "./targets.ts";
import { doubtWarnings, lookalikeWarnings, pageList } from "./warnings.ts";

/** Taking a word out can bring the words around it together, and so spell a target anew. */
const MOST_CHECKS = 4;
/** Shorter text from under an area is too common to be sought elsewhere. */
const SHORTEST_COPY = 4;
const MOST_COPIES = 2000;

function checkAreas({ pages }: OpenFile, areas: readonly Area[]): void {
  areas.forEach(({ pageIndex, box }, index) => {
    const page = pages[pageIndex];
    if (!page) throw new Failure(`area ${index + 1} is on page ${pageIndex + 1}, but the PDF has ${pages.length}`);
    const whole = shownBox(page, page.cropBox);
    if (touches(box, whole, -0.01)) return;
    const size = [whole.right, whole.bottom].map((side) => round(pointsToMm(side), 0)).join(" x ");
    throw new Failure(
      `area ${index + 1} lies outside page ${pageIndex + 1}, which is ${size} mm`,
      "give millimetres from the top left",
    );
  });
}

function byPage<Item extends { pageIndex: number }>(items: readonly Item[]): Map<number, Item[]> {
  return Map.groupBy(items, ({ pageIndex }) => pageIndex);
}

export function refusal(
  { target, pageIndex, where }: Pick<Redaction, "target" | "pageIndex"> & { where?: string },
): Failure {
  return new Failure(
    `${target === AREA ? "text under an area" : quote(target)} could not be removed from ${
      pageIndex === undefined ? `the ${where}` : `page ${pageIndex + 1}`
    }, so no PDF was made`,
    "give its parts as terms, cover it with a larger area, or print the PDF to a new one and redact that",
  );
}

function copiesOfAreaText(redactions: readonly Redaction[]): string[] {
  const pieces = redactions.filter(({ target }) => target === AREA || target === MARK).flatMap(({ text }) =>
    text.split(/[\t\n]/)
  );
  return [...new Set(pieces.map((piece) => piece.trim()))].filter((piece) => piece.length >= SHORTEST_COPY).slice(
    0,
    MOST_COPIES,
  );
}

function isInAnnotation({ glyphs }: Sighting): boolean {
  return glyphs.some(({ style }) => style.annotation);
}

/** A term that fields or notes spell only together is in none of their values, so they go as if under an area. */
function areasOver(sightings: readonly Sighting[]): Area[] {
  return sightings.filter(isInAnnotation)
    .flatMap(({ pageIndex, target, boxes }) => boxes.map((box) => ({ pageIndex, target, box })));
}

function inContent(sightings: readonly Sighting[]): Sighting[] {
  return sightings.filter((sighting) => !isInAnnotation(sighting));
}

/**
 * Checks an output twice over: with PDFium, and by a further pass. What either finds is removed and added to the
 * redactions, until neither finds anything.
 */
async function checked(
  job: Job,
  pacer: Pacer,
  bytes: Uint8Array,
  { finder, areas, redactions }: { finder: Finder; areas: Map<number, Area[]>; redactions: Redaction[] },
): Promise<{ bytes: Uint8Array; unreadable: number[] }> {
  for (let checks = 1;; checks++) {
    const lookalikes = finder.lookalikes(redactions), witness = lookalikes.note.bind(lookalikes);
    const { sightings, unreadable } = await readBack(job, bytes, finder, { areas, witness });
    const output = openPlain(bytes);
    const orders = { finder, areas: byPage(areasOver(sightings)), sightings: () => inContent(sightings), witness };
    const pass = new RedactionPass(job, pacer, output, orders);
    await pass.run();
    scrubObjects(output.file, pass.masker, pass.masker);
    const found = pass.redactions[0] ?? sightings[0];
    if (!found) {
      for (const warning of lookalikeWarnings(lookalikes.all())) job.warn(warning);
      return { bytes, unreadable };
    }
    if (pass.redactions.length === 0 || checks === MOST_CHECKS) throw refusal(found);
    for (const redaction of pass.redactions) if (redaction.target !== AREA) redactions.push(redaction);
    bytes = rewrite(output.file);
  }
}

/** Removes the targets and what the file itself marks for redaction. Gives no PDF in which a target is still read. */
export async function redactPdf(
  job: Job,
  input: EditInput,
  targets: Targets,
): Promise<{ bytes: Uint8Array; redactions: Redaction[] }> {
  const { terms, types, finder } = targets;
  const searches = terms.length + types.length > 0;
  const pacer = new Pacer(job);
  const source = openDecrypted(job, input);
  checkAreas(source, targets.areas);
  const areas = byPage([...targets.areas, ...takePendingMarks(job, source)]);
  if (!searches && areas.size === 0) {
    throw new Failure("there is nothing to redact, and the PDF has no redaction marks", "give terms, types or areas");
  }
  await pruneResources(source.file, source.pages, pacer);
  dropOpaque(job, source);
  if (types.length > 0) finder.learnFrom(readStoredTexts(source.file, source.pages));

  // The input is searched whole, since taking one term out could leave half of another that a page break parts.
  const sightings = async (): Promise<Sighting[]> =>
    searches ? inContent((await readBack(job, rewrite(source.file), finder, { learns: true })).sightings) : [];
  const first = new RedactionPass(job, pacer, source, { finder, areas, sightings });
  await first.run();
  const { redactions } = first;
  const copies = copiesOfAreaText(redactions);
  const broad = new Masker(finder.withTerms(copies), (found) => {
    redactions.push(
      copies.includes(found.target) && !terms.includes(found.target) ? { ...found, target: AREA } : found,
    );
  });
  scrubObjects(source.file, first.masker, broad);
  const { bytes, unreadable } = await checked(job, pacer, rewrite(source.file), { finder, areas, redactions });

  if (searches && unreadable.length > 0) {
    job.warn(
      `some text on ${
        pageList(unreadable)
      } is in a font that does not say which characters it shows, and could not be searched; look at it, and cover what matters with an area`,
    );
  }
  for (const pageIndex of targets.recognized ?? []) {
    if (first.doubts.has(pageIndex)) first.doubts.set(pageIndex, "recognised");
  }
  if (searches) { for (const warning of doubtWarnings(first.doubts)) job.warn(warning); }
  const matched = new Set(redactions.map(({ target }) => target));
  for (const term of terms) if (!matched.has(term)) job.warn(`the term ${quote(term)} matched nothing`);
  const { security } = source;
  return { bytes: security ? rewrite(openPlain(bytes).file, { security }) : bytes, redactions };
}
