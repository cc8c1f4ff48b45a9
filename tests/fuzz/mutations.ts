// Damage that knows a format's shape, and so gets past the first check that a parser makes.
import { Buffer } from "node:buffer";
import { brotliCompressSync, brotliDecompressSync, constants, crc32 } from "node:zlib";
import { der } from "../../src/sign/asn1.ts";
import { bytesOf, textOf } from "../support/revisions.ts";
import { seeded } from "../support/seeded.ts";

const NUMBER = /(?<![\w#%.])-?\d+(\.\d+)?/g;
const ODD_NUMBERS = ["0", "-1", "1", "0.5", "0.0000001", "255", "65536", "-99999", "4294967296", "9".repeat(30)]
  .concat("9".repeat(400), `0.${"0".repeat(320)}1`);
const TOKEN = /[\w#%.-]+|"[^"\n]*"|\S/g;
const ODD_TOKENS = ["", "none", "auto", "constructor", "__proto__", "1e999", "\\", "\0", "\ud800", ..."()[]{}<>/,;\"'"];
const PDF_VALUE = /\d+ 0 R|\[[^[\]]*\]|\([^()]*\)|<<[^<>]*>>|<\w*>|\/\w+|\b\d+\b(?! 0 R| R)/g;
const ODD_VALUES = [
  "null",
  "true",
  "[]",
  "[[]]",
  "[0 0 0 0]",
  "[null]",
  "<<>>",
  "()",
  "<FEFFD8>",
  "/X",
  "/constructor",
];

/** Changes one match of the pattern. `change` is given it, and all the matches. */
function atOne(text, pattern, random, change) {
  const found = [...text.matchAll(pattern)];
  if (found.length === 0) return text;
  const { 0: old, index } = random.pick(found);
  return text.slice(0, index) + change(old, found.map(([each]) => each)) + text.slice(index + old.length);
}

/** Seed 0 leaves a sample whole where it can, which shows that it is the damage that gets one refused. */
export function damageBy(seed) {
  return { ...seeded(seed), isGentle: seed === 0 };
}

export function severalTimes(value, random, change) {
  if (random.isGentle) return value;
  for (let count = random.pick([1, 1, 2, 3, 5]); count > 0; count--) value = change(value, random);
  return value;
}

export function withOddNumber(text, random) {
  return atOne(text, NUMBER, random, () => random.pick(ODD_NUMBERS));
}

export function withOddToken(text, random) {
  return random.pick([
    () => withOddNumber(text, random),
    () => withOddNumber(text, random),
    () => atOne(text, TOKEN, random, () => random.pick(ODD_TOKENS)),
    () => atOne(text, TOKEN, random, (_, all) => random.pick(all)),
    () => atOne(text, /\w*[([{]|<\w+>|\w+ /g, random, (old) => old.repeat(random.pick([2, 3, 3, 5000]))),
  ])();
}

/** Stays well formed, as a rule. */
export function withOddMarkup(text, random) {
  return random.pick([
    () => withOddNumber(text, random),
    () => atOne(text, /(?<==")[^"]*(?="[\s/>])/g, random, (old) => withOddToken(old, random).replace(/[<"]/g, "")),
    () => atOne(text, /(?<==")[^"]*(?="[\s/>])/g, random, (_, all) => random.pick(all)),
    () => atOne(text, / [\w:-]+="[^"]*"/g, random, (_, all) => random.pick(["", random.pick(all)])),
    () => atOne(text, /#\w\b/g, random, (_, all) => random.pick(all)),
    () => atOne(text, /<([\w:]+)[^<>]*(\/>|>[^<]*<\/\1>)/g, random, (_, all) => random.pick(["", random.pick(all)])),
    () => atOne(text, /(?<=>)[^<]+/g, random, (old) => withOddToken(old, random)),
  ])();
}

/** Of a PDF object or a content stream. `numbers` are the objects that it may be made to refer to. */
export function withOddValue(syntax, random, numbers = [1]) {
  return random.pick([
    () => withOddNumber(syntax, random),
    () => atOne(syntax, PDF_VALUE, random, () => ` ${random.pick(ODD_VALUES)} `),
    () => atOne(syntax, PDF_VALUE, random, (_, all) => ` ${random.pick(all)} `),
    () => atOne(syntax, /\d+ 0 R|\[[^[\]]*\]/g, random, () => ` ${random.pick(numbers)} 0 R `),
  ])();
}

/** Lengths, counts and offsets are mostly near the start of a file, and break at their extremes. */
export function withOddBytes(bytes, random) {
  if (bytes.length === 0) return bytes;
  if (random.int(0, 3) === 0) return random.mutate(bytes);
  const copy = Uint8Array.from(bytes), at = Math.floor(random.next() ** 2 * bytes.length);
  return copy.fill(random.pick([0, 0, 1, 2, 0x7f, 0x80, 0xff, 0xff, random.int(0, 255)]), at, at + random.int(1, 4));
}

/** Without this, nearly every change to a PNG would stop at its checksum. */
export function withChecksums(png) {
  const view = new DataView(png.buffer, png.byteOffset, png.length);
  for (let at = 8, end; at + 12 <= png.length && (end = at + 8 + view.getUint32(at)) + 4 <= png.length; at = end + 4) {
    view.setUint32(end, crc32(png.subarray(at + 4, end)));
  }
  return png;
}

/** Damages the tables within a WOFF2 file. */
export function withOddTables(woff2, random) {
  const view = new DataView(woff2.buffer, woff2.byteOffset);
  let start = 48;
  const skipNumber = () => {
    while (woff2[start++] & 0x80);
  };
  for (let tables = view.getUint16(12); tables > 0; tables--) {
    const flags = woff2[start], isOutlines = [10, 11].includes(flags & 0x3f);
    start += (flags & 0x3f) === 0x3f ? 5 : 1;
    skipNumber();
    if (flags >> 6 !== (isOutlines ? 3 : 0)) skipNumber();
  }
  const tables = brotliDecompressSync(woff2.subarray(start, start + view.getUint32(20)));
  for (let count = random.int(1, 8); count > 0; count--) {
    tables[Math.floor(random.next() ** 2 * tables.length)] = random.int(0, 255);
  }
  const packed = brotliCompressSync(tables, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } });
  const file = Buffer.concat([woff2.subarray(0, start), packed]);
  file.writeUInt32BE(file.length, 8);
  file.writeUInt32BE(packed.length, 20);
  return file;
}

/** Undefined unless the bytes are a row of DER values. */
function derNodes(bytes) {
  const nodes = [];
  for (let at = 0; at < bytes.length;) {
    const tag = bytes[at], long = bytes[at + 1] > 0x7f ? bytes[at + 1] - 0x80 : 0, start = at + 2 + long;
    at = start + (long ? bytes.subarray(at + 2, start).reduce((sum, byte) => sum * 256 + byte, 0) : bytes[at + 1]);
    if (!(at <= bytes.length)) return undefined;
    const content = bytes.subarray(start, at);
    nodes.push({ tag, content, children: tag & 0x20 || tag === 4 ? derNodes(content) : undefined });
  }
  return nodes;
}

/** Drops, repeats, empties, swaps or garbles one value, and keeps the lengths around it true. */
export function withOddNode(bytes, random) {
  const placesIn = (nodes = []) => nodes.flatMap((node, at) => [[nodes, at], ...placesIn(node.children)]);
  const write = ({ tag, content, children }) => der(tag, ...children?.map(write) ?? [content]);
  const [root] = derNodes(bytes), places = placesIn(root.children);
  if (places.length === 0) return bytes;
  const [[nodes, at], [others, other]] = [random.pick(places), random.pick(places)], { tag, content } = nodes[at];
  const copy = { tag: others[other].tag, content: others[other].content };
  const garbled = { tag, content: withOddBytes(content, random) };
  const changes = [[], [nodes[at], nodes[at]], [{ tag, content: [] }], [copy], [{ tag: copy.tag, content }], [garbled]];
  nodes.splice(at, 1, ...random.pick(changes));
  return write(root);
}

/** Of objects by number, each `{ syntax, data }` with a stream's entries and data, or `{ syntax }`. */
export function withOddObject(objects, random) {
  const numbers = Object.keys(objects), number = random.pick(numbers), { syntax, data } = objects[number];
  const inData = (text) =>
    /[^\s -~]/.test(text)
      ? textOf(withOddBytes(bytesOf(text), random))
      : random.pick([withOddValue, withOddToken])(text, random);
  const changed = data !== undefined && random.int(0, 1)
    ? { syntax, data: inData(data) }
    : { syntax: withOddValue(syntax, random, [number, random.pick(numbers)]), data };
  return { ...objects, [number]: changed };
}
