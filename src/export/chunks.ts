// A document in pieces for a search index: whole paragraphs and tables, never across a heading.
import type { Passage } from "../analyze/join_pages.ts";
import { STRIKE, toMarkdown } from "../analyze/to_markdown.ts";
import { toBbox } from "../model/box.ts";
import { headRowsOf } from "./head_rows.ts";

export interface Chunk {
  /** Markdown. */
  text: string;
  /** From the outermost. */
  headings: string[];
  pages: number[];
  boxes: { page: number; bbox: ReturnType<typeof toBbox> }[];
}

const CUTS: Intl.SegmenterOptions["granularity"][] = ["sentence", "word", "grapheme"];

interface Piece {
  text: string;
  places: Passage["places"];
}

/** Runs of items, each as long as `size` allows and of at least one. */
function pack<T>(items: readonly T[], lengthOf: (item: T) => number, size: number): T[][] {
  const runs: T[][] = [];
  let room = -1;
  for (const item of items) {
    if (lengthOf(item) > room) {
      room = size;
      runs.push([]);
    }
    runs.at(-1)!.push(item);
    room -= lengthOf(item);
  }
  return runs;
}

/** Cuts between sentences, and between words or letters only where it must. */
function cut(text: string, size: number, levels = CUTS): string[] {
  if (text.length <= size || levels.length === 0) return [text];
  const parts = [...new Intl.Segmenter(undefined, { granularity: levels[0] }).segment(text)]
    .flatMap(({ segment }) => cut(segment, size, levels.slice(1)));
  return pack(parts, ({ length }) => length, size).map((run) => run.join(""));
}

/** Each part of a long table has its head again. A row is never cut. */
function piecesOfTable(table: Passage, size: number): Piece[] {
  const headRows = Math.max(1, headRowsOf(table)), lines = toMarkdown([{ ...table, comments: [] }]).split("\n");
  const head = lines.slice(0, headRows + 1).join("\n");
  const places = table.places.flatMap((place) => Array.from({ length: place.rows! }, () => place));
  const rows = lines.slice(headRows + 1).map((text, i) => ({ text, place: places[headRows + i] }));
  const remarks = toMarkdown([{ ...table, type: "paragraph", text: "" }]);
  return [
    ...pack(rows, ({ text }) => text.length + 1, size - head.length).map((run) => (
      { text: [head, ...run.map(({ text }) => text)].join("\n"), places: [...new Set(run.map(({ place }) => place))] }
    )),
    ...remarks ? cut(remarks, size).map((text) => ({ text, places: table.places })) : [],
  ];
}

function piecesOf(passage: Passage, size: number): Piece[] {
  const text = toMarkdown([passage]), { places, cells } = passage;
  if (text.length > size && cells && cells.length > 1) return piecesOfTable(passage, size);
  return cut(text, size).map((part) => ({ text: part.trimEnd(), places })).filter(({ text }) => text);
}

/** `size` is in characters. */
export function toChunks(passages: readonly Passage[], size: number): Chunk[] {
  const sections = [{ headings: [] as Passage[], passages: [] as Passage[] }];
  for (const passage of passages.filter(({ type, comments }) => type !== "figure" || comments?.length)) {
    const section = sections.at(-1)!;
    if (passage.type === "heading") {
      const headings = [...section.headings.filter(({ level }) => level! < passage.level!), passage];
      // A heading with nothing of its own goes with the one under it.
      if (section.passages.at(-1)?.type === "heading") section.headings = headings;
      else sections.push({ headings, passages: [] });
    }
    sections.at(-1)!.passages.push(passage);
  }
  return sections.flatMap(({ headings, passages }) =>
    pack(passages.flatMap((passage) => piecesOf(passage, size)), ({ text }) => text.length + 2, size + 2).map(
      (pieces) => {
        const places = [...new Set(pieces.flatMap((piece) => piece.places))];
        return {
          text: pieces.map(({ text }) => text).join("\n\n"),
          headings: headings.map(({ text }) => text.replaceAll(STRIKE, "")),
          pages: [...new Set(places.map(({ page }) => page))].sort((a, b) => a - b),
          boxes: places.map(({ page, box }) => ({ page, bbox: toBbox(box) })),
        };
      },
    )
  );
}
