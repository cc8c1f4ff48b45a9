import { latin1Text } from "../../base/bytes.ts";
import type { InputPdf } from "../../executor/tool.ts";

const TIFF = /^(II[*+]\0|MM\0[*+])/;
/** With the formats that cannot be read, so that the refusal names them. */
const PICTURE = /^(\x89PNG|\xff\xd8\xff|GIF8|BM|RIFF.{4}WEBP|.{4}ftyp)/s;

/** A picture becomes a PDF of it, which is tagged if `alt` describes it. */
export async function asPdf(input: InputPdf, alt?: string): Promise<InputPdf & { isMade?: boolean }> {
  const { bytes, name } = input, start = latin1Text(bytes.subarray(0, 12));
  if (!TIFF.test(start) && !PICTURE.test(start)) return input;
  const { picturesToPdf } = await import("../../edit/ocr/pictures_to_pdf.ts");
  const pictures = TIFF.test(start)
    ? (await import("../../images/tiff.ts")).readTiff(bytes, name)
    : [(await import("../../images/read_image.ts")).readImage(bytes, name)];
  return { bytes: picturesToPdf(pictures, alt), name, isMade: true };
}
