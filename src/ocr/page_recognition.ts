import { hasGarbledText } from "../analyze/text_layer.ts";
import { Failure, failureAt } from "../base/failure.ts";
import { holdsMiddleOf } from "../model/box.ts";
import type { Glyph, PageContent } from "../model/page_content.ts";
import {
  advanceOf,
  boxOfPart,
  charactersOf,
  confidenceOf,
  frameOf,
  keepWords,
  lengthOf,
  type RecognizedLine,
  transformLine,
} from "../model/recognition.ts";
import type { PdfReader } from "../read/mod.ts";
import { unreadAreas } from "./areas.ts";
import type { Recognizer } from "./recognizer.ts";

export interface Recognition {
  /** On the page as shown. */
  lines: RecognizedLine[];
  /** From 0 to 100; undefined where there was nothing like text. */
  confidence?: number;
}

/** In a picture amid text, a line below this confidence is taken for part of a photograph or a drawing. */
const LEAST_CONFIDENCE = 60;
/** But so many such characters in one picture are text that could not be read. */
const MOST_NOISE = 80;

function isText(line: RecognizedLine, isScan: boolean): boolean {
  const text = line.words.map((word) => word.text).join(""), isSure = confidenceOf([line]) >= LEAST_CONFIDENCE;
  return isScan ? isSure || /[\p{L}\p{N}]/u.test(text) : isSure && /\p{L}{2}|\p{N}/u.test(text);
}

/** Undefined for a page that shows nothing but its text. With `again`, an earlier recognition counts for nothing. */
export async function recognizePage(
  reader: PdfReader,
  recognizer: Recognizer,
  page: PageContent,
  { again = false } = {},
): Promise<Recognition | undefined> {
  const { areas, isScan } = unreadAreas(page, { again }), withText = hasGarbledText(page);
  if (areas.length === 0) return undefined;
  const read = await Promise.all(areas.map((area) =>
    recognizer.withEngine(async (recognize) => {
      const picture = await reader.renderScan(page.index, area, { withText });
      return (await recognize(picture)).map((line) => transformLine(line, picture.toShown));
    })
  )).catch((error) => {
    throw error instanceof Failure ? failureAt(`page ${page.index + 1}`, error) : error;
  });
  const kept = read.map((lines) => lines.filter((line) => isText(line, isScan)));
  const judged = read.flatMap((lines, i) =>
    isScan || lengthOf(lines) - lengthOf(kept[i]) > MOST_NOISE ? lines : kept[i]
  );
  // A picture may show the very words that are set over it.
  const typed = withText || again ? [] : page.glyphs.filter(({ style }) => !style.annotation && !style.hidden);
  const lines = keepWords(kept.flat(), (word, line) => {
    const box = boxOfPart(line, word), over = typed.filter((glyph) => holdsMiddleOf(box, glyph));
    return over.filter(({ text }) => word.text.includes(text)).length <= word.text.length / 2;
  });
  return { lines, confidence: judged.length > 0 ? confidenceOf(judged) : undefined };
}

function glyphsOf(line: RecognizedLine): Glyph[] {
  const [cos, sin] = frameOf(line), size = Math.round(10 * line.size) / 10, angle = Math.round(line.angle) % 360;
  const style = { size, angle, bold: false, monospaced: false, annotation: false, recognized: true };
  return line.words.flatMap((word) => {
    const characters = charactersOf(word);
    const em = (word.end - word.start) / characters.reduce((sum, each) => sum + advanceOf(each), 0);
    let end = word.start;
    return characters.map((text, i) => {
      const start = end, box = boxOfPart(line, { start, end: end += em * advanceOf(text) });
      return { text, ...box, x: line.x + cos * start, y: line.y + sin * start, afterSpace: i === 0, style };
    });
  });
}

/** The page as if it had the recognised text, which takes the place of text that is garbled. */
export function withRecognition(page: PageContent, { lines, confidence }: Recognition): PageContent {
  const own = hasGarbledText(page) ? page.glyphs.filter(({ style }) => style.annotation) : page.glyphs;
  return { ...page, glyphs: [...own, ...lines.flatMap(glyphsOf)], unmappedGlyphs: 0, recognition: { confidence } };
}
