// A Type 1 font as text with its charstrings set apart (Adobe Type 1 Font Format, chapters 2 and 7).
import { concatBytes, dataView, latin1Bytes, latin1Text } from "../../base/bytes.ts";
import type { FontFile } from "./font_program.ts";

export interface Charstring {
  /** The PostScript between the entry before and this one. */
  before: string;
  /** A glyph's name, or a subroutine's number. */
  key: string | number;
  /** The font's own words for starting and ending an entry. */
  opener: string;
  closer: string;
  code: Uint8Array;
}

export interface Type1Font {
  clear: string;
  charstrings: Charstring[];
  after: string;
  /** How many bytes of each charstring are padding; -1 where they are not encrypted. */
  padding: number;
}

const [EEXEC_KEY, CHARSTRING_KEY] = [55665, 4330];
const SEGMENT_MARK = 0x80;
const TRAILER = `${`${"0".repeat(64)}\n`.repeat(8)}cleartomark\n`;

function cipher(bytes: Uint8Array, key: number, way: "encrypt" | "decrypt"): Uint8Array {
  return Uint8Array.from(bytes, (byte) => {
    const other = byte ^ key >> 8;
    key = ((way === "encrypt" ? other : byte) + key) * 52845 + 22719 & 0xffff;
    return other;
  });
}

function encrypted(bytes: Uint8Array, key: number, padding: number): Uint8Array {
  return padding < 0 ? bytes : cipher(concatBytes([new Uint8Array(padding), bytes]), key, "encrypt");
}

/** Some producers embed a .pfb file as it is. */
function withoutSegments(bytes: Uint8Array): Uint8Array {
  const parts: Uint8Array[] = [];
  for (let at = 0; bytes[at] === SEGMENT_MARK && bytes[at + 1] !== 3;) {
    parts.push(bytes.subarray(at + 6, at += 6 + dataView(bytes).getUint32(at + 2, true)));
  }
  return parts.length > 0 ? concatBytes(parts) : bytes;
}

export function readType1(bytes: Uint8Array): Type1Font {
  const whole = latin1Text(withoutSegments(bytes)), start = /currentfile\s+eexec[ \t\r\n]+/.exec(whole);
  if (!start) throw new RangeError("it is in no known format");
  const clear = whole.slice(0, start.index + start[0].length), rest = whole.slice(clear.length);
  const binary = /^[\da-f]{4}/i.test(rest)
    ? Uint8Array.from(rest.replace(/\s/g, "").match(/../g)!, (pair) => parseInt(pair, 16))
    : latin1Bytes(rest);
  const text = latin1Text(cipher(binary, EEXEC_KEY, "decrypt").subarray(4));
  const padding = Number(/\/lenIV\s+(-?\d)\s/.exec(text)?.[1] ?? 4);
  const entry = /(?:dup\s+(\d+)|\/([^\s/]+))\s+(\d+)\s+(RD|-\|)\s|closefile/g;
  const ending = /\s*(?:(?:noaccess|readonly)\s+)?(?:NP|ND|\|-?|put|def)/y;
  const charstrings: Charstring[] = [];
  let done = 0, found;
  while ((found = entry.exec(text))?.[4]) {
    const [, number, name, length, opener] = found, end = ending.lastIndex = entry.lastIndex + Number(length);
    const stored = latin1Bytes(text.slice(entry.lastIndex, end)), closer = ending.exec(text)?.[0];
    if (!closer) throw new RangeError("a glyph has no end");
    const code = padding < 0 ? stored : cipher(stored, CHARSTRING_KEY, "decrypt").subarray(padding);
    charstrings.push({ before: text.slice(done, found.index), key: name ?? Number(number), opener, closer, code });
    done = entry.lastIndex = end + closer.length;
  }
  return { clear, charstrings, after: `${text.slice(done, found ? entry.lastIndex : undefined)}\n`, padding };
}

export function writeType1({ clear, charstrings, after, padding }: Type1Font): FontFile {
  const entries = charstrings.map(({ before, key, opener, closer, code }) => {
    const stored = latin1Text(encrypted(code, CHARSTRING_KEY, padding));
    return `${before}${typeof key === "number" ? "dup " : "/"}${key} ${stored.length} ${opener} ${stored}${closer}`;
  });
  const parts = [
    latin1Bytes(clear),
    encrypted(latin1Bytes(entries.join("") + after), EEXEC_KEY, 4),
    latin1Bytes(TRAILER),
  ];
  return { bytes: concatBytes(parts), lengths: parts.map(({ length }) => length) };
}
