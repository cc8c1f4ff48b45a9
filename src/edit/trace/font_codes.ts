import {
  get,
  getList,
  getName,
  getNumber,
  getNumbers,
  PDFArray,
  type PDFDict,
  PDFNumber,
  type PDFObject,
  PDFRawStream,
  textOf,
} from "../../pdf/mod.ts";
import { bytesOf, nameOf } from "../content/operation.ts";
import { readContent } from "../content/resources.ts";

/** How a font's strings divide into codes. */
export interface CodeSpace {
  vertical: boolean;
  lengthAt(bytes: string, at: number): number;
}

const within = (byte: number, low: number, high: number): boolean => byte >= low && byte <= high;

/** The families of predefined CMaps (ISO 32000-2, 9.7.5.2), with the length of a code from its first two bytes. */
const PREDEFINED: [RegExp, (first: number, second: number) => number][] = [
  [/RKSJ/, (first) => within(first, 0x81, 0x9f) || within(first, 0xe0, 0xfc) ? 2 : 1],
  [/UTF16/, (first) => within(first, 0xd8, 0xdb) ? 4 : 2],
  [/UTF32/, () => 4],
  [/UTF8/, (first) => first < 0xc0 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4],
  [/GBK2K/, (first, second) => first <= 0x80 ? 1 : within(second, 0x30, 0x39) ? 4 : 2],
  [/CNS-EUC/, (first) => first <= 0x80 ? 1 : first === 0x8e ? 4 : 2],
  [/EUC|B5|GBK|UHC|Johab/, (first) => within(first, 0x81, 0xfe) ? 2 : 1],
];

function predefinedSpace(name: string): CodeSpace {
  const length = PREDEFINED.find(([family]) => family.test(name))?.[1] ?? (() => 2);
  return {
    vertical: /(^|-)V$/.test(name),
    lengthAt: (bytes, at) => length(bytes.charCodeAt(at), bytes.charCodeAt(at + 1)),
  };
}

// Adobe's CMap specification allows no more.
const MOST_RANGES = 100;

function embeddedSpace(cmap: PDFRawStream): CodeSpace {
  const ranges: [low: string, high: string][] = [];
  let base = getName(cmap, "UseCMap") ?? "";
  let vertical = getNumber(cmap, "WMode") === 1;
  for (const { operator, operands } of readContent([cmap]).operations) {
    if (operator === "usecmap") base = nameOf(operands[0]) ?? base;
    if (operator === "def" && nameOf(operands[0]) === "WMode") vertical = operands[1] === 1;
    for (let at = 0; operator === "endcodespacerange" && at < operands.length; at += 2) {
      const [low, high] = [bytesOf(operands[at]), bytesOf(operands[at + 1])];
      if (low && low.length === high?.length && low.length <= 4 && ranges.length < MOST_RANGES) {
        ranges.push([low, high]);
      }
    }
  }
  if (ranges.length === 0) return { ...predefinedSpace(base), vertical };
  ranges.sort(([a], [b]) => a.length - b.length);
  const holds = ([low, high]: [string, string], bytes: string, at: number): boolean =>
    [...low].every((least, index) => bytes[at + index] >= least && bytes[at + index] <= high[index]);
  return {
    vertical,
    lengthAt: (bytes, at) => (ranges.find((range) => holds(range, bytes, at)) ?? ranges[0])[0].length,
  };
}

export function codeSpaceOf(font: PDFDict): CodeSpace {
  if (getName(font, "Subtype") !== "Type0") return { vertical: false, lengthAt: () => 1 };
  const encoding = get(font, "Encoding");
  return encoding instanceof PDFRawStream ? embeddedSpace(encoding) : predefinedSpace(textOf(encoding) ?? "");
}

const numberOf = (object: PDFObject | undefined): number => object instanceof PDFNumber ? object.asNumber() : 0;

/** ISO 32000-2, 9.7.4.3. In /W2 each advance is followed by two more numbers. */
function cidAdvances(descendant: PDFObject | undefined, vertical: boolean): Float64Array {
  const fallback = vertical ? getNumbers(descendant, "DW2")?.[1] ?? -1000 : getNumber(descendant, "DW") ?? 1000;
  const advances = new Float64Array(1 << 16).fill(fallback);
  const stride = vertical ? 3 : 1;
  const items = getList(descendant, vertical ? "W2" : "W");
  for (let at = 0; at + 1 < items.length;) {
    const [first, next] = [numberOf(items[at]), items[at + 1]];
    if (next instanceof PDFArray) {
      for (let index = 0; index * stride < next.size(); index++) {
        advances[first + index] = numberOf(next.lookup(index * stride));
      }
    } else advances.fill(numberOf(items[at + 2]), first, numberOf(next) + 1);
    at += next instanceof PDFArray ? 2 : 2 + stride;
  }
  return advances;
}

/** The advances that the font's dictionary states. It has none for a standard font, or by code behind a CMap. */
export function statedAdvances(font: PDFDict, vertical: boolean): (code: string) => number | undefined {
  const subtype = getName(font, "Subtype");
  if (subtype === "Type0") {
    if (!getName(font, "Encoding")?.startsWith("Identity")) return () => undefined;
    const advances = cidAdvances(getList(font, "DescendantFonts")[0], vertical);
    return (code) => advances[code.charCodeAt(0) << 8 | code.charCodeAt(1)] / 1000;
  }
  const widths = getList(font, "Widths");
  const first = getNumber(font, "FirstChar") ?? 0;
  const scale = subtype === "Type3" ? getNumbers(font, "FontMatrix")?.[0] ?? 0.001 : 0.001;
  return (code) => {
    const width = widths[code.charCodeAt(0) - first];
    return width && numberOf(width) * scale;
  };
}
