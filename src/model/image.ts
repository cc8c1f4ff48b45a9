/** Compressed samples, in a form that a PDF can hold as they are. */
export interface Samples {
  data: Uint8Array;
  /** `png`: zlib data whose rows each start with a PNG filter byte. */
  encoding: "jpeg" | "png";
  channels: number;
  bits: number;
}

export interface Image {
  /** In pixels, as stored. */
  width: number;
  height: number;
  samples: Samples;
  alpha?: Samples;
  /** RGB triples; the samples are then indexes. */
  palette?: Uint8Array;
  profile?: Uint8Array;
  /** Adobe's CMYK JPEG files store each ink inverted. */
  inverted?: boolean;
  /** The EXIF orientation, 1 to 8. */
  orientation: number;
  pixelsPerInch: number;
}

/** The size in points at which the image is meant to be seen, once upright. */
export function naturalSize({ width, height, orientation, pixelsPerInch }: Image): { width: number; height: number } {
  const scale = 72 / pixelsPerInch;
  return orientation > 4
    ? { width: height * scale, height: width * scale }
    : { width: width * scale, height: height * scale };
}
