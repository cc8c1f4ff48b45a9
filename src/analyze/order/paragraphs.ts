import { enclose, widthOf } from "../../model/box.ts";
import type { Line, TextBlock } from "../../model/page_layout.ts";
import { UNSPACED_SCRIPT } from "../../model/scripts.ts";
import { listMarkerOf } from "../list_marker.ts";
import { splitWhere } from "../split_where.ts";
import { quantile } from "../statistics.ts";
import { toLine } from "./line.ts";
import { type Row, textOfRow } from "./rows.ts";

const SENTENCE_END = /[.!?:。！？：]["'”’)）」]?$/;
/** In ems, from baseline to baseline: what is taken for single spacing, and the widest spacing within a paragraph. */
const [TIGHT_PITCH, LOOSE_PITCH] = [1.15, 2.5];

/** In ems. Lines in a narrower column, as in an address, were broken by hand. */
const NARROWEST_PARAGRAPH = 12;
/** In ems. Up to this width so were those of which only the longest is full. */
const WIDEST_ADDRESS = 20;

/** Takes the rows of one column or cell. */
export function toLines(rows: Row[], rightToLeft: boolean): Line[] {
  const column = enclose(rows);
  const full = rows.map((row, i) => {
    const word = rows[i + 1]?.words.at(rightToLeft ? -1 : 0);
    const room = rightToLeft ? row.left - column.left : column.right - row.right;
    const needed = !word ? 0 : UNSPACED_SCRIPT.test(word.text) ? 2 * word.size : widthOf(word);
    const narrow = widthOf(column) < NARROWEST_PARAGRAPH * row.size && !UNSPACED_SCRIPT.test(word?.text ?? "");
    // Some producers even out their lines, and so break before they must.
    return !!word && !narrow && room < Math.max(needed + word.size, 0.12 * widthOf(column));
  });
  const address = rows.length > 2 && widthOf(column) < WIDEST_ADDRESS * rows[0].size &&
    full.filter(Boolean).length === 1 && !SENTENCE_END.test(textOfRow(rows.at(-1)!));
  return rows.map((row, i) =>
    toLine(row, rightToLeft, full[i] && !(address && /^[\p{Lu}\d]/u.test(rows[i + 1].words[0].text)))
  );
}

function usualPitch(rows: Row[], lines: Line[]): number {
  const pitches = rows.slice(1).flatMap((row, i) => {
    const pitch = (row.baseline - rows[i].baseline) / row.size;
    const withinSentence = lines[i].wraps && !SENTENCE_END.test(lines[i].text) && row.size === rows[i].size;
    return withinSentence && pitch > 0.9 && pitch < LOOSE_PITCH ? [pitch] : [];
  });
  return pitches.length > 0 ? Math.max(TIGHT_PITCH, quantile(pitches, 0.3)) : 1.4;
}

function startsParagraph(paragraph: Line[], line: Line, pitch: number): boolean {
  const last = paragraph[paragraph.length - 1];
  const ended = SENTENCE_END.test(last.text), inList = !!listMarkerOf(paragraph[0].text);
  const shift = (line.indent - last.indent) / line.size;
  const resized = Math.abs(line.size - last.size) > 0.08 * line.size;
  // A heading that runs into its paragraph gives the first line two sizes.
  if (pitch > 1.22 || (resized && !(last.wraps && last.glyphs.at(-1)?.style.size === line.glyphs[0]?.style.size))) {
    return true;
  }
  if (last.bold !== line.bold && (!last.wraps || (line.bold && ended))) return true;
  if (listMarkerOf(line.text)) return inList || ended || !last.wraps || shift > 0.5;
  if (inList && paragraph.length === 1) return !last.wraps && shift < 0.5;
  if (inList && paragraph[1].indent > paragraph[0].indent) return shift < -0.5;
  return ended && (!last.wraps || (shift > 0.7 && paragraph.length > 1));
}

export function buildParagraphs(rows: Row[], rightToLeft: boolean): TextBlock[] {
  const lines = toLines(rows, rightToLeft);
  const usual = usualPitch(rows, lines);
  let at = 0;
  return splitWhere(lines, (_, line, paragraph) => {
    const pitch = (rows[++at].baseline - rows[at - 1].baseline) / line.size;
    return startsParagraph(paragraph, line, pitch / usual);
  }).map((lines) => ({ kind: "text", box: enclose(lines.map((line) => line.box)), lines }));
}
