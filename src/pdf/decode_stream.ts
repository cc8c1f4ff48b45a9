import { Failure, messageOf } from "../base/failure.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import { inflate } from "../base/zlib.ts";
import { getList, getNumber, textOf } from "./entries.ts";
import { decodePDFRawStream, type PDFObject, PDFRawStream } from "./objects.ts";
import { undoPrediction } from "./predictor.ts";
import { Damage } from "./scanner.ts";

const ABBREVIATIONS = new Map([
  ["Fl", "FlateDecode"],
  ["LZW", "LZWDecode"],
  ["A85", "ASCII85Decode"],
  ["AHx", "ASCIIHexDecode"],
  ["RL", "RunLengthDecode"],
]);
const GENERAL_FILTERS = new Set([...ABBREVIATIONS.values(), "Crypt"]);

function filtersOf(stream: PDFRawStream): string[] {
  return getList(stream, "Filter").map((filter) => textOf(filter) ?? "").map((name) => ABBREVIATIONS.get(name) ?? name);
}

/** False for the picture codecs (JPEG, JPEG 2000, JBIG2, fax), which `decodeStream` refuses. */
export function canDecode(stream: PDFRawStream): boolean {
  return filtersOf(stream).every((filter) => GENERAL_FILTERS.has(filter));
}

export function decodeStream(stream: PDFRawStream, limit: number = LIMITS.inflatedBytes): Uint8Array {
  const filters = filtersOf(stream);
  if (filters.length > LIMITS.nesting) throw new Failure(`a stream has more than ${LIMITS.nesting} filters`);
  const parameters = getList(stream, "DecodeParms");
  return filters.reduce((data, filter, index) => {
    if (!GENERAL_FILTERS.has(filter)) throw new Failure(`a stream is encoded with /${filter}, which cannot be decoded`);
    if (filter === "Crypt" || data.length === 0) return data;
    const given = parameters[index];
    const decoded = filter === "FlateDecode" ? inflate(data, limit) : decodeRare(stream, data, filter, given, limit);
    return undoPrediction(decoded, {
      predictor: getNumber(given, "Predictor") ?? 1,
      colors: getNumber(given, "Colors") ?? 1,
      bits: getNumber(given, "BitsPerComponent") ?? 8,
      columns: getNumber(given, "Columns") ?? 1,
    });
  }, stream.contents);
}

function decodeRare(
  stream: PDFRawStream,
  data: Uint8Array,
  filter: string,
  parameters: PDFObject | undefined,
  limit: number,
): Uint8Array {
  const dict = stream.dict.context.obj({ Filter: filter, DecodeParms: parameters });
  // pdf-lib's decoders have no limit of their own, so they are drawn on a step at a time.
  const step = 1 << 16;
  let length = 0;
  try {
    const decoder = decodePDFRawStream(PDFRawStream.of(dict, data));
    for (let got = step; got === step && length <= limit; length += got) got = decoder.getBytes(step).length;
    if (length <= limit) return decoder.decode();
  } catch (error) {
    throw new Damage(`a /${filter} stream cannot be decoded (${messageOf(error)})`);
  }
  throw new Failure(`a compressed stream inflates past the limit of ${mebibytes(limit)}`);
}
