import { Failure } from "../../base/failure.ts";
import { applyPngFilters } from "../../base/png_filters.ts";
import { deflateHard } from "../../base/zlib.ts";
import {
  canDecode,
  decodeStream,
  dictOf,
  get,
  getList,
  getName,
  getNumber,
  type Literal,
  type PDFObject,
  PDFRawStream,
  put,
  streamEntries,
  textOf,
} from "../../pdf/mod.ts";

/** The stream's dictionary around other data, under other filters. */
export function encodedAs(
  { dict }: PDFRawStream,
  data: Uint8Array,
  filter?: Literal,
  parameters?: Literal,
): PDFRawStream {
  const copy = dict.clone();
  put(copy, "Filter", filter);
  put(copy, "DecodeParms", parameters);
  for (const key of ["DL", "Length"]) put(copy, key, undefined);
  return PDFRawStream.of(copy, data);
}

export function storedSize(stream: PDFRawStream): number {
  return stream.contents.length + streamEntries(stream).length;
}

/** Rows of `colors` bytes a pixel, predicted and compressed. */
export function predicted(image: PDFRawStream, data: Uint8Array, width: number, colors: number): PDFRawStream {
  const parameters = { Predictor: 15, Colors: colors, Columns: width };
  return encodedAs(image, deflateHard(applyPngFilters(data, width * colors, colors)), "FlateDecode", parameters);
}

function encodingsOf(stream: PDFRawStream): PDFRawStream[] {
  const [filters, parameters] = [getList(stream, "Filter"), getList(stream, "DecodeParms")];
  const under = (count: number, given: PDFObject[]): PDFRawStream =>
    encodedAs(stream, stream.contents, filters.slice(0, count), given);
  if (!canDecode(stream)) {
    // A picture's own codec stays; the ASCII armour around it goes.
    const outer = under(filters.length - 1, parameters);
    if (filters.length < 2 || !canDecode(outer)) return [];
    const own = parameters[filters.length - 1];
    return [encodedAs(stream, decodeStream(outer), filters.at(-1), dictOf(own))];
  }
  const data = decodeStream(stream);
  const encodings = [encodedAs(stream, data), encodedAs(stream, deflateHard(data), "FlateDecode")];
  const [width = 0, height = 0] = ["Width", "Height"].map((key) => getNumber(stream, key));
  const colors = data.length / (width * height);
  const hasBytes = getName(stream, "Subtype") === "Image" && getNumber(stream, "BitsPerComponent") === 8;
  if (hasBytes && Number.isInteger(width) && Number.isInteger(height) && width > 0 && [1, 3, 4].includes(colors)) {
    encodings.push(predicted(stream, data, width, colors));
  }
  return encodings;
}

/** The smallest stream with the same data. One that is damaged, or too large to decode, stays as it is. */
export function recompressed(stream: PDFRawStream): PDFRawStream {
  const isSetApart = get(stream, "F") || textOf(getList(stream, "Filter")[0]) === "Crypt";
  try {
    return (isSetApart ? [] : encodingsOf(stream))
      .reduce((best, other) => storedSize(other) < storedSize(best) ? other : best, stream);
  } catch (error) {
    if (error instanceof Failure) return stream;
    throw error;
  }
}
