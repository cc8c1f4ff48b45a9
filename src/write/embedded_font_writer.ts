import { latin1Bytes } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import type { EmbeddedFont } from "../fonts/embedded_font.ts";
import { PRIVATE_USE } from "../model/conformance.ts";
import type { Glyph } from "../model/font.ts";
import type { TextItem } from "../model/frame.ts";
import { flateStream } from "../pdf/file_writer.ts";
import type { ObjectSink } from "../pdf/object_sink.ts";
import { dictionary, real, ref, stringLiteral } from "../pdf/syntax.ts";
import type { FontWriter } from "./resources.ts";
import { toUnicode } from "./to_unicode.ts";

const MOST_CODES = 0xffff;
const SPARE_CODES = 2048;
const SYMBOLIC = 4;

/** What the content stream shows with one character code. */
interface Code {
  cid: number;
  hex: string;
  glyph: Glyph;
  width: number;
}

/**
 * In a TrueType font every pairing of a shape with its text gets a code of its own, so /ToUnicode is exact in every
 * reader. A CFF font's codes are its glyph ids, and /ActualText speaks where they are not enough.
 */
export class EmbeddedFontWriter implements FontWriter {
  #codes = new Map<string | number, Code>();
  #taken = new Set<number>();
  #byGlyph = new Map<Glyph, Code>();

  /** Where `accessible`, an icon font's characters are read as blanks. */
  constructor(private readonly font: EmbeddedFont, private readonly accessible: boolean) {}

  show({ glyphs = [], wordSpacing, look: { size, letterSpacing = 0 } }: TextItem): string {
    // `Tc` adds this after every code, though a cluster of several is spaced only once.
    const spacing = letterSpacing * 1000 / size;
    let shown = "[<";
    /** How far the pen must still move right, in thousandths. */
    let pending = 0;
    const put = (code: Code): void => {
      if (Math.abs(pending) >= 0.05) {
        shown += `>${real(-pending, 1)}<`;
        pending = 0;
      }
      shown += code.hex;
      pending -= code.width + spacing;
    };

    for (const glyph of glyphs) {
      const isIcon = this.accessible && PRIVATE_USE.test(glyph.text);
      if (isIcon) shown += ">]TJ/Span<</ActualText( )>>BDC[<";
      if (!this.font.file.isCff || (!glyph.parts && this.#codeOf(glyph).glyph.text === glyph.text)) {
        put(this.#codeOf(glyph));
      } else {
        shown += `>]TJ/Span<</ActualText${stringLiteral(isIcon ? " " : glyph.text)}>>BDC[<`;
        for (const [at, { id, x, y }] of (glyph.parts ?? [{ id: glyph.id, x: 0, y: 0 }]).entries()) {
          const code = this.#codeOf({ id, advance: 0, text: at ? "" : glyph.text });
          shown += `>]TJ ${real(y * size / 1000)} Ts[<`;
          pending += x;
          put(code);
          pending -= x;
        }
        shown += ">]TJ 0 Ts EMC[<";
      }
      if (isIcon) shown += ">]TJ EMC[<";
      pending += glyph.advance + spacing + (glyph.text === " " ? wordSpacing * 1000 / size : 0);
    }
    return `${shown}>]TJ`.replaceAll("[<>]TJ", "").replaceAll("[<>", "[");
  }

  #codeOf(glyph: Glyph): Code {
    let code = this.#byGlyph.get(glyph);
    if (code) return code;
    const { font } = this;
    const key = font.file.isCff ? glyph.id : glyph.parts ? JSON.stringify(glyph) : `${glyph.id} ${glyph.text}`;
    code = this.#codes.get(key);
    if (!code) {
      const cid = this.#freeCode(glyph, String(key));
      const width = Math.round((glyph.parts ? glyph.advance : font.advance(glyph.id)) * 10) / 10;
      code = { cid, hex: cid.toString(16).padStart(4, "0"), glyph, width };
      this.#codes.set(key, code);
    }
    this.#byGlyph.set(glyph, code);
    return code;
  }

  /**
   * The glyph's id where that is free, and otherwise a number past the font's own. Never the order of first use, which
   * would spell the opening words even after they had been redacted.
   */
  #freeCode({ id, parts }: Glyph, key: string): number {
    const { isCff, glyphCount, name } = this.font.file;
    let cid = isCff || (id > 0 && !parts && !this.#taken.has(id))
      ? id
      : Math.min(glyphCount, MOST_CODES - 4 * SPARE_CODES) + hashOf(key) % SPARE_CODES;
    while (this.#taken.has(cid)) cid++;
    if (cid > MOST_CODES) throw new Failure(`the text needs more glyphs than ${name} can hold`);
    this.#taken.add(cid);
    return cid;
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
    const { program, ids } = font.subset(codes.map((code) => code.glyph));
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
        FontFile2: !font.file.isCff && add(`/Length1 ${program.length}`, program),
        FontFile3: font.file.isCff && add("/Subtype/CIDFontType0C", program),
      }),
    );
    sink.object(
      descendant,
      dictionary({
        Type: "/Font",
        Subtype: font.file.isCff ? "/CIDFontType0" : "/CIDFontType2",
        BaseFont: name,
        CIDSystemInfo: "<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>",
        FontDescriptor: ref(descriptor),
        W: widthsOf(codes),
        CIDToGIDMap: !font.file.isCff && add("", glyphMap(codes, ids)),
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
        ToUnicode: add("", latin1Bytes(toUnicode(codes.map(({ hex, glyph }) => [hex, glyph.text])))),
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
  const hash = hashOf(codes.map(({ hex, glyph }) => hex + glyph.text).join(""));
  return String.fromCharCode(...[0, 1, 2, 3, 4, 5].map((place) => 65 + Math.floor(hash / 26 ** place) % 26));
}

/** FNV-1a. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193) >>> 0;
  return hash;
}

function glyphMap(codes: Code[], ids: number[]): Uint8Array {
  const map = new DataView(new ArrayBuffer(2 * (codes.at(-1)!.cid + 1)));
  for (const [at, { cid }] of codes.entries()) map.setUint16(2 * cid, ids[at]);
  return new Uint8Array(map.buffer);
}
