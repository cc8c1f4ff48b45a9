import { latin1Bytes } from "../../base/bytes.ts";
import { type Image, naturalSize } from "../../model/image.ts";
import { emptyPdf, getDict, getRaw, type PdfFile, PDFRef, put, rewrite, textString } from "../../pdf/mod.ts";
import { reals } from "../../pdf/syntax.ts";
import { imageMatrix, writeImage } from "../../write/image_writer.ts";

/** No scanner works this coarsely: a picture that claims to is a photograph or a screenshot, of no known size. */
const LEAST_PIXELS_PER_INCH = 100;
const A4_HEIGHT = 841.89;

function pageSize(image: Image & { stretch?: number }): { width: number; height: number } {
  const { width, height } = naturalSize({ ...image, height: image.height * (image.stretch ?? 1) });
  const scale = image.pixelsPerInch < LEAST_PIXELS_PER_INCH ? Math.min(1, A4_HEIGHT / Math.max(width, height)) : 1;
  return { width: scale * width, height: scale * height };
}

function tagFigures(file: PdfFile, pages: PDFRef[], alt: string): void {
  const root = PDFRef.of(file.reserve());
  const figures = pages.map((Pg) =>
    file.add({ Type: "StructElem", S: "Figure", P: root, Pg, K: 0, Alt: textString(alt) })
  );
  file.set(root, {
    Type: "StructTreeRoot",
    K: figures,
    ParentTree: { Nums: figures.flatMap((each, at) => [at, [each]]) },
  });
  put(file.catalog, "StructTreeRoot", root);
  put(file.catalog, "MarkInfo", { Marked: true });
}

/** A page a picture. `stretch` is the height of a pixel over its width, where that is not 1, as in a fax. With `alt`, it is tagged. */
export function picturesToPdf(images: Iterable<Image & { stretch?: number }>, alt?: string): Uint8Array {
  const file = emptyPdf("1.7"), kids: PDFRef[] = [];
  for (const image of images) {
    const size = pageSize(image), number = file.reserve();
    writeImage(file, number, image);
    const content = `${reals(imageMatrix(image, { x: 0, y: 0, ...size }), 4)} cm /Scan Do`;
    kids.push(file.add({
      Type: "Page",
      Parent: getRaw(file.catalog, "Pages"),
      MediaBox: file.parse(`[0 0 ${reals([size.width, size.height], 4)}]`),
      Resources: { XObject: { Scan: PDFRef.of(number) } },
      Contents: file.add(file.makeStream({}, latin1Bytes(alt ? `/Figure<</MCID 0>>BDC ${content} EMC` : content))),
      StructParents: alt ? kids.length : undefined,
    }));
  }
  const tree = getDict(file.catalog, "Pages")!;
  put(tree, "Kids", kids);
  put(tree, "Count", kids.length);
  if (alt) tagFigures(file, kids, alt);
  return rewrite(file);
}
