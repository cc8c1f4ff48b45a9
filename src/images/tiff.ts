import UTIF from "utif2";
import { Failure, failureAt } from "../base/failure.ts";
import { withTimeLimit } from "../host/time_limit.ts";
import type { Image } from "../model/image.ts";
import { checkPixels, usableDensity } from "./checks.ts";
import { pack, splitAlpha } from "./rows.ts";
import { type Directory, directoryAt, directoryOffsets, RESAVE, TAGS } from "./tiff_directories.ts";

/** `stretch` is the height of a pixel over its width. */
export type TiffPage = Image & { stretch: number };

const [WHITE_IS_ZERO, PALETTE, CMYK, Y_CB_CR] = [0, 3, 5, 6];
const COLOR_CHANNELS: Record<number, number> = { 0: 1, 1: 1, 2: 3, 3: 1, 5: 4, 6: 3 };
/** None, the three of CCITT, LZW, both of JPEG, both of Deflate, and PackBits. */
const COMPRESSIONS = [1, 2, 3, 4, 5, 6, 7, 8, 32946, 32773];
const JPEG = [6, 7];
const [THUMBNAIL, CENTIMETRES] = [1, 3];
/** The library's LZW decoder never ends on some damaged data. A sound page takes under a tenth of this. */
const [LEAST_SECONDS, SECONDS_A_MEGAPIXEL] = [5, 5];

function valuesOf(directory: Directory, tag: keyof typeof TAGS): number[] {
  return directory[`t${TAGS[tag]}`] ?? [];
}

/** Each behind a filter byte of 0, as in a PNG. Of 16 bits, which the library makes little-endian, the high 8 stay. */
function rowsOf(data: Uint8Array, height: number, bits: number): Uint8Array {
  const samples = bits === 16 ? data.filter((_, i) => i % 2 === 1) : data, length = samples.length / height;
  const rows = new Uint8Array(height * (length + 1));
  for (let row = 0; row < height; row++) {
    rows.set(samples.subarray(row * length, (row + 1) * length), row * (length + 1) + 1);
  }
  return rows;
}

function readPage(file: ArrayBuffer, directory: Directory): TiffPage {
  const value = (tag: keyof typeof TAGS, otherwise = 1): number => valuesOf(directory, tag)[0] ?? otherwise;
  const [width, height, bits, channels] = [value("width", 0), value("height", 0), value("bits"), value("channels")];
  const photometric = value("photometric", WHITE_IS_ZERO), compression = value("compression");
  const extra = channels - COLOR_CHANNELS[photometric];
  checkPixels(width, height);
  const unreadable = [
    !COMPRESSIONS.includes(compression) && `compression ${compression}`,
    value("tileWidth", 0) > 0 && "tiles",
    channels > 1 && value("planes") !== 1 && "colours in separate planes",
    (![1, 2, 4, 8, 16].includes(bits) || value("sampleFormat") !== 1) && "samples of this kind",
    (!(extra === 0 || (extra === 1 && bits >= 8 && photometric !== PALETTE && photometric !== CMYK)) ||
      (photometric === Y_CB_CR && !JPEG.includes(compression))) && "colours of this kind",
  ].find(Boolean);
  if (unreadable) throw new Failure(`a TIFF with ${unreadable} cannot be read`, RESAVE);
  const lengths = valuesOf(directory, "stripLengths");
  if (valuesOf(directory, "stripOffsets").some((offset, i) => offset + (lengths[i] ?? 0) > file.byteLength)) {
    throw new RangeError("cut short");
  }

  const decoded = directory as UTIF.IFD;
  withTimeLimit(LEAST_SECONDS + SECONDS_A_MEGAPIXEL * width * height / 1e6, () => UTIF.decodeImage(file, decoded));
  const data = photometric === WHITE_IS_ZERO ? decoded.data.map((byte) => ~byte) : decoded.data;
  const rows = rowsOf(data, height, bits), depth = Math.min(bits, 8), colors = valuesOf(directory, "colorMap");
  const [across, down] = [value("xResolution"), value("yResolution")], orientation = value("orientation");
  return {
    width,
    height,
    ...extra ? splitAlpha(rows, width, height, channels, depth) : { samples: pack(rows, channels, depth) },
    // The map has all the reds, then the greens, then the blues.
    palette: photometric === PALETTE
      ? Uint8Array.from(colors, (_, i) => colors[i % 3 * colors.length / 3 + Math.floor(i / 3)] >> 8)
      : undefined,
    orientation: orientation >= 1 && orientation <= 8 ? orientation : 1,
    pixelsPerInch: usableDensity(across * (value("resolutionUnit") === CENTIMETRES ? 2.54 : 1)),
    stretch: across / down > 0.2 && across / down < 5 ? across / down : 1,
  };
}

function naming<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    // The library throws strings and whatever reading past an end does.
    throw failureAt(
      place,
      error instanceof Failure ? error : new Failure("the TIFF is damaged or cut short", "get a fresh copy"),
    );
  }
}

/** Its pages, each decoded when it is reached. */
export function* readTiff(bytes: Uint8Array, name: string): Generator<TiffPage> {
  const file = new Uint8Array(bytes).buffer;
  let pages = 0;
  for (const offset of naming(name, () => directoryOffsets(bytes))) {
    const place = `${name}, page ${pages + 1}`, directory = naming(place, () => directoryAt(bytes, offset));
    if (valuesOf(directory, "subfileType")[0] & THUMBNAIL) continue;
    pages++;
    yield naming(place, () => readPage(file, directory));
  }
  if (pages === 0) throw new Failure(`${name}: the TIFF has no pages`);
}
