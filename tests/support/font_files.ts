// Font files for tests: a published variable WOFF2 family, and other wrappings of the bundled fonts.
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { ROOT } from "./program.ts";
import { bytesOf, textOf } from "./revisions.ts";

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

function encrypted(text, key) {
  return textOf([...bytesOf(`salt${text}`)].map((byte) => {
    const cipher = byte ^ key >> 8;
    key = ((cipher + key) * 52845 + 22719) % 65536;
    return cipher;
  }));
}

/** Has these letters and those of "a cold café". Each glyph is a triangle of its own size, drawn by a subroutine of its own. */
export function type1(letters) {
  const numbers = (...values) => values.map((value) => String.fromCharCode(139 + value)).join("");
  const entry = (key, code, end) => `${key} ${code.length + 4} RD ${encrypted(code, 4330)} ${end}\n`;
  const names = [...letters, ..."acoldfe", "acute"], start = `${numbers(0, 100)}\x0d`;
  const triangles = names.map((_, n) => `${numbers(0, 0)}\x15${numbers(100)}\x06${numbers(30 + 5 * n)}\x07\x09\x0b`);
  const hidden = [
    "dup /Private 8 dict dup begin /RD {string currentfile exch readstring pop} executeonly def\n",
    `/ND {noaccess def} executeonly def /NP {noaccess put} executeonly def /BlueValues [] def /Subrs 20 array\n`,
    ...triangles.map((code, n) => entry(`dup ${n + 5}`, code, "NP")),
    "ND 2 index /CharStrings 20 dict dup begin\n",
    ...names.map((name, n) => entry(`/${name}`, `${start}${numbers(n + 5)}\x0a\x0e`, "ND")),
    entry("/eacute", `${start}${numbers(0, 0, 100, 101)}\xf7\x56\x0c\x06`, "ND"),
    ...["/space", "/.notdef"].map((name) => entry(name, `${start}\x0e`, "ND")),
    "end end readonly put noaccess put dup /FontName get exch definefont pop mark currentfile closefile\n",
  ];
  return "%!PS-AdobeFont-1.0: Sample\n9 dict begin /FontName /Sample def /FontType 1 def /PaintType 0 def\n" +
    "/FontMatrix [0.004 0 0 0.004 0 0] def /FontBBox {0 0 200 200} def /Encoding StandardEncoding def\n" +
    `currentdict end currentfile eexec\n${encrypted(hidden.join(""), 55665)}`;
}
