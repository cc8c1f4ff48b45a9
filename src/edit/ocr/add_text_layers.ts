import type { Output } from "../../base/output.ts";
import { invert, type Matrix, multiply } from "../../model/box.ts";
import { advanceOf, ADVANCES, charactersOf, frameOf, type RecognizedLine } from "../../model/recognition.ts";
import { rewriteInParts } from "../../pdf/mod.ts";
import { real, reals } from "../../pdf/syntax.ts";
import type { PdfInput } from "../../read/mod.ts";
import { type Job, naming, openDecrypted } from "../job.ts";
import { removeSignatures } from "../objects/annotations.ts";
import { Overlay, uprightToUser } from "../overlay/overlay.ts";
import { LayerFont } from "./layer_font.ts";

export interface TextLayer {
  pageIndex: number;
  /** On the page as shown. */
  lines: RecognizedLine[];
  toUserSpace: Matrix;
}

/** Text space has y running up. */
const FLIP = [1, 0, 0, -1, 0, 0];

/** Each word is stretched to its length in the picture. */
function drawLine(line: RecognizedLine, toUpright: Matrix, font: LayerFont): string {
  const matrix = multiply(multiply(FLIP, frameOf(line)), toUpright);
  let at = 0;
  const shown = line.words.map((word, i) => {
    const characters = charactersOf(word), ems = characters.reduce((sum, each) => sum + advanceOf(each), 0);
    // Some readers go by the gap alone, and would join words that stand closer than a space.
    const room = (line.words[i + 1]?.start ?? Infinity) - word.start - ADVANCES.space * line.size;
    const length = Math.max(Math.min(word.end - word.start, room), (word.end - word.start) / 2);
    const stretch = 100 * length / (ems * line.size), step = word.start - at;
    at = word.start;
    return `${real(step)} 0 Td ${real(stretch)} Tz ${
      font.encode(i + 1 < line.words.length ? [...characters, " "] : characters)
    } Tj`;
  });
  return [`/F ${real(line.size)} Tf ${reals([...matrix], 5)} Tm`, ...shown].join("\n");
}

/** Lays invisible text over pages. Their pictures stay as they are. */
export function addTextLayers(job: Job, input: PdfInput, layers: readonly TextLayer[]): Output {
  const source = openDecrypted(job, input), { file, pages } = source;
  const font = new LayerFont(file), overlay = new Overlay(source, job.warn);
  if (removeSignatures(file, pages) > 0) job.warn("the input is signed; its signatures do not carry over");
  for (const { pageIndex, lines, toUserSpace } of layers.filter(({ lines }) => lines.length > 0)) {
    const page = pages[pageIndex], toUpright = multiply(toUserSpace, invert(uprightToUser(page)));
    const text = ["BT 3 Tr", ...lines.map((line) => drawLine(line, toUpright, font)), "ET"].join("\n");
    naming(`page ${pageIndex + 1}`, () =>
      overlay.drawOperators(page, {}, (marking) => ({
        content: `${marking!.open({ role: "P", parent: undefined, order: 0 }, 0)}\n${text}\nEMC`,
        resources: `<</Font<</F ${font.ref}>>>>`,
      })));
  }
  font.finish();
  return rewriteInParts(file);
}
