import { Failure } from "../base/failure.ts";
import { openTypesetter } from "../fonts/typesetter.ts";
import { plainWidth, setPlain } from "../layout/plain_text.ts";
import type { Typesetter } from "../model/font.ts";
import type { Item } from "../model/frame.ts";
import type { Align, Color, TextStyle } from "../model/style.ts";
import type { ObjectSink } from "../pdf/object_sink.ts";
import { ContentWriter } from "./content.ts";
import { Resources } from "./resources.ts";

/** Text for a form field or a signature. Measures are in points. */
export interface TextBox {
  text: string;
  width: number;
  height: number;
  /** 0: the largest, up to 12, at which the text fits. */
  size: number;
  family?: "helvetica" | "times" | "courier";
  bold?: boolean;
  color?: Color;
  align?: Align;
  /** Wraps, from the top. Otherwise the text is one line, in the middle. */
  multiline?: boolean;
  /** Divides the width into this many cells, one a character. */
  comb?: number;
  /** 2 unless given. */
  padding?: number;
}

export interface DrawnBox {
  /** Operators, with the origin at the box's lower left. */
  content: string;
  /** A resource dictionary in PDF syntax. */
  resources: string;
  overflows: boolean;
  /** The characters that no font has. */
  missing: string[];
}

const AUTO_SIZES = { largest: 12, smallest: 4, step: 0.5 };
const LEADING = 1.15;

/** Sets text in any script, for a file that is being edited. The boxes share their fonts, which go to `sink`. */
export async function drawTextBoxes(sink: ObjectSink, boxes: TextBox[], fontPaths: string[] = []): Promise<DrawnBox[]> {
  const typesetter = await openTypesetter({ texts: () => boxes.map((box) => box.text), embed: true, fontPaths });
  const resources = new Resources(sink);
  const drawn = boxes.map((box) => {
    let size = box.size || AUTO_SIZES.largest;
    let laid = layOut(box, size, typesetter);
    while (laid.overflows && !box.size && size > AUTO_SIZES.smallest) {
      laid = layOut(box, size -= AUTO_SIZES.step, typesetter);
    }
    const content = new ContentWriter(resources);
    content.draw(laid.items, box.height);
    const missing = [...typesetter.missing].filter((char) => box.text.includes(char));
    return { content: content.finish(), resources: resources.takeDictionary(), overflows: laid.overflows, missing };
  });
  resources.finish();
  return drawn;
}

function layOut(box: TextBox, size: number, typesetter: Typesetter): { items: Item[]; overflows: boolean } {
  const { family = "helvetica", color = "#000000", bold, align, padding = 2, comb } = box;
  const style: TextStyle = { family, size, color, bold };
  const lineHeight = LEADING * size;
  const items: Item[] = [];

  /** One line, however wide; returns whether it overflows. */
  const drawLine = (text: string, x: number, room: number, side: Align | undefined): boolean => {
    const line = { text: text.replace(/\s*[\r\n]\s*/g, " "), style, lineHeight, align: side };
    const max = plainWidth(line, typesetter);
    items.push(...setPlain(line, Math.max(room, max), typesetter).itemsAt({ x, y: (box.height - lineHeight) / 2 }));
    return max > room + 0.01 || size > box.height;
  };

  if (comb) {
    const cells = [...new Intl.Segmenter().segment(box.text)];
    const cell = box.width / comb;
    const first = align === "right"
      ? comb - cells.length
      : align === "center"
      ? Math.floor((comb - cells.length) / 2)
      : 0;
    const spills = cells.map(({ segment }, at) => drawLine(segment, (first + at) * cell, cell, "center"));
    return { items, overflows: cells.length > comb || spills.includes(true) };
  }
  const width = box.width - 2 * padding;
  if (!box.multiline) return { items, overflows: drawLine(box.text, padding, width, align) };

  try {
    const { height, itemsAt } = setPlain({ text: box.text, style, lineHeight, align }, width, typesetter);
    return { items: itemsAt({ x: padding, y: padding }), overflows: height > box.height - padding };
  } catch (error) {
    if (error instanceof Failure) return { items, overflows: true };
    throw error;
  }
}
