// A CFF font as plain data (Adobe Technical Note 5176).
import { concatBytes, dataView } from "../../base/bytes.ts";
import { type Dict, integersOf, readDict, readIndex, writeDict, writeIndex } from "./cff_syntax.ts";
import { words } from "./font_program.ts";

export interface CffGlyph {
  /** Its name's string id, or its CID. */
  id: number;
  outline: Uint8Array;
  /** The index of its subfont. */
  subfont: number;
  /** In the font's own encoding. */
  code?: number;
}

export interface Subfont {
  dict: Dict;
  hints: Dict;
  subroutines: Uint8Array[];
}

export interface CffFont {
  name: Uint8Array;
  top: Dict;
  isCidKeyed: boolean;
  strings: Uint8Array[];
  subroutines: Uint8Array[];
  subfonts: Subfont[];
  glyphs: CffGlyph[];
  /** Undefined where the font has a predefined encoding. */
  furtherCodes?: { code: number; id: number }[];
}

const [CHARSET, ENCODING, CHARSTRINGS, PRIVATE, SUBRS] = [15, 16, 17, 18, 19];
const [ROS, FD_ARRAY, FD_SELECT] = [1230, 1236, 1237];
const HAS_SUPPLEMENT = 0x80;

function readCharset(data: DataView, start: number, count: number): number[] {
  if (start === 0) return [...Array(count).keys()];
  if (start <= 2) throw new RangeError("it has a predefined expert character set");
  const format = data.getUint8(start), ids = [0];
  for (let at = start + 1; ids.length < count; at += 2 + format) {
    const more = format === 0 ? 0 : format === 1 ? data.getUint8(at + 2) : data.getUint16(at + 2);
    for (let n = 0; n <= more; n++) ids.push(data.getUint16(at) + n);
  }
  return ids;
}

function readEncoding(data: DataView, start: number): { codes: number[]; further: CffFont["furtherCodes"] } {
  const format = data.getUint8(start), step = format & 1 ? 2 : 1, end = start + 2 + step * data.getUint8(start + 1);
  const codes: number[] = [];
  for (let at = start + 2; at < end; at += step) {
    for (let n = 0; n <= (step === 2 ? data.getUint8(at + 1) : 0); n++) codes.push(data.getUint8(at) + n);
  }
  const further = Array.from({ length: format & HAS_SUPPLEMENT ? data.getUint8(end) : 0 }, (_, n) => (
    { code: data.getUint8(end + 1 + 3 * n), id: data.getUint16(end + 2 + 3 * n) }
  ));
  return { codes, further };
}

function readSelection(bytes: Uint8Array, start: number, count: number): Uint8Array {
  if (bytes[start] === 0) return bytes.subarray(start + 1, start + 1 + count);
  const data = dataView(bytes), selection = new Uint8Array(count);
  for (let range = 0, at = start + 3; range < data.getUint16(start + 1); range++, at += 3) {
    selection.fill(bytes[at + 2], data.getUint16(at), data.getUint16(at + 3));
  }
  return selection;
}

function readSubfont(bytes: Uint8Array, dict: Dict): Subfont {
  const [size = 0, start = 0] = integersOf(dict, PRIVATE), hints = readDict(bytes.subarray(start, start + size));
  const [offset] = integersOf(hints, SUBRS);
  return { dict, hints, subroutines: offset ? readIndex(bytes, start + offset).items : [] };
}

export function readCff(bytes: Uint8Array): CffFont {
  const data = dataView(bytes);
  const names = readIndex(bytes, data.getUint8(2)), tops = readIndex(bytes, names.end);
  if (names.items.length !== 1 || tops.items.length !== 1) throw new RangeError("it is not one font");
  const strings = readIndex(bytes, tops.end), top = readDict(tops.items[0]), isCidKeyed = top.has(ROS);
  const offsetOf = (operator: number): number => integersOf(top, operator)[0] ?? 0;
  const outlines = readIndex(bytes, offsetOf(CHARSTRINGS)).items;
  const ids = readCharset(data, offsetOf(CHARSET), outlines.length);
  const encoding = !isCidKeyed && offsetOf(ENCODING) > 1 ? readEncoding(data, offsetOf(ENCODING)) : undefined;
  const selection = top.has(FD_SELECT) ? readSelection(bytes, offsetOf(FD_SELECT), outlines.length) : [];
  const dicts = isCidKeyed ? readIndex(bytes, offsetOf(FD_ARRAY)).items.slice(0, 256).map(readDict) : [top];
  if (outlines.length === 0 || [0, ...selection].some((index) => !dicts[index])) {
    throw new RangeError("it lacks a table");
  }
  return {
    name: names.items[0],
    top,
    isCidKeyed,
    strings: strings.items,
    subroutines: readIndex(bytes, strings.end).items,
    subfonts: dicts.map((dict) => readSubfont(bytes, dict)),
    glyphs: outlines.map((outline, n) => ({
      id: ids[n],
      outline,
      subfont: selection[n] ?? 0,
      code: encoding?.codes[n - 1],
    })),
    furtherCodes: encoding?.further,
  };
}

function writeEncoding({ glyphs, furtherCodes = [] }: CffFont): Uint8Array {
  const codes = glyphs.slice(1, glyphs.findLastIndex(({ code }) => code !== undefined) + 1).map(({ code }) => code);
  const unused = [...Array(256).keys()].find((code) => !codes.includes(code)) ?? 0;
  const further = furtherCodes.flatMap(({ code, id }) => [code, ...words([id])]);
  const main = [codes.length, ...codes.map((code) => code ?? unused)];
  return Uint8Array.from(
    further.length > 0 ? [HAS_SUPPLEMENT, ...main, furtherCodes.length, ...further] : [0, ...main],
  );
}

export function writeCff(font: CffFont): Uint8Array {
  const { glyphs, subfonts } = font;
  /** All from the top dictionary on, given where the tables after the subroutines start. */
  function write(start: number): { head: Uint8Array; tables: Uint8Array[] } {
    const tables: Uint8Array[] = [];
    const place = (table: Uint8Array): number => (tables.push(table), (start += table.length) - table.length);
    const privates = subfonts.map(({ hints, subroutines }) => {
      const pointing = (offset: number): Uint8Array => writeDict(hints, { [SUBRS]: subroutines[0] && [offset] });
      const size = pointing(0).length;
      return [size, place(concatBytes([pointing(size), writeIndex(subroutines)]))];
    });
    const offsets: Record<number, number[]> = {
      [CHARSET]: [place(concatBytes([Uint8Array.of(0), words(glyphs.slice(1).map(({ id }) => id))]))],
    };
    if (font.furtherCodes) offsets[ENCODING] = [place(writeEncoding(font))];
    if (font.isCidKeyed) {
      offsets[FD_SELECT] = [place(Uint8Array.from([0, ...glyphs.map(({ subfont }) => subfont)]))];
      offsets[FD_ARRAY] = [
        place(writeIndex(subfonts.map(({ dict }, n) => writeDict(dict, { [PRIVATE]: privates[n] })))),
      ];
    } else offsets[PRIVATE] = privates[0];
    // Last, since FreeType refuses a font that ends with an empty encoding.
    offsets[CHARSTRINGS] = [place(writeIndex(glyphs.map(({ outline }) => outline)))];
    const indexes = [[font.name], [writeDict(font.top, offsets)], font.strings, font.subroutines].map(writeIndex);
    return { head: concatBytes([Uint8Array.of(1, 0, 4, 4), ...indexes]), tables };
  }
  const { head, tables } = write(write(0).head.length);
  return concatBytes([head, ...tables]);
}
