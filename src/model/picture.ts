import type { FontFace, Typesetter } from "./font.ts";
import type { Item, Size } from "./frame.ts";
import { type Image, naturalSize } from "./image.ts";

/** What a replaced box or a background shows. Its natural dimensions (CSS Images 3, 4.1) are in points. */
export interface Picture extends Partial<Size> {
  ratio?: number;
  /** How far it reaches below the baseline of its line, as a formula does. */
  descent?: number;
  /** Untagged items that fill `size` from the origin. */
  draw(size: Size, typesetter: Typesetter): Item[];
  /** Where it is just one bitmap. */
  image?: Image;
  /** The text that it sets and the families that it asks for, which decide the fonts to load. */
  texts?: string[];
  families?: string[];
  /** The fonts that it brings. */
  faces?: FontFace[];
  /** The bitmaps within a drawing, which answer to the standards too. */
  images?: Image[];
  /** What the file says that it shows. */
  title?: string;
}

/** A browser shows every bitmap at 96 pixels an inch. */
export function bitmapPicture(image: Image, pixelsPerInch: number = image.pixelsPerInch): Picture {
  const { width, height } = naturalSize({ ...image, pixelsPerInch });
  return {
    width,
    height,
    ratio: width / height,
    image,
    draw: (size) => [{ kind: "image", x: 0, y: 0, ...size, image, tag: undefined }],
  };
}
