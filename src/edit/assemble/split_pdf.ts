import { Failure } from "../../base/failure.ts";
import { inOnePiece, type Output } from "../../base/output.ts";
import { getText, rewriteInParts } from "../../pdf/mod.ts";
import { type Job, Pacer } from "../job.ts";
import { assemblePdf, type Bundling, choicesOf, type Part } from "./assemble_pdf.ts";
import { Assembly } from "./assembly.ts";
import type { Choice } from "./excerpt.ts";
import type { Bookmark } from "./outline.ts";
import { Source } from "./source.ts";

/** One of the files that a PDF is split into. */
export interface Piece {
  choices: Choice[];
  /** Of its bookmark; none for the pages before the first. */
  title?: string;
}

export interface Split {
  source: Source;
  pieces: Piece[];
}

/** One that only groups others starts where they do. */
function startOf({ page, children }: Bookmark): number | undefined {
  return page ?? children.values().map(startOf).find((start) => start !== undefined);
}

function byBookmark({ outline, name }: Source, choices: Choice[]): Piece[] {
  let level = outline.root.children;
  // A lone bookmark at the top is the document's title.
  while (level.length === 1 && level[0].children.length > 0) level = level[0].children;
  const starts = level.flatMap((bookmark) => {
    const start = startOf(bookmark);
    return start === undefined ? [] : { start, title: getText(bookmark.dict, "Title") ?? "" };
  }).sort((a, b) => a.start - b.start);
  if (starts.length === 0) throw new Failure(`${name} has no bookmarks to split at`, "split it with {page} instead");
  const sorted = choices.toSorted((a, b) => a.index - b.index);
  let from = 0;
  return [{ start: 0, title: undefined }, ...starts].flatMap(({ start, title }, at) => {
    // Two that start on the same page both get it.
    const end = Math.max(starts[at]?.start ?? Infinity, at > 0 ? start + 1 : 0);
    while (sorted[from]?.index < start) from++;
    let to = from;
    while (sorted[to]?.index < end) to++;
    return to > from ? { title, choices: sorted.slice(from, to) } : [];
  });
}

/** Several parts are joined first, and their pages then have the numbers of the whole. */
export async function planSplit(job: Job, parts: Part[], bundling: Bundling, by: "page" | "bookmark"): Promise<Split> {
  const part = parts.length === 1 && !bundling.bookmarks && !bundling.index ? parts[0] : {
    input: { bytes: inOnePiece((await assemblePdf(job, parts, bundling)).output), name: "the merged PDF" },
    rotate: 0,
  };
  const source = new Source(job, part.input);
  const once = new Map(choicesOf(part, source.pages.length, 0).map((choice) => [choice.index, choice]));
  const choices = [...once.values()].map((choice) => ({ ...choice, position: choice.index }));
  return {
    source,
    pieces: by === "page" ? choices.map((choice) => ({ choices: [choice] })) : byBookmark(source, choices),
  };
}

/** Each file comes in parts, so that a font or a picture that all of them hold is in memory once. */
export async function splitPdf(job: Job, { source, pieces }: Split): Promise<Output[]> {
  const pacer = new Pacer(job), files: Output[] = [];
  for (const { choices } of pieces) {
    const assembly = new Assembly(job, pacer);
    await assembly.add(source, choices);
    job.progress(files.push(rewriteInParts(assembly.target, assembly.finish())), pieces.length);
  }
  return files;
}
