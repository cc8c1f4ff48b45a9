// Font files for tests: a published variable WOFF2 family, and other wrappings of the bundled fonts.
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { ROOT } from "./program.ts";

const INTER = join(ROOT, "node_modules/@fontsource-variable/inter");

export const bundled = (name) => Buffer.from(Deno.readFileSync(join(ROOT, "assets/fonts", `${name}.ttf`)));

/** Inter's own sheet, which has a rule for each range of Unicode, and the files of two of those rules. */
export function interFiles() {
  const names = ["index.css", "files/inter-latin-wght-normal.woff2", "files/inter-cyrillic-wght-normal.woff2"];
  return Object.fromEntries(names.map((name) => [name, Deno.readFileSync(join(INTER, name))]));
}

function words(...values) {
  const bytes = Buffer.alloc(4 * values.length);
  values.forEach((value, at) => bytes.writeUInt32BE(value, 4 * at));
  return bytes;
}

function tablesIn(font) {
  return Array.from(
    { length: font.readUInt16BE(4) },
    (_, table) => [0, 4, 8, 12].map((field) => font.readUInt32BE(12 + 16 * table + field)),
  );
}

export function asWoff(font) {
  const tables = tablesIn(font);
  const bodies = tables.map(([, , offset, size]) => {
    const plain = font.subarray(offset, offset + size), packed = deflateSync(plain);
    return packed.length < size ? packed : plain;
  });
  let end = 44 + 20 * tables.length;
  const directory = tables.map(([tag, sum, , size], at) =>
    words(tag, (end += bodies[at].length) - bodies[at].length, bodies[at].length, size, sum)
  );
  const header = [Buffer.from("wOFF"), words(0x10000, end, tables.length << 16, font.length), Buffer.alloc(24)];
  return Buffer.concat([...header, ...directory, ...bodies]);
}

/** A collection of these fonts. `padding` bytes more count as a part of the first one's outlines. */
export function asCollection(fonts, padding) {
  let start = 12 + 4 * fonts.length;
  const starts = fonts.map(({ length }) => (start += length) - length);
  const moved = fonts.map((font, face) => {
    const copy = Buffer.from(font);
    for (const [table, [, , offset, size]] of tablesIn(font).entries()) {
      const grows = face === 0 && font.toString("latin1", 12 + 16 * table, 16 + 16 * table) === "glyf";
      copy.set(words(offset + starts[face], size + (grows ? padding : 0)), 20 + 16 * table);
    }
    return copy;
  });
  return Buffer.concat([Buffer.from("ttcf"), words(0x10000, fonts.length, ...starts), ...moved, Buffer.alloc(padding)]);
}
