import type { Box } from "../model/box.ts";
import type { Segment } from "../model/segment.ts";
import { unwrap } from "./plain_text.ts";

/** A segment of a document, which may run over several pages. */
export interface Passage extends Omit<Segment, "blocks"> {
  /** Pages count from 1. A table's places each say how many of its rows they hold. */
  places: { page: number; box: Box; rows?: number }[];
}

const SENTENCE_END = /[.!?:。！？：]["'”’)）」]?$/;

export function toPassage({ blocks: _, ...segment }: Segment, pageIndex: number): Passage {
  return { ...segment, places: [{ page: pageIndex + 1, box: segment.box, rows: segment.cells?.length }] };
}

/** Whether the paragraph that starts a page is the rest of the one before. */
export function runsOn(
  before: Pick<Segment, "type" | "text">,
  { type, text }: Pick<Segment, "type" | "text">,
): boolean {
  return ["paragraph", "list_item"].includes(before.type) && type === "paragraph" && !SENTENCE_END.test(before.text) &&
    /^\p{Ll}/u.test(text);
}

function extend(table: Passage, { cells, spans = [], repeated_rows: repeated = 0, places: [place] }: Passage): void {
  const shift = table.cells!.length - repeated, rows = cells!.slice(repeated);
  for (const span of spans) if (span.row >= repeated) table.spans!.push({ ...span, row: span.row + shift });
  for (const row of rows) table.cells!.push(row);
  table.places.push({ ...place, rows: rows.length });
}

/** Leaves out running headers and footers, and makes one of a table or a paragraph that page breaks part. */
export function joinPages(passages: readonly Passage[]): Passage[] {
  const joined: Passage[] = [];
  let table: Passage | undefined;
  for (const passage of passages.filter(({ running }) => !running)) {
    const last = joined.at(-1), { type, text, places, comments = [] } = passage;
    const goesOn = last && last.places.at(-1)!.page < places[0].page && runsOn(last, passage);
    const whole = passage.continued ? table : goesOn ? last : undefined;
    if (!whole) {
      const copy = { ...passage, places: [...places] };
      if (type === "table") {
        table = Object.assign(copy, { cells: [...passage.cells!], spans: [...passage.spans ?? []] });
      }
      joined.push(copy);
      continue;
    }
    whole.comments = (whole.comments ?? []).concat(comments);
    if (whole === table) extend(table, passage);
    else {
      whole.text = unwrap([{ text: whole.text, wraps: true }, { text, wraps: false }]);
      whole.places.push(places[0]);
    }
  }
  return joined;
}
