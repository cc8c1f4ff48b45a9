// A TIFF's directories. UTIF's own reader trusts every count and offset, and follows Exif and makers' notes into loops.
import { dataView } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";

/** TIFF 6.0, section 8. */
export const TAGS = {
  subfileType: 254,
  width: 256,
  height: 257,
  bits: 258,
  compression: 259,
  photometric: 262,
  stripOffsets: 273,
  orientation: 274,
  channels: 277,
  stripLengths: 279,
  xResolution: 282,
  yResolution: 283,
  planes: 284,
  resolutionUnit: 296,
  colorMap: 320,
  tileWidth: 322,
  sampleFormat: 339,
};
/** What only the decoders need: fill order, rows a strip, fax options, the predictor, and both kinds of JPEG's tables. */
const OF_DECODERS = [266, 278, 292, 317, 347, 513, 514, 515, 519, 520, 521, 530];
const WANTED = new Set([...Object.values(TAGS), ...OF_DECODERS]);
/** The bytes of a value, by its type. Signed integers are read as unsigned, since none of these tags may be negative. */
const SIZES: Record<number, number> = { 1: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8 };
const [ENTRY, BIG_TIFF] = [12, 43];

export const RESAVE = "save it as a PNG, a PDF or a plainer TIFF";

/** The values of each tag, under `t` and its number, as UTIF takes them. */
export type Directory = Record<string, number[]>;

/** Where each directory starts. Damage throws a RangeError, here and in `directoryAt`. */
export function directoryOffsets(bytes: Uint8Array): number[] {
  const view = dataView(bytes), little = bytes[0] === 0x49, offsets = new Set<number>();
  if (view.getUint16(2, little) === BIG_TIFF) throw new Failure("BigTIFF cannot be read", RESAVE);
  for (let at = view.getUint32(4, little); at !== 0;) {
    const type = view.getUint16(at + 4, little);
    if (type < 1 || type > 13) throw new RangeError("no directory");
    if (offsets.has(at) || offsets.size === LIMITS.pages) {
      throw new Failure(`the TIFF has a loop, or is past the limit of ${LIMITS.pages} pages`);
    }
    offsets.add(at);
    at = view.getUint32(at + 2 + ENTRY * view.getUint16(at, little), little);
  }
  return [...offsets];
}

export function directoryAt(bytes: Uint8Array, offset: number): Directory {
  const view = dataView(bytes), little = bytes[0] === 0x49, directory: Directory = {};
  const [short, long] = [(at: number) => view.getUint16(at, little), (at: number) => view.getUint32(at, little)];
  const valueAt = (at: number, size: number): number =>
    size === 1 ? bytes[at] : size === 2 ? short(at) : size === 4 ? long(at) : long(at) / long(at + 4);
  for (let left = short(offset), at = offset + 2; left > 0; left--, at += ENTRY) {
    const [tag, size, length] = [short(at), SIZES[short(at + 2)], long(at + 4)];
    if (!WANTED.has(tag) || !size || length === 0 || `t${tag}` in directory) continue;
    const start = size * length > 4 ? long(at + 8) : at + 8;
    if (start + size * length > bytes.length) throw new RangeError("cut short");
    directory[`t${tag}`] = Array.from({ length }, (_, n) => valueAt(start + n * size, size));
  }
  return directory;
}
