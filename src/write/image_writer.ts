import { toHex } from "../base/bytes.ts";
import type { Rect } from "../model/frame.ts";
import type { Image, Samples } from "../model/image.ts";
import { flateStream } from "../pdf/file_writer.ts";
import type { ObjectSink } from "../pdf/object_sink.ts";
import { dictionary, entries, ref } from "../pdf/syntax.ts";

const DEVICE_SPACES: Record<number, string> = { 1: "/DeviceGray", 3: "/DeviceRGB", 4: "/DeviceCMYK" };

/** For each EXIF orientation, the matrix that turns the unit square upright. */
const UPRIGHT = [
  [1, 0, 0, 1, 0, 0],
  [-1, 0, 0, 1, 1, 0],
  [-1, 0, 0, -1, 1, 1],
  [1, 0, 0, -1, 0, 1],
  [0, -1, -1, 0, 1, 1],
  [0, -1, 1, 0, 0, 1],
  [0, 1, 1, 0, 0, 0],
  [0, 1, -1, 0, 1, 0],
];

/** `box` is in PDF space, from the lower left. */
export function imageMatrix({ orientation }: Image, { x, y, width, height }: Rect): number[] {
  const [a, b, c, d, e, f] = UPRIGHT[orientation - 1];
  return [a * width, b * height, c * width, d * height, x + e * width, y + f * height];
}

export function writeImage(sink: ObjectSink, number: number, image: Image): void {
  const { samples, alpha, palette, inverted } = image;
  const mask = alpha && sink.reserve();
  if (alpha) sink.stream(mask!, `${sampleEntries(image, alpha)}/ColorSpace/DeviceGray`, alpha.data);
  const space = colorSpace(sink, image);
  const color = entries({
    ColorSpace: palette ? `[/Indexed ${space} ${palette.length / 3 - 1}<${toHex(palette)}>]` : space,
    Decode: inverted && "[1 0 1 0 1 0 1 0]",
    SMask: mask && ref(mask),
  });
  sink.stream(number, sampleEntries(image, samples) + color, samples.data);
}

function sampleEntries({ width, height }: Image, { encoding, channels, bits }: Samples): string {
  return entries({
    Type: "/XObject",
    Subtype: "/Image",
    Width: width,
    Height: height,
    BitsPerComponent: bits,
    Filter: encoding === "jpeg" ? "/DCTDecode" : "/FlateDecode",
    DecodeParms: encoding === "png" &&
      dictionary({ Predictor: 15, Colors: channels, BitsPerComponent: bits, Columns: width }),
  });
}

function colorSpace(sink: ObjectSink, { samples, palette, profile }: Image): string {
  const channels = palette ? 3 : samples.channels;
  if (!profile) return DEVICE_SPACES[channels];
  const number = sink.reserve();
  flateStream(sink, number, `/N ${channels}`, profile);
  return `[/ICCBased ${ref(number)}]`;
}
