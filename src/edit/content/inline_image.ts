import { Failure } from "../../base/failure.ts";
import { nameOf, type Operand } from "./operation.ts";

// ISO 32000-2, tables 91 and 92.
const KEYS = new Map(Object.entries({
  BPC: "BitsPerComponent",
  CS: "ColorSpace",
  D: "Decode",
  DP: "DecodeParms",
  F: "Filter",
  H: "Height",
  I: "Interpolate",
  IM: "ImageMask",
  L: "Length",
  W: "Width",
}));
const NAMES = new Map(Object.entries({
  G: "DeviceGray",
  RGB: "DeviceRGB",
  CMYK: "DeviceCMYK",
  I: "Indexed",
  AHx: "ASCIIHexDecode",
  A85: "ASCII85Decode",
  LZW: "LZWDecode",
  Fl: "FlateDecode",
  RL: "RunLengthDecode",
  CCF: "CCITTFaxDecode",
  DCT: "DCTDecode",
}));

function spelledOut(value: Operand): Operand {
  if (Array.isArray(value)) return value.map(spelledOut);
  const name = NAMES.get(nameOf(value) ?? "");
  return name ? { name } : value;
}

/** An inline image's dictionary in the words of an image XObject. */
export function imageEntries(abbreviated: Map<string, Operand>): Map<string, Operand> {
  return new Map([...abbreviated].map(([key, value]) => [KEYS.get(key) ?? key, spelledOut(value)]));
}

/** How many bytes from `start` are certainly data. */
function leastLength(text: string, start: number, entries: Map<string, Operand>): number {
  const number = (key: string): number => {
    const value = entries.get(key);
    return typeof value === "number" && value > 0 ? Math.floor(value) : 0;
  };
  const filter = nameOf([entries.get("Filter")].flat()[0]);
  if (filter === "ASCII85Decode") return Math.max(0, text.indexOf("~", start) - start);
  if (filter) return number("Length");
  const space = nameOf(entries.get("ColorSpace"));
  const bits = (number("BitsPerComponent") || 1) * (space === "DeviceRGB" ? 3 : space === "DeviceCMYK" ? 4 : 1);
  return Math.ceil(number("Width") * bits / 8) * number("Height");
}

/** Where the `EI` of the image stands. Data can spell `EI` by chance, so what follows must look like operators. */
export function inlineImageEnd(text: string, start: number, entries: Map<string, Operand>): number {
  const least = start + leastLength(text, start, imageEntries(entries));
  for (let at = text.indexOf("EI", least); at >= 0; at = text.indexOf("EI", at + 2)) {
    const after = text.slice(at + 2, at + 14);
    const setOff = at === least || /[\0\s>]/.test(text[at - 1]);
    if (setOff ? /^(\s[\s!-'*-~]*(\([^]*)?)?$/.test(after) : /^\s+Q(\s[\s!-~]*)?$/.test(after)) return at;
  }
  throw new Failure("an inline image in the page content has no end");
}
