import { latin1Text } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { bitmapPicture, type Picture } from "../model/picture.ts";
import type { SvgOptions } from "../vector/mod.ts";
import { isBitmap, readImage } from "./read_image.ts";

export interface PictureOptions extends Pick<SvgOptions, "warn" | "read"> {
  /** Of a bitmap, in place of its own resolution. */
  pixelsPerInch?: number;
}

/** Goes by the content. `name` is what messages call the file, and what the URLs within a drawing are relative to. */
export type ReadPicture = (bytes: Uint8Array, name: string, options: PictureOptions) => Picture;

const BITMAP_URL = /\.(png|jpe?g|gif|webp)([?#].*)?$|^data:image\/(png|jpe?g|gif|webp)/is;
/** Markup in UTF-8 or UTF-16, or gzip, as in an .svgz file. */
// deno-lint-ignore no-control-regex
const SVG_START = /^(\xef\xbb\xbf)?\s*<|^(\xff\xfe|\xfe\xff\0)<|^\x1f\x8b/;

/** For callers that cannot wait at each picture. SVG's engine is left unloaded where `urls` all name bitmaps. */
export async function loadPictureReader(urls?: Iterable<string>): Promise<ReadPicture> {
  const mayDraw = !urls || [...urls].some((url) => !BITMAP_URL.test(url));
  return readerWith(mayDraw ? await import("../vector/mod.ts") : undefined);
}

export async function readPicture(bytes: Uint8Array, name: string, options: PictureOptions): Promise<Picture> {
  return (await loadPictureReader(isBitmap(bytes) ? [] : undefined))(bytes, name, options);
}

function readerWith(vector: typeof import("../vector/mod.ts") | undefined): ReadPicture {
  return (bytes, name, { pixelsPerInch, ...options }) => {
    if (!SVG_START.test(latin1Text(bytes.subarray(0, 1000)))) {
      return bitmapPicture(readImage(bytes, name), pixelsPerInch);
    }
    if (!vector) throw new Failure(`${name} holds markup, not a bitmap`, "if it is SVG, end its name in .svg");
    return vector.readSvg(bytes, { ...options, name });
  };
}
