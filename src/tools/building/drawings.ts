// Formulas, charts and coloured code. Each engine is loaded only for a document that has some.
import { decodeText } from "../../base/decode_text.ts";
import { Failure, PolicyFailure } from "../../base/failure.ts";
import { parseJson } from "../../base/parse_data.ts";
import type { Loader } from "../../css/mod.ts";
import type { CodeBlocks } from "../../markup/code_blocks.ts";
import { INITIAL_STYLE, type Style } from "../../model/computed_style.ts";
import type { Draft } from "../../model/draft.ts";
import { attribute, type Element } from "../../model/element.ts";
import type { Picture } from "../../model/picture.ts";
import type { Measure } from "../../vector/charts/mod.ts";

export type Drawings = Map<Element, (style: Style) => Picture>;

interface Surroundings {
  draft: Draft;
  /** Of the page's text, in points. */
  width: number;
  read: Loader["read"];
  /** The file and line of an element, as a message starts. */
  placeOf(element: Element): string;
  warn(message: string): void;
  checkpoint(): Promise<void>;
}

const PIXELS_PER_POINT = 96 / 72;

export async function drawCodeBlocks(
  { formulas, charts, listings }: CodeBlocks,
  { draft, width, read, placeOf, warn, checkpoint }: Surroundings,
): Promise<Drawings> {
  const drawings: Drawings = new Map();
  const warnAt = (element: Element) => (message: string): void => warn(placeOf(element) + message);
  const failAt = (element: Element) => (error: unknown): never => {
    if (!(error instanceof Failure) || error instanceof PolicyFailure) throw error;
    throw new Failure(placeOf(element) + error.message, error.hint);
  };

  for (const [code, language] of listings) {
    (await import("../../markup/highlight.ts")).highlight(code, language, warn);
  }
  if (formulas.size > 0) {
    const set = (await import("../../vector/maths/mod.ts")).formulaSetter(width);
    for (const [element, tex] of formulas) {
      const formula = await set(tex, attribute(element, "class")!.includes("pdf-display")).catch(failAt(element));
      drawings.set(element, (style) => formula({ style, warn: warnAt(element) }));
      await checkpoint();
    }
  }
  for (const [element, source] of charts) {
    const { chartPicture } = await import("../../vector/charts/mod.ts");
    const picture = await chartPicture(source, {
      family: draft.style.family,
      accent: draft.settings.accent,
      language: draft.settings.language,
      width: Math.floor(width * PIXELS_PER_POINT),
      read: (url) => dataIn(read(url, element.file)),
      measurer: (sample) => measurer(draft, sample),
      warn: warnAt(element),
    }).catch(failAt(element));
    drawings.set(element, () => picture);
    await checkpoint();
  }
  return drawings;
}

async function dataIn({ path, bytes }: ReturnType<Loader["read"]>): Promise<unknown> {
  const text = decodeText(bytes, path);
  if (/\.(geo|topo)?json$/i.test(path)) return parseJson(text, path);
  const [header, ...rows] = (await import("../../markup/csv.ts")).parseCsv(text, path).rows;
  return rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at] || null])));
}

async function measurer({ settings, style: { family } }: Draft, sample: string): Promise<Measure> {
  const { openTypesetter } = await import("../../fonts/typesetter.ts");
  const typesetter = await openTypesetter({ ...settings, texts: () => [sample], families: [family], embed: false });
  const [regular, bold] = [400, 700].map((fontWeight) => ({ ...INITIAL_STYLE, fontFamily: [family], fontWeight }));
  return (text, size, isBold) => {
    const pieces = text ? typesetter.analyse(text).pieces(0, text.length, isBold ? bold : regular) : [];
    return pieces.reduce((sum, { font, start, end }) => sum + font.shape(text.slice(start, end), false).width, 0) *
      size / 1000;
  };
}
