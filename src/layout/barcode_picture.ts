import { mmToPoints } from "../base/units.ts";
import type { Barcode } from "../model/barcode.ts";
import type { Typesetter } from "../model/font.ts";
import { type Item, rect, rectPath, type Size } from "../model/frame.ts";
import type { Picture } from "../model/picture.ts";
import { DEFAULT_STYLE } from "../model/style.ts";
import { inMillimetres } from "./cursor.ts";
import { setPlain } from "./plain_text.ts";

const USUAL = { module: mmToPoints(0.33), squareSide: mmToPoints(30), barHeight: mmToPoints(15) };
const CAPTION_SIZE = 9;
export const CAPTION_HEIGHT = CAPTION_SIZE * 1.42;
/** In millimetres: about two dots of a 300 dpi printer. */
const NARROWEST_MODULE = 0.17;

/** On white, with its quiet zone. It warns where it is drawn too small to scan. */
export function barcodePicture(code: Barcode, warn: (message: string) => void): Picture & Size {
  const isLinear = code.caption !== undefined;
  const width = isLinear ? code.width * USUAL.module : Math.max(USUAL.squareSide, 1.3 * code.width * USUAL.module);
  const height = isLinear ? USUAL.barHeight + CAPTION_HEIGHT : width * code.height / code.width;
  return {
    width,
    height,
    // Bars take any height, so a new width leaves theirs alone.
    ratio: isLinear ? undefined : width / height,
    draw(size, typesetter): Item[] {
      const captionHeight = isLinear ? Math.min(CAPTION_HEIGHT, size.height / 1.5) : 0;
      let [unitX, unitY] = [size.width / code.width, (size.height - captionHeight) / code.height];
      if (!isLinear) unitX = unitY = Math.min(unitX, unitY);
      if (inMillimetres(unitX) < NARROWEST_MODULE) {
        warn(`the code may not scan this small; make it at least ${Math.ceil(code.width * NARROWEST_MODULE)} mm wide`);
      }
      const path = code.bars.flatMap(([x, y, width, height]) =>
        rectPath({ x: x * unitX, y: y * unitY, width: width * unitX, height: height * unitY })
      );
      return [
        rect(0, 0, size.width, size.height, "#ffffff"),
        { kind: "path", path, fill: "#000000" },
        ...isLinear ? captionItems(code.caption!, size, captionHeight, typesetter) : [],
      ];
    },
  };
}

function captionItems(caption: string, { width, height }: Size, lineHeight: number, typesetter: Typesetter): Item[] {
  // No character is wider than an em, so the caption keeps to one line.
  const size = Math.min(CAPTION_SIZE * lineHeight / CAPTION_HEIGHT, width / caption.length);
  const text = caption.replace(/\p{Cc}/gu, " ");
  const line = { text, style: { ...DEFAULT_STYLE, size }, lineHeight, align: "center" as const };
  return setPlain(line, width * 1.02, typesetter).itemsAt({ x: -width * 0.01, y: height - lineHeight });
}
