import { concatBytes, latin1Text } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import type { Image } from "../model/image.ts";
import { checkPixels, exifOrientation, usableDensity, usableProfile } from "./checks.ts";

const MARKERS = { jfif: 0xe0, exif: 0xe1, profile: 0xe2, adobe: 0xee, scan: 0xda, end: 0xd9 };
/** Baseline, extended and progressive: the kinds that PDF's DCTDecode reads. */
const READABLE_FRAMES = [0xc0, 0xc1, 0xc2];
const OTHER_FRAMES = [0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf];

/** The file goes into the PDF as it is; only its headers are read. */
export function readJpeg(bytes: Uint8Array): Image {
  const segments = segmentsOf(bytes);
  const find = (marker: number, signature: string): Uint8Array[] =>
    segments.filter(([own, data]) => own === marker && latin1Text(data.subarray(0, signature.length)) === signature)
      .map(([, data]) => data.subarray(signature.length));

  const [kind, frame] = segments.find(([marker]) => [...READABLE_FRAMES, ...OTHER_FRAMES].includes(marker)) ?? [];
  if (!frame) throw new Failure("the JPEG has no frame header");
  const [bits, height, width, channels] = [frame[0], frame[1] << 8 | frame[2], frame[3] << 8 | frame[4], frame[5]];
  if (!READABLE_FRAMES.includes(kind!) || bits !== 8 || ![1, 3, 4].includes(channels)) {
    throw new Failure("PDF cannot hold this kind of JPEG (lossless, arithmetic or 12-bit)", "save it as a usual one");
  }
  checkPixels(width, height);

  const [jfif] = find(MARKERS.jfif, "JFIF\0");
  const density = jfif && [0, 1, 2.54][jfif[2]] * (jfif[3] << 8 | jfif[4]);
  const profile = concatBytes(
    find(MARKERS.profile, "ICC_PROFILE\0").sort((a, b) => a[0] - b[0]).map((part) => part.subarray(2)),
  );
  return {
    width,
    height,
    samples: { data: bytes, encoding: "jpeg", channels, bits },
    profile: usableProfile(profile, channels),
    inverted: channels === 4 && find(MARKERS.adobe, "Adobe").length > 0,
    orientation: exifOrientation(find(MARKERS.exif, "Exif\0\0")[0]),
    pixelsPerInch: usableDensity(density),
  };
}

/** The segments before the picture data, which must reach its end marker. */
function segmentsOf(bytes: Uint8Array): [marker: number, data: Uint8Array][] {
  const segments: [number, Uint8Array][] = [];
  for (let at = bytes.indexOf(0xff, 2); at >= 0; at = bytes.indexOf(0xff, at)) {
    const marker = bytes[++at];
    if (marker === 0xff) continue;
    if (marker === MARKERS.scan) {
      if (hasEnd(bytes, at)) return segments;
      break;
    }
    const end = at + 1 + (bytes[at + 1] << 8 | bytes[at + 2]);
    segments.push([marker, bytes.subarray(at + 3, end)]);
    at = end;
  }
  throw new Failure("the JPEG is cut short");
}

function hasEnd(bytes: Uint8Array, from: number): boolean {
  for (let at = bytes.length - 1; at > from; at--) if (bytes[at] === MARKERS.end && bytes[at - 1] === 0xff) return true;
  return false;
}
