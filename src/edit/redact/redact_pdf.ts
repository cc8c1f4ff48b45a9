import { Failure, quote } from "../../base/failure.ts";
import { pointsToMm, round } from "../../base/units.ts";
import { touches } from "../../model/box.ts";
import { rewrite } from "../../pdf/mod.ts";
import type { PdfInput } from "../../read/mod.ts";
import { pruneResources } from "../content/resource_pruner.ts";
import { type Job, openDecrypted, type OpenFile, openPlain, Pacer } from "../job.ts";
import { dropOpaque } from "./drop_opaque.ts";
import { Masker } from "./masker.ts";
import { acrossPageBreaks } from "./page_breaks.ts";
import { shownBox } from "./page_space.ts";
import { readBack } from "./read_back.ts";
import { RedactionPass } from "./redaction_pass.ts";
import { scrubObjects } from "./scrub_objects.ts";
import type { Area, Redaction, Targets } from "./targets.ts";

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

function pageList(indexes: readonly number[]): string {
  const shown = indexes.slice(0, 20).map((index) => index + 1).join(", ");
  return `page${indexes.length > 1 ? "s" : ""} ${shown}${
    indexes.length > 20 ? ` and ${indexes.length - 20} more` : ""
  }`;
}

function refusal({ target, pageIndex, where }: Pick<Redaction, "target" | "pageIndex"> & { where?: string }): Failure {
  return new Failure(
    `${target === "area" ? "text under an area" : quote(target)} could not be removed from ${
      pageIndex === undefined ? `the ${where}` : `page ${pageIndex + 1}`
    }, so no PDF was made`,
    "cover it with a larger area, or print the PDF to a new one and redact that",
  );
}

function copiesOfAreaText(redactions: readonly Redaction[]): string[] {
  const pieces = redactions.filter(({ target }) => target === "area").flatMap(({ text }) => text.split(/[\t\n]/));
  return [...new Set(pieces.map((piece) => piece.trim()))].filter((piece) => piece.length >= SHORTEST_COPY).slice(
    0,
    MOST_COPIES,
  );
}

/** Removes the targets, then checks the result twice over: with PDFium, and by a further pass that must find nothing. */
export async function redactPdf(
  job: Job,
  input: PdfInput,
  targets: Targets,
): Promise<{ bytes: Uint8Array; redactions: Redaction[] }> {
  const { terms, types, areas } = targets;
  const searches = terms.length + types.length > 0;
  const finder = targets.finderFor(terms, types);
  const pacer = new Pacer(job);
  const source = await openDecrypted(job, input);
  checkAreas(source, areas);
  await pruneResources(source.file, source.pages, pacer);
  dropOpaque(job, source);

  const first = new RedactionPass(job, pacer, source, { finder, areas: byPage(areas), survivors: new Map() });
  await first.run();
  const { redactions } = first;
  const copies = copiesOfAreaText(redactions);
  const broad = new Masker(targets.finderFor([...terms, ...copies], types), (found) => {
    redactions.push(
      copies.includes(found.target) && !terms.includes(found.target) ? { ...found, target: "area" } : found,
    );
  });
  const names = scrubObjects(source.file, first.masker, broad);
  let bytes: Uint8Array = rewrite(source.file);

  for (let checks = 1;; checks++) {
    const { survivors, unreadable, pageEdges } = await readBack(job, bytes, finder, byPage(areas));
    const output = openPlain(bytes);
    const pass = new RedactionPass(job, pacer, output, { finder, areas: new Map(), survivors: byPage(survivors) });
    await pass.run();
    scrubObjects(output.file, pass.masker, pass.masker);
    const found = pass.redactions[0] ?? survivors[0];
    if (!found) {
      if (searches && unreadable.length > 0) {
        job.warn(
          `some text on ${
            pageList(unreadable)
          } is in a font that does not say which characters it shows, and could not be searched; look at it, and cover what matters with an area`,
        );
      }
      for (const { target, pageIndex } of acrossPageBreaks(pageEdges, targets.finderFor(terms, []))) {
        job.warn(
          `the term ${quote(target)} seems to run from the end of page ${
            pageIndex + 1
          } onto the next, where it was not removed; give its parts as terms, or cover them with areas`,
        );
      }
      break;
    }
    if (pass.redactions.length === 0 || checks === MOST_CHECKS) throw refusal(found);
    for (const redaction of pass.redactions) if (redaction.target !== "area") redactions.push(redaction);
    bytes = rewrite(output.file);
  }

  if (searches && first.pagesWithoutText.length > 0) {
    job.warn(
      `little or no text on ${
        pageList(first.pagesWithoutText)
      }: a scan cannot be searched, so look at it and cover what matters with an area`,
    );
  }
  const matched = new Set(redactions.map(({ target }) => target));
  for (const term of terms) if (!matched.has(term)) job.warn(`the term ${quote(term)} matched nothing`);
  if (names.length > 0) {
    job.warn(
      `a term is also part of names that the file's structure needs, which stay: ${
        names.slice(0, 5).map((name) => quote(`/${name}`)).join(", ")
      }`,
    );
  }
  return { bytes, redactions };
}
