import type { StandardFont } from "../fonts/standard_font.ts";
import type { TextItem } from "../model/frame.ts";
import type { ObjectSink } from "../pdf/object_sink.ts";
import { dictionary, real, ref } from "../pdf/syntax.ts";
import type { FontWriter } from "./resources.ts";

const SPACE = 32;
const FIRST_CODE = SPACE;
const FLAGS = { fixedPitch: 1, serif: 2, nonsymbolic: 32, italic: 64 };

/** How each code is written inside a literal string. */
const LITERALS = Array.from({ length: 256 }, (_, code) => {
  const char = String.fromCharCode(code);
  return code > 126 ? `\\${code.toString(8)}` : "()\\".includes(char) ? `\\${char}` : char;
});

function gapSyntax(gap: number): string {
  return `)${Number.isInteger(gap) ? -gap : real(-gap, 1)}(`;
}

export class StandardFontWriter implements FontWriter {
  #lastCode = FIRST_CODE;

  constructor(private readonly font: StandardFont) {}

  show({ text, glyphs, wordSpacing, look: { size } }: TextItem): string {
    const { font } = this;
    const afterSpace = wordSpacing * 1000 / size;
    // Text that needs neither a gap nor an escape is taken over in stretches, from `start` on.
    let shown = "[(", start = 0;
    for (let at = 0, previous = 0, count = glyphs?.length ?? text.length; at < count; at++) {
      const char = glyphs ? -1 : text.charCodeAt(at), code = glyphs ? glyphs[at].id : font.codes[char];
      const gap = (glyphs ? 0 : font.kerning(previous, code)) + (previous === SPACE ? afterSpace : 0);
      const isPlain = code === char && LITERALS[code].length === 1;
      if (gap || !isPlain) {
        shown += text.slice(start, at);
        if (gap) shown += gapSyntax(gap);
        if (!isPlain) shown += LITERALS[code];
        start = isPlain ? at : at + 1;
      }
      if (code > this.#lastCode) this.#lastCode = code;
      previous = code;
    }
    return `${shown}${glyphs ? "" : text.slice(start)})]TJ`;
  }

  /** PDF 2.0 wants widths and a descriptor even for the standard fonts. */
  write(sink: ObjectSink, number: number): void {
    const { name, descriptor: metrics, widths, italic } = this.font;
    const descriptor = sink.reserve();
    sink.object(
      descriptor,
      dictionary({
        Type: "/FontDescriptor",
        FontName: `/${name}`,
        Flags: FLAGS.nonsymbolic | (italic ? FLAGS.italic : 0) |
          (name.startsWith("Times") ? FLAGS.serif : name.startsWith("Courier") ? FLAGS.fixedPitch : 0),
        FontBBox: `[${metrics.FontBBox.join(" ")}]`,
        ItalicAngle: italic ? -12 : 0,
        Ascent: metrics.Ascent,
        Descent: metrics.Descent,
        CapHeight: metrics.CapHeight,
        StemV: metrics.StemV,
      }),
    );
    sink.object(
      number,
      dictionary({
        Type: "/Font",
        Subtype: "/Type1",
        BaseFont: `/${name}`,
        Encoding: "/WinAnsiEncoding",
        FirstChar: FIRST_CODE,
        LastChar: this.#lastCode,
        Widths: `[${widths.subarray(FIRST_CODE, this.#lastCode + 1).join(" ")}]`,
        FontDescriptor: ref(descriptor),
      }),
    );
  }
}
