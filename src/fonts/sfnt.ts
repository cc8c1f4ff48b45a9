// The few fields of a TrueType or OpenType file that are needed to list it and to describe it in a PDF.
import { dataView, latin1Bytes, latin1Text } from "../base/bytes.ts";

export type ReadPart = (offset: number, length: number) => Uint8Array;
export type Tables = (tag: string) => DataView | undefined;

const LARGEST_TABLE = 1 << 26;
const MOST_FACES = 256;

export function bytesOf(table: DataView): Uint8Array {
  return new Uint8Array(table.buffer, table.byteOffset, table.byteLength);
}

/** The tables of each face in a file: one, or several in a collection. A damaged file throws a RangeError. */
export function facesIn(read: ReadPart): Tables[] {
  const isCollection = latin1Text(read(0, 4)) === "ttcf";
  const count = isCollection ? Math.min(dataView(read(8, 4)).getUint32(0), MOST_FACES) : 1;
  return Array.from({ length: count }, (_, face) => {
    const start = isCollection ? dataView(read(12 + 4 * face, 4)).getUint32(0) : 0;
    if (!["\0\x01\0\0", "OTTO", "true"].includes(latin1Text(read(start, 4)))) throw new RangeError("no font header");
    const directory = read(start + 12, 16 * dataView(read(start + 4, 2)).getUint16(0)).slice();
    return (tag) => {
      for (let at = 0; at < directory.length; at += 16) {
        if (latin1Text(directory.subarray(at, at + 4)) !== tag) continue;
        return dataView(
          read(dataView(directory).getUint32(at + 8), Math.min(dataView(directory).getUint32(at + 12), LARGEST_TABLE)),
        );
      }
    };
  });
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

export function tablesOf(font: Uint8Array, index = 0): Tables {
  return facesIn((offset, length) => font.subarray(offset, offset + length))[index];
}

/** A TrueType file of these tables. */
export function assembleFont(tables: Record<string, Uint8Array>): Uint8Array {
  const tags = Object.keys(tables).sort();
  const padded = (tag: string): number => Math.ceil(tables[tag].length / 4) * 4;
  let offset = 12 + 16 * tags.length;
  const file = new Uint8Array(tags.reduce((sum, tag) => sum + padded(tag), offset));
  const words = dataView(file);
  const power = Math.floor(Math.log2(tags.length));
  [1, 0, tags.length, 16 << power, power, 16 * tags.length - (16 << power)].forEach((word, at) =>
    words.setUint16(2 * at, word)
  );
  for (const [at, tag] of tags.entries()) {
    file.set(latin1Bytes(tag), 12 + 16 * at);
    file.set(tables[tag], offset);
    let checksum = 0;
    for (let word = offset; word < offset + padded(tag); word += 4) checksum = (checksum + words.getUint32(word)) >>> 0;
    [checksum, offset, tables[tag].length].forEach((word, field) => words.setUint32(16 + 16 * at + 4 * field, word));
    offset += padded(tag);
  }
  return file;
}
