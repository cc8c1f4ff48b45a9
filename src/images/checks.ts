// What the image formats have in common.
import { dataView, latin1Text } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";

/** A CSS pixel. */
const DEFAULT_PIXELS_PER_INCH = 96;
const ORIENTATION_TAG = 0x0112;
const PROFILE_SPACES: Record<number, string> = { 1: "GRAY", 3: "RGB ", 4: "CMYK" };

export function checkPixels(width: number, height: number): void {
  if (!(width > 0 && height > 0)) throw new Failure("the image has no pixels");
  if (width * height > LIMITS.imagePixels) {
    throw new Failure(
      `the image is ${width} by ${height} pixels, past the limit of ${LIMITS.imagePixels / 1e6} megapixels`,
      "scale it down first",
    );
  }
}

/** Many programs write 1 or 72 where they mean nothing at all. */
export function usableDensity(pixelsPerInch: number | undefined): number {
  return pixelsPerInch && pixelsPerInch > 73 && pixelsPerInch < 5000 ? pixelsPerInch : DEFAULT_PIXELS_PER_INCH;
}

/** An ICC profile, if it is whole and describes this many channels. */
export function usableProfile(profile: Uint8Array | undefined, channels: number): Uint8Array | undefined {
  if (!profile || profile.length < 132) return undefined;
  const header = latin1Text(profile.subarray(0, 40));
  const size = dataView(profile).getUint32(0);
  const fits = header.slice(36) === "acsp" && header.slice(16, 20) === PROFILE_SPACES[channels] &&
    size <= profile.length;
  return fits && profile[8] <= 4 && ["mntr", "prtr", "scnr", "spac"].includes(header.slice(12, 16))
    ? profile
    : undefined;
}

/** From a TIFF header and its first directory; 1 (upright) where they do not say. */
export function exifOrientation(tiff: Uint8Array | undefined): number {
  if (!tiff || tiff.length < 8) return 1;
  const view = dataView(tiff);
  const little = tiff[0] === 0x49;
  const directory = view.getUint32(4, little);
  const count = directory + 2 <= tiff.length ? view.getUint16(directory, little) : 0;
  for (let entry = 0, at = directory + 2; entry < count && at + 12 <= tiff.length; entry++, at += 12) {
    const value = view.getUint16(at + 8, little);
    if (view.getUint16(at, little) === ORIENTATION_TAG && value >= 1 && value <= 8) return value;
  }
  return 1;
}
