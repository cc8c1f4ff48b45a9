// Cloning an object for each glyph would cost more than reading the page, so pages cross threads in a few arrays.
import type { Box } from "../model/box.ts";
import type { Glyph, GlyphStyle, PageContent } from "../model/page_content.ts";

export interface PackedPage extends Omit<PageContent, "glyphs" | "rules" | "drawings"> {
  text: string;
  styles: GlyphStyle[];
  glyphs: Float32Array;
  rules: Float32Array;
  drawings: Float32Array;
}

const GLYPH_FIELDS = 9;

function packBoxes(boxes: Box[], stride = 4): Float32Array {
  const numbers = new Float32Array(stride * boxes.length);
  boxes.forEach((box, i) => {
    numbers[stride * i] = box.left;
    numbers[stride * i + 1] = box.top;
    numbers[stride * i + 2] = box.right;
    numbers[stride * i + 3] = box.bottom;
  });
  return numbers;
}

function unpackBoxes(numbers: Float32Array): Box[] {
  const boxes = [];
  for (let at = 0; at < numbers.length; at += 4) {
    boxes.push({ left: numbers[at], top: numbers[at + 1], right: numbers[at + 2], bottom: numbers[at + 3] });
  }
  return boxes;
}

export function packPage(page: PageContent): PackedPage {
  const styles = new Map<GlyphStyle, number>();
  const glyphs = packBoxes(page.glyphs, GLYPH_FIELDS);
  let text = "";
  page.glyphs.forEach((glyph, i) => {
    if (!styles.has(glyph.style)) styles.set(glyph.style, styles.size);
    const at = GLYPH_FIELDS * i;
    glyphs[at + 4] = glyph.x;
    glyphs[at + 5] = glyph.y;
    glyphs[at + 6] = glyph.text.length;
    glyphs[at + 7] = glyph.afterSpace ? 1 : 0;
    glyphs[at + 8] = styles.get(glyph.style)!;
    text += glyph.text;
  });
  const [rules, drawings] = [packBoxes(page.rules), packBoxes(page.drawings)];
  return { ...page, text, styles: [...styles.keys()], glyphs, rules, drawings };
}

export function unpackPage({ text, styles, glyphs: numbers, rules, drawings, ...rest }: PackedPage): PageContent {
  const glyphs: Glyph[] = [];
  for (let at = 0, offset = 0; at < numbers.length; at += GLYPH_FIELDS) {
    glyphs.push({
      text: text.slice(offset, offset += numbers[at + 6]),
      left: numbers[at],
      top: numbers[at + 1],
      right: numbers[at + 2],
      bottom: numbers[at + 3],
      x: numbers[at + 4],
      y: numbers[at + 5],
      afterSpace: numbers[at + 7] === 1,
      style: styles[numbers[at + 8]],
    });
  }
  return { ...rest, glyphs, rules: unpackBoxes(rules), drawings: unpackBoxes(drawings) };
}
