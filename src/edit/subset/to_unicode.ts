import { latin1Bytes, toHex } from "../../base/bytes.ts";
import { get, type PdfFile, type PDFRawStream } from "../../pdf/mod.ts";
import { bytesOf, type Operand } from "../content/operation.ts";
import { readContent } from "../content/resources.ts";

const ENTRIES_PER_SECTION = 100;

export function numberOf(code = ""): number {
  return [...code].reduce((value, byte) => value * 256 + byte.charCodeAt(0), 0);
}

function hex(bytes = ""): string {
  return `<${toHex(latin1Bytes(bytes))}>`;
}

function groupsOf<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, n) => items.slice(n * size, (n + 1) * size));
}

function sections(kind: string, entries: readonly string[]): string[] {
  return groupsOf(entries, ENTRIES_PER_SECTION).flatMap((own) => [`${own.length} begin${kind}`, ...own, `end${kind}`]);
}

function textAt(target: Operand | undefined, offset: number): string | undefined {
  if (Array.isArray(target)) return bytesOf(target[offset]);
  const first = bytesOf(target);
  if (!first || offset === 0) return first;
  const last = numberOf(first.slice(-2)) + offset;
  return first.slice(0, -2) + String.fromCharCode(last >> 8 & 0xff, last & 0xff);
}

/** A /ToUnicode map of these codes alone (ISO 32000-2, 9.10.3). One that rests on another map is given back as it is. */
export function toUnicodeOf(file: PdfFile, map: PDFRawStream, codes: readonly string[]): PDFRawStream {
  const { operations } = readContent([map]);
  if (get(map, "UseCMap") || operations.some(({ operator }) => operator === "usecmap")) return map;
  const entries = (kind: string, size: number): Operand[][] =>
    operations.filter(({ operator }) => operator === `end${kind}`).flatMap(({ operands }) => groupsOf(operands, size));
  const single = new Map(entries("bfchar", 2).map(([code, text]) => [numberOf(bytesOf(code)), text]));
  const ranges = entries("bfrange", 3).map(([first, last, text]) => (
    { first: numberOf(bytesOf(first)), last: numberOf(bytesOf(last)), text }
  ));
  const lines = codes.toSorted().flatMap((code) => {
    const number = numberOf(code), range = ranges.findLast(({ first, last }) => first <= number && number <= last);
    const text = bytesOf(single.get(number)) ?? (range && textAt(range.text, number - range.first));
    return text === undefined ? [] : `${hex(code)} ${hex(text)}`;
  });
  const lengths = new Set(codes.map(({ length }) => length)), [length = 1] = lengths;
  const spaces = lengths.size > 1
    ? entries("codespacerange", 2).map((ends) => ends.map((end) => hex(bytesOf(end))).join(" "))
    : [`${hex("\0".repeat(length))} ${hex("\xff".repeat(length))}`];
  const text = [
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
    "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
    "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
    ...sections("codespacerange", spaces),
    ...sections("bfchar", lines),
    "endcmap CMapName currentdict /CMap defineresource pop end end\n",
  ];
  return file.makeStream({}, latin1Bytes(text.join("\n")));
}
