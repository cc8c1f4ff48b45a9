// The few fields of a TrueType or OpenType file that are needed to list it and to describe it in a PDF.
import { dataView, latin1Bytes, latin1Text } from "../base/bytes.ts";
import type { Range } from "./face.ts";

export type ReadPart = (offset: number, length: number) => Uint8Array;

/** Reads a table when it is asked for. */
export interface Tables {
  (tag: string): DataView | undefined;
  has(tag: string): boolean;
  /** In bytes, by tag. */
  sizes: Map<string, number>;
}

export const LARGEST_TABLE = 1 << 26;
const MOST_FACES = 256;
/** In per cent, by the OS/2 table's width class. */
const WIDTHS = [100, 50, 62.5, 75, 87.5, 100, 112.5, 125, 150, 200];

export function bytesOf(table: DataView): Uint8Array {
  return new Uint8Array(table.buffer, table.byteOffset, table.byteLength);
}

export function tagAt(view: DataView, at: number): string {
  return String.fromCharCode(...[0, 1, 2, 3].map((byte) => view.getUint8(at + byte)));
}

export function tagNumber(tag: string): number {
  return latin1Bytes(tag).reduce((word, byte) => word << 8 | byte, 0);
}

export function tablesFrom(entries: [tag: string, size: number, read: () => Uint8Array][]): Tables {
  const readers = new Map(entries.map(([tag, , read]) => [tag, read]));
  const has = (tag: string): boolean => readers.has(tag);
  const sizes = new Map(entries.map(([tag, size]) => [tag, size]));
  return Object.assign((tag: string) => has(tag) ? dataView(readers.get(tag)!()) : undefined, { has, sizes });
}

/** The tables of each face in a file: one, or several in a collection. A damaged file throws a RangeError. */
export function facesIn(read: ReadPart): Tables[] {
  const isCollection = latin1Text(read(0, 4)) === "ttcf";
  const count = isCollection ? Math.min(dataView(read(8, 4)).getUint32(0), MOST_FACES) : 1;
  return Array.from({ length: count }, (_, face) => {
    const start = isCollection ? dataView(read(12 + 4 * face, 4)).getUint32(0) : 0;
    if (!["\0\x01\0\0", "OTTO", "true"].includes(latin1Text(read(start, 4)))) throw new RangeError("no font header");
    const length = dataView(read(start + 4, 2)).getUint16(0);
    const directory = dataView(read(start + 12, 16 * length));
    return tablesFrom(Array.from({ length }, (_, table) => {
      const [offset, size] = [8, 12].map((field) => directory.getUint32(16 * table + field));
      return [tagAt(directory, 16 * table), size, () => read(offset, Math.min(size, LARGEST_TABLE))];
    }));
  });
}

export function styleOf(tables: Tables): { weight: number; stretch: number; italic: boolean } {
  const [macStyle, os2] = [tables("head")!.getUint16(44), tables("OS/2")];
  return {
    weight: os2?.getUint16(4) || (macStyle & 1 ? 700 : 400),
    stretch: WIDTHS[os2?.getUint16(6) ?? 0] ?? 100,
    italic: (macStyle & 2) !== 0,
  };
}

/** A variable font's axes. */
export function axesOf(tables: Tables): Map<string, Range> {
  const fvar = tables("fvar");
  return new Map(Array.from({ length: fvar?.getUint16(8) ?? 0 }, (_, axis) => {
    const at = fvar!.getUint16(4) + axis * fvar!.getUint16(10);
    return [tagAt(fvar!, at), [fvar!.getInt32(at + 4) / 0x10000, fvar!.getInt32(at + 12) / 0x10000]];
  }));
}

/** The tags of the substitutions that the font offers. */
export function featuresOf(tables: Tables): Set<string> {
  const gsub = tables("GSUB");
  const list = gsub?.getUint16(6);
  return new Set(Array.from({ length: list ? gsub!.getUint16(list) : 0 }, (_, at) => tagAt(gsub!, list! + 2 + 6 * at)));
}

/** An entry of the `name` table, in English where there is a choice. */
export function nameOf(tables: Tables, id: number): string | undefined {
  const table = tables("name");
  let found: string | undefined;
  for (let record = 0, at = 6; table && record < table.getUint16(2); record++, at += 12) {
    const [platform, , language, nameId, length, offset] = [0, 2, 4, 6, 8, 10].map((field) =>
      table.getUint16(at + field)
    );
    if (nameId !== id || (found && language !== 0x409)) continue;
    const start = table.getUint16(4) + offset;
    found = new TextDecoder(platform === 1 ? "macintosh" : "utf-16be").decode(
      bytesOf(table).subarray(start, start + length),
    );
  }
  return found;
}

export function partsOf(file: Uint8Array): ReadPart {
  return (offset, length) => file.subarray(offset, offset + length);
}

export function tablesOf(font: Uint8Array): Tables {
  return facesIn(partsOf(font))[0];
}

/** A font file of these tables. One that only HarfBuzz will read needs no checksums. */
export function assembleFont(tables: Record<string, Uint8Array>, { checksums = true } = {}): Uint8Array {
  const tags = Object.keys(tables).sort();
  const padded = (tag: string): number => Math.ceil(tables[tag].length / 4) * 4;
  let offset = 12 + 16 * tags.length;
  const file = new Uint8Array(tags.reduce((sum, tag) => sum + padded(tag), offset));
  const words = dataView(file);
  const power = Math.floor(Math.log2(tags.length));
  [1, 0, tags.length, 16 << power, power, 16 * tags.length - (16 << power)].forEach((word, at) =>
    words.setUint16(2 * at, word)
  );
  if (tables["CFF "] || tables.CFF2) file.set(latin1Bytes("OTTO"));
  for (const [at, tag] of tags.entries()) {
    file.set(latin1Bytes(tag), 12 + 16 * at);
    file.set(tables[tag], offset);
    const checksum = checksums ? sumOfWords(words, offset, offset + padded(tag)) : 0;
    [checksum, offset, tables[tag].length].forEach((word, field) => words.setUint32(16 + 16 * at + 4 * field, word));
    offset += padded(tag);
  }
  return file;
}

function sumOfWords(view: DataView, start: number, end: number): number {
  let sum = 0;
  for (let at = start; at < end; at += 4) sum = sum + view.getInt32(at) | 0;
  return sum;
}
