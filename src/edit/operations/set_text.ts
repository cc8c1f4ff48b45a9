import * as z from "zod";
import { requireFamily } from "../../fonts/families.ts";
import { plainWidth, setPlain } from "../../layout/plain_text.ts";
import type { Typesetter } from "../../model/font.ts";
import { eachItem, type Item, type TextItem } from "../../model/frame.ts";
import { ALIGNMENTS, DEFAULT_STYLE } from "../../model/style.ts";
import type { Editor } from "./editor.ts";
import { type Arguments, color, fontSize, length } from "./operation.ts";
import type { Extent } from "./place.ts";

export const textLook = {
  font: z.string().optional(),
  size: fontSize.optional(),
  color: color.optional(),
  bold: z.boolean().optional(),
  italic: z.boolean().optional(),
  align: z.enum(ALIGNMENTS).optional(),
  width: length.optional(),
};

export type TextLook = Arguments<typeof textLook>;

export interface Block extends Extent {
  items: Item[];
}

const LEADING = 1.2;

export function textItemsOf(items: Item[]): TextItem[] {
  const texts: TextItem[] = [];
  eachItem(items, (item) => item.kind === "text" && texts.push(item));
  return texts;
}

/** Wraps it to the look's width. Without one it is as wide as it needs, up to `room`. */
export function setText(text: string, look: TextLook, typesetter: Typesetter, room = Infinity): Block {
  const { font = DEFAULT_STYLE.family, size = DEFAULT_STYLE.size, color = DEFAULT_STYLE.color, bold, italic, align } =
    look;
  const style = { family: font, size, color, bold, italic };
  const plain = { text: text.replace(/\r\n?/g, "\n").replace(/\n$/, ""), style, lineHeight: LEADING * size, align };
  const width = look.width ?? Math.min(plainWidth(plain, typesetter) + 0.01, Math.max(room, 2 * size));
  const { height, itemsAt } = setPlain(plain, width, typesetter), items = itemsAt({ x: 0, y: 0 });
  return { items, width, height, baseline: textItemsOf(items)[0]?.y ?? size };
}

/** `texts` must have all the characters that will be set. */
export function typesetterFor(editor: Editor, texts: string[], { font }: TextLook): Promise<Typesetter> {
  if (font) requireFamily(font, editor.means.fontPaths);
  return editor.typesetter(texts, font ? [font] : []);
}
