import { latin1Bytes } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import type { EmbeddedFont } from "../fonts/embedded_font.ts";
import type { Glyph } from "../model/font.ts";
import type { TextItem } from "../model/frame.ts";
import { flateStream } from "../pdf/file_writer.ts";
import type { ObjectSink } from "../pdf/object_sink.ts";
import { dictionary, real, ref, stringLiteral, utf16Hex } from "../pdf/syntax.ts";
import type { FontWriter } from "./resources.ts";

/** What a glyph that stands for no character of its own maps to; the standards want some value, and forbid U+0000. */
const NO_TEXT = "\u200b";
const MOST_CODES = 0xffff;
const SYMBOLIC = 4;

/** A glyph as the content stream names it. */
interface Code {
  cid: number;
  hex: string;
  glyph: number;
  width: number;
  text: string;
}

/**
 * In a TrueType font each pairing of a glyph with its text gets a code of its own, so that /ToUnicode is exact. A CFF
 * font's codes are its glyph ids, and /ActualText says where one glyph stands for a second text.
 */
export class EmbeddedFontWriter implements FontWriter {
  #codes = new Map<string | number, Code>();
  #byGlyph = new Map<Glyph, Code>();

  constructor(private readonly font: EmbeddedFont) {}

  show({ glyphs = [], wordSpacing, style }: TextItem): string {
    let shown = "[<";
    /** How far the pen must still move right, in thousandths. */
    let pending = 0;
    let rise = 0;
    let clusterEnd = -1;
    const between = (operators: string): string => `>]TJ ${operators}[<`;

    for (const [at, glyph] of glyphs.entries()) {
      const code = this.#codeOf(glyph);
      const actual = glyph.cluster ??
        (at > clusterEnd && code.text !== glyph.text ? { glyphs: 1, text: glyph.text } : undefined);
      if (actual) {
        shown += between(`/Span<</ActualText${stringLiteral(actual.text)}>>BDC`);
        clusterEnd = at + actual.glyphs - 1;
      }
      if (glyph.dy !== rise) shown += between(`${real((rise = glyph.dy) * style.size / 1000)} Ts`);
      pending += glyph.dx;
      if (Math.abs(pending) >= 0.05) {
        shown += `>${real(-pending, 1)}<`;
        pending = 0;
      }
      shown += code.hex;
      pending += glyph.advance - code.width - glyph.dx + (glyph.text === " " ? wordSpacing * 1000 / style.size : 0);
      if (at === clusterEnd) shown += between("EMC");
    }
    return `${shown}>]TJ${rise ? " 0 Ts" : ""}`.replaceAll("[<>]TJ", "").replaceAll("[<>", "[");
  }

  #codeOf(glyph: Glyph): Code {
    let code = this.#byGlyph.get(glyph);
    if (code) return code;
    const { id, text } = glyph;
    const key = this.font.isCff ? id : `${id} ${text}`;
    code = this.#codes.get(key);
    if (!code) {
      const cid = this.font.isCff ? id : this.#codes.size + 1;
      if (cid > MOST_CODES) throw new Failure(`the document uses more than ${MOST_CODES} glyphs of ${this.font.name}`);
      const width = Math.round(this.font.advance(id) * 10) / 10;
      code = { cid, hex: cid.toString(16).padStart(4, "0"), glyph: id, width, text };
      this.#codes.set(key, code);
    }
    this.#byGlyph.set(glyph, code);
    return code;
  }

  write(sink: ObjectSink, number: number): void {
    const { font } = this;
    const codes = [...this.#codes.values()].sort((a, b) => a.cid - b.cid);
    const name = `/${subsetTag(codes)}+${font.name}`;
    const add = (entries: string, data: Uint8Array): string => {
      const stream = sink.reserve();
      flateStream(sink, stream, entries, data);
      return ref(stream);
    };
    const program = font.program(codes.map((code) => code.glyph));
    const { box, ascent, descent, capHeight } = font.description;
    const [descendant, descriptor] = [sink.reserve(), sink.reserve()];
    sink.object(
      descriptor,
      dictionary({
        Type: "/FontDescriptor",
        FontName: name,
        Flags: SYMBOLIC,
        FontBBox: `[${box.join(" ")}]`,
        ItalicAngle: font.italic ? -12 : 0,
        Ascent: ascent,
        Descent: descent,
        CapHeight: capHeight,
        StemV: font.bold ? 140 : 84,
        FontWeight: font.bold ? 700 : 400,
        FontFile2: !font.isCff && add(`/Length1 ${program.length}`, program),
        FontFile3: font.isCff && add("/Subtype/CIDFontType0C", program),
      }),
    );
    sink.object(
      descendant,
      dictionary({
        Type: "/Font",
        Subtype: font.isCff ? "/CIDFontType0" : "/CIDFontType2",
        BaseFont: name,
        CIDSystemInfo: "<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>",
        FontDescriptor: ref(descriptor),
        W: widthsOf(codes),
        CIDToGIDMap: !font.isCff &&
          add("", Uint8Array.from([0, 0, ...codes.flatMap(({ glyph }) => [glyph >> 8, glyph & 0xff])])),
      }),
    );
    sink.object(
      number,
      dictionary({
        Type: "/Font",
        Subtype: "/Type0",
        BaseFont: name,
        Encoding: "/Identity-H",
        DescendantFonts: `[${ref(descendant)}]`,
        ToUnicode: add("", latin1Bytes(toUnicode(codes))),
      }),
    );
  }
}

function widthsOf(codes: Code[]): string {
  const runs = codes.map(({ cid, width }, at) =>
    codes[at - 1]?.cid === cid - 1 ? ` ${width}` : `${at ? "]" : ""}${cid}[${width}`
  );
  return `[${runs.join("")}]]`;
}

/** Six capitals that differ between subsets (ISO 32000-2, 9.9.2), and are the same for the same one. */
function subsetTag(codes: Code[]): string {
  const hash = codes.reduce((sum, { glyph }) => Math.imul(sum ^ glyph, 0x01000193) >>> 0, 0x811c9dc5);
  return String.fromCharCode(...[0, 1, 2, 3, 4, 5].map((place) => 65 + Math.floor(hash / 26 ** place) % 26));
}

function toUnicode(codes: Code[]): string {
  const lines = codes.map(({ hex, text }) =>
    `<${hex}> <${utf16Hex(text.replace(/[\0\ufeff\ufffe]/g, NO_TEXT) || NO_TEXT)}>`
  );
  const sections: string[] = [];
  // A section holds at most 100 mappings.
  for (let at = 0; at < lines.length; at += 100) {
    const some = lines.slice(at, at + 100);
    sections.push(`${some.length} beginbfchar`, ...some, "endbfchar");
  }
  return [
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
    "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
    "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
    "1 begincodespacerange <0000> <ffff> endcodespacerange",
    ...sections,
    "endcmap CMapName currentdict /CMap defineresource pop end end",
  ].join("\n");
}
