import { concatBytes, dataView, latin1Text } from "../../base/bytes.ts";

const [MARKER, START_OF_SCAN, END_OF_IMAGE, COMMENT] = [0xff, 0xda, 0xd9, 0xfe];
/** Of the application segments, JFIF, the ICC profile and Adobe's colour transform bear on the picture. */
const NEEDED = new Set([0xe0, 0xe2, 0xee]);

/** A JPEG without its EXIF, XMP, captions and comments: they hold text, and a small copy of the picture. */
export function withoutJpegMetadata(jpeg: Uint8Array): Uint8Array {
  const kept = [jpeg.subarray(0, 2)];
  let at = 2;
  let dropped = false;
  while (
    jpeg[at] === MARKER && at + 4 <= jpeg.length && ![START_OF_SCAN, END_OF_IMAGE, MARKER].includes(jpeg[at + 1])
  ) {
    const kind = jpeg[at + 1];
    const end = at + 2 + (jpeg[at + 2] << 8 | jpeg[at + 3]);
    if (kind === COMMENT || (kind >> 4 === 0xe && !NEEDED.has(kind))) dropped = true;
    else kept.push(jpeg.subarray(at, end));
    at = end;
  }
  return dropped ? concatBytes([...kept, jpeg.subarray(at)]) : jpeg;
}

/** A JPEG 2000 file without its XML and UUID boxes (ISO 15444-1, I.7). */
export function withoutJpxMetadata(jpx: Uint8Array): Uint8Array {
  const view = dataView(jpx);
  const typeAt = (at: number): string => latin1Text(jpx.subarray(at + 4, at + 8));
  if (typeAt(0) !== "jP  ") return jpx;
  const kept = [];
  let at = 0;
  for (; at + 8 <= jpx.length && view.getUint32(at) >= 8; at += view.getUint32(at)) {
    if (!["xml ", "uuid"].includes(typeAt(at))) kept.push(jpx.subarray(at, at + view.getUint32(at)));
  }
  return concatBytes([...kept, jpx.subarray(at)]);
}
